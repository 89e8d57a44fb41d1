#include "cli/verify_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/verify_runner.hpp"
#include "cli/console.hpp"
#include "cli/image_file.hpp"
#include "cli/inputs.hpp"
#include "cli/picture.hpp"
#include "cli/program.hpp"
#include "cli/result_report.hpp"
#include "draw/sheet.hpp"
#include "formats/record.hpp"
#include "formats/text/text_writer.hpp"
#include "io/words.hpp"
#include "messages/running.hpp"
#include "messages/usage.hpp"

namespace lightsout::cli {
namespace {

// Each form here is one that `verify` reads.
void write_press_text(io::Sink& sink, const Rules& rules, const Grid& presses) {
  constexpr int most_symbols = 36;  // digits and letters
  const bool signs = rules.direction == Direction::both && presses.states() > 2;
  if (!signs && presses.states() <= most_symbols) return io::write_rows(sink, presses);
  for (std::size_t row = 0; row < presses.rows(); ++row) {
    for (std::size_t column = 0; column < presses.columns(); ++column) {
      sink << (column == 0 ? "" : " ") << io::times_pressed(rules, presses, row, column);
    }
    sink << '\n';
  }
}

void write_sequence_text(io::Sink& sink, const std::vector<Move>& moves) {
  sink << '[';
  for (const Move& move : moves)
    sink << (&move == moves.data() ? "[" : ",\n [") << move.button << ", " << move.times << ']';
  sink << "]\n";
}

}  // namespace

PressFile::PressFile(std::string path, std::optional<std::uint64_t> scale)
    : path_(std::move(path)), scale_(scale.value_or(1)), sink_([this](std::string_view bytes) {
        if (interruptible_ && Console::interrupted()) throw Interrupted{};
        file_->write(bytes);
      }) {
  for (const char letter : path_.substr(std::min(path_.size(), path_.rfind('.')))) {
    ending_ += static_cast<char>(io::lower_case(letter));
  }
  if (ending_ != ".txt" && ending_ != ".pbm" && ending_ != ".png" && ending_ != ".svg") {
    throw Refusal(say::output_ending, io::quote(path_));
  }
  if (scale && ending_ != ".png") throw Refusal(say::scale_needs_png);
  io::AtomicFile::check_writable(path_);
}

void PressFile::prepare(const Rules& rules, Options& options) {
  if (order_matters(rules) && ending_ != ".txt" && ending_ != ".svg") throw Refusal(say::sequence_needs_text);
  if (ending_ == ".pbm" && press_states(rules) != 2) throw Refusal(say::pbm_output_states);
  if (ending_ == ".png" && press_states(rules) > 256) throw Refusal(say::png_output_states);
  const auto [rows, columns] = press_shape(rules);
  const std::uint64_t cells = std::uint64_t{rows} * columns;
  if (ending_ == ".svg") io::require_drawable(rules);
  constexpr double longest_side = 1e6;  // what libpng reads by default
  constexpr double most_pixels = 4e9;
  const auto scale = static_cast<double>(scale_);
  if (scale_ > 1 && (scale * static_cast<double>(std::max(rows, columns)) > longest_side ||
                     scale * scale * static_cast<double>(cells) > most_pixels)) {
    throw Refusal(say::scaled_past_limit);
  }
  if (ending_ != ".pbm" || options.list != List::none) return;
  options.press_rows = [this, rows = rules.rows, columns = rules.columns](std::span<const Grid::Word> row) {
    if (!pbm_) {
      file_.emplace(path_);
      pbm_.emplace(sink_, rows, columns);
    }
    pbm_->add(row);
  };
}

void PressFile::write(const io::Record& record, const Result& result) {
  // A Ctrl-C that ended the search asked for the best answer so far, and that is what is being written.
  interruptible_ = !Console::interrupted();
  if (!file_) file_.emplace(path_);
  if (ending_ == ".svg") {
    io::write_svg(sink_, record, result);
  } else if (result.sequence) {
    write_sequence_text(sink_, *result.sequence);
  } else if (ending_ == ".txt") {
    write_press_text(sink_, record.puzzle.rules, result.presses);
  } else if (ending_ == ".png") {
    write_png(sink_, result.presses, scale_);
  } else if (!pbm_) {
    io::write_pbm(sink_, result.presses);
  }
  sink_.flush();
  file_->commit();
}

namespace {

std::string judged(const Console& console, bool good, std::string_view yes, std::string_view no) {
  return console.styled(good ? Style::good : Style::bad, good ? yes : no);
}

std::string solution_verdict(const Console& console, const Rules& rules, const io::Verdict& verdict) {
  const Replay& replay = *verdict.replay;
  std::string text = fmt::format(
      "{}; {}", io::effort_text(rules, replay.count, replay.cost),
      verdict.wrong > 0U ? console.styled(verdict.valid ? Style::good : Style::bad,
                                          io::counted(*verdict.wrong, "light") + " left wrong")
                         : judged(console, replay.reached_goal, "the goal is reached", "the goal is not reached"));
  if (verdict.fault) {
    text += fmt::format("; {} {}", replay.reached_goal ? "but" : "and",
                        console.styled(Style::bad, io::shown(*verdict.fault)));
  } else if (verdict.fewest.value_or(false)) {
    text += "; " + console.styled(Style::good, rules.costs.empty() ? "a second proof shows that none are fewer"
                                                                   : "a second proof shows that none cost less");
  } else if (verdict.stopped_by) {
    text += "; " + console.styled(Style::warning, "the second proof was " + stop_text(*verdict.stopped_by));
  }
  return text;
}

std::string verdict_text(const Console& console, const Rules& rules, const io::Verdict& verdict) {
  if (verdict.replay) return solution_verdict(console, rules, verdict);
  if (verdict.fault) return console.styled(Style::bad, io::shown(*verdict.fault));
  if (verdict.claim == io::Verdict::Claim::witnesses) {
    return fmt::format("the witnesses {} it unsolvable", judged(console, verdict.valid, "prove", "do not prove"));
  }
  return fmt::format("the result has no witness to check, so the solver searched again; {}",
                     verdict.stopped_by ? console.styled(Style::warning, "it was " + stop_text(*verdict.stopped_by))
                                        : console.styled(Style::good, "it is unsolvable"));
}

void print_final_board(Console& console, const io::Record& record, const Grid& board) {
  constexpr int most_symbols = 36;  // digits and letters
  if (!can_draw(board.rows(), board.columns())) {
    console.out() << "The final board is too large to draw.\n";
    return;
  }
  console.out() << "The final board:\n";
  const Rules& rules = record.puzzle.rules;
  if (record.symbols.empty() && rules.pattern.shape != Pattern::Shape::hex && rules.states <= most_symbols) {
    io::write_rows(console.out(), board, rules.holes);
  } else {
    draw_board(console, record, board);
  }
}

}  // namespace

void verify_command(const Arguments& arguments, Console& console) {
  const io::Request request = make_request(arguments, console);
  const io::VerifyRunner runner(request);
  std::vector<std::string> files = arguments.operands;
  if (files.size() != (request.puzzle_options().give_boards() ? 1 : 2)) throw Refusal(say::verify_operands);
  if (files.size() == 2 && files[0] == "-" && files[1] == "-") throw Refusal(say::standard_input_twice);
  io::Source answers = console.open(files.back());
  files.pop_back();
  Inputs inputs(request, files, console);
  runner.run(inputs, std::move(answers), [&](const io::Record& record, const io::Verdict& verdict) {
    console.report(io::VerifyRunner::outcome(verdict));
    if (record.index > 1) console.out() << '\n';
    console.out() << heading(record) << ": " << verdict_text(console, record.puzzle.rules, verdict) << '\n';
    if (verdict.replay) print_final_board(console, record, verdict.replay->board);
  });
}

}  // namespace lightsout::cli
