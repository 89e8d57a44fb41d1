// Drawings: one answer, or a printable sheet of puzzles.
#pragma once

#include <cstdint>

#include "draw/figure.hpp"
#include "formats/record.hpp"
#include "io/sink.hpp"
#include "lightsout/solver.hpp"

namespace lightsout::io {

inline constexpr std::uint64_t max_drawn_cells = 1'000'000;
/// Throws Refusal if the lights or the buttons are more than that.
void require_drawable(const Rules& rules);

/// `result` must hold a solution. So that it can be verified, the drawing holds it as JSON too, unless it is a large
/// figure, which can be read back itself.
void write_svg(Sink& sink, const Record& record, const Result& result);
/// That JSON, or nothing if the file is some other drawing.
std::string_view answer_in_svg(std::string_view file);

/// A column of A4 pages, on which puzzles run from left to right. None crosses the edge of a page. Each row of puzzles
/// is written as soon as it is full, so the head of the file, which gives the height, can be known only at the end.
class Sheet {
 public:
  /// Writes a head of the right length. As HTML, each page is a drawing of its own, and the rules are drawn before the
  /// first puzzle that has them.
  explicit Sheet(Sink& sink, bool as_html = false);

  /// `result` is null where the record's own par is to be shown. With `marked`, its presses are drawn.
  void add(const Record& record, const Result* result, bool marked);
  bool empty() const { return used_ == 0 && row_.markup.empty(); }
  /// Returns the true head, to be written over the first.
  std::string finish();

 private:
  void add_rules(const Record& record, bool marked);
  void add_card(const svg::Piece& card, double gap);
  void end_row();
  void end_page();
  std::string head() const;

  Sink& sink_;
  bool as_html_;
  std::optional<std::pair<Rules, Goal>> explained_;
  svg::Piece row_;
  std::size_t page_ = 0;
  double gap_below_ = 0;
  double used_ = 0;  // of the page's height
};

}  // namespace lightsout::io
