#include "draw/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "draw/figure.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/record.hpp"
#include "formats/rule_keys.hpp"
#include "messages/running.hpp"
#include "model/rules.hpp"

namespace lightsout::io {
namespace {

// A4 at five units a millimetre, so a cell is 9 mm and three 5x5 boards go side by side.
constexpr double page_width = 1050;
constexpr double page_height = 1485;
constexpr double page_margin = 75;
constexpr double between_puzzles = 40;
constexpr double printed_width = page_width - 2 * page_margin;
constexpr double printed_height = page_height - 2 * page_margin;

constexpr std::string_view answer_opening = "<metadata id=\"answer\">";

std::string page_opening() {
  return svg::opening({.width = page_width, .height = page_height}, "Lights Out", "class=\"page\"");
}

bool has_solution(const Result& result) {
  return result.status == Status::optimal || result.status == Status::feasible;
}

// What a player cannot see in the picture.
std::string rules_in_words(const Record& record) {
  const auto& [rules, board, goal] = record.puzzle;
  std::vector<std::string> notes;
  const auto note = [&](bool applies, std::string words) {
    if (applies) notes.push_back(std::move(words));
  };
  const Pattern::Shape shape = rules.pattern.shape;
  note(rules.states != 2 && rules.light_states.empty(), fmt::format("{} states", rules.states));
  note(shape != Pattern::Shape::plus && shape != Pattern::Shape::hex, shape == Pattern::Shape::picture ? "own pattern"
                                                                      : shape == Pattern::Shape::block
                                                                          ? "a block"
                                                                          : std::string(name_of(shape)));
  note(any_wiring(rules), "own wiring");
  note(rules.wrap != Wrap::none, fmt::format("wrap {}", name_of(rules.wrap)));
  note(rules.direction != Direction::up, rules.direction == Direction::both ? "either way" : "a press subtracts");
  note(rules.ends == Ends::stop, "end stops");
  note(rules.press != Press::any,
       rules.press == Press::alternate ? "lit and unlit in turn" : fmt::format("{} cells only", name_of(rules.press)));
  note(rules.measure == Measure::buttons, "each button used counts once");
  note(goal.kind == Goal::Kind::uniform, "goal: all alike");
  note(goal.kind == Goal::Kind::state && goal.state != 0,
       "goal: all " + (rules.states == 2 && record.symbols.empty() ? "on" : state_text(record, goal.state)));
  return fmt::to_string(fmt::join(notes, ", "));
}

std::string rules_in_sentences(const Record& record) {
  const auto& [rules, board, goal] = record.puzzle;
  const bool is_plain = rules.states == 2 && record.symbols.empty();
  std::string text = goal.kind == Goal::Kind::board     ? "Make the board look like its goal."
                     : goal.kind == Goal::Kind::uniform ? "Make all the lights alike."
                     : is_plain ? fmt::format("Turn every light {}.", goal.state == 0 ? "off" : "on")
                                : fmt::format("Bring every light to {}.", state_text(record, goal.state));
  const auto say_if = [&](bool applies, std::string_view sentence) {
    text += applies ? " " + std::string(sentence) : "";
  };
  const bool has_steps = rules.states > 2 || rules.ends == Ends::stop;
  say_if(true, has_steps ? "A press moves the lights that are marked below, each by its number."
                         : "A press switches the lights that are marked below.");
  say_if(rules.pattern.shape == Pattern::Shape::lines, "Each row and each column has a button.");
  say_if(rules.pattern.shape == Pattern::Shape::block, "The block may be put wherever it fits whole.");
  say_if(wraps_columns(rules), "The left and right edges meet.");
  say_if(wraps_rows(rules), "The top and bottom edges meet.");
  say_if(has_steps && rules.direction == Direction::both, "A press may also go backwards.");
  say_if(rules.ends == Ends::stop, "No press may take a light past its first or last state.");
  say_if(rules.ends == Ends::wrap && has_steps,
         rules.light_states.empty()
             ? fmt::format("There are {} states, and after the last comes the first.", rules.states)
             : fmt::format("The lights have {} states, and after the last comes the first.",
                           fmt::join(rules.light_states, ", ")));
  say_if(rules.press == Press::alternate, "Press a lit cell, then an unlit one, and so on.");
  say_if(rules.press == Press::lit || rules.press == Press::unlit,
         fmt::format("Press only {} cells.", name_of(rules.press)));
  say_if(true,
         fmt::format("Par is the {} that it takes.", !rules.costs.empty()                ? "least cost"
                                                     : rules.measure == Measure::buttons ? "fewest different buttons"
                                                                                         : "fewest presses"));
  say_if(!rules.costs.empty() && rules.measure == Measure::buttons, "A button costs the same however far it turns.");
  return text;
}

// A pattern is the same everywhere, so one press on a small board shows it. Returns that board, and its button.
std::pair<Record, std::size_t> sample_of_pattern(const Rules& rules) {
  const bool is_block = rules.pattern.shape == Pattern::Shape::block;
  std::int64_t reach = 1;
  for (const auto& [down, right] : pattern_offsets(rules.pattern))
    reach = std::max({reach, std::abs(down), std::abs(right)});
  const auto side = static_cast<std::size_t>(rules.pattern.shape == Pattern::Shape::row_col ? 5 : 2 * reach + 1);
  const Rules sample{.rows = is_block ? rules.pattern.picture.rows() : side,
                     .columns = is_block ? rules.pattern.picture.columns() : side,
                     .states = rules.states,
                     .direction = rules.direction,
                     .pattern = rules.pattern,
                     .ends = rules.ends};
  return {Record{.puzzle = {sample}}, press_cells(sample) / 2};
}

std::string sequence_in_words(const Record& record, const std::vector<Move>& moves) {
  std::string words = fmt::format("In this order ({}):", button_numbering(record));
  for (const Move& move : moves) words += (&move == moves.data() ? " " : ", ") + move_text(record, move);
  return words;
}

std::string par_in_words(const Record& record, const Result* result) {
  if (result == nullptr) return fmt::format("par {}", *record.par);
  if (!has_solution(*result)) return result->status == Status::unsolvable ? "no solution" : "par unknown";
  const std::uint64_t par = result->cost.value_or(result->count);
  const std::string found = result->status == Status::optimal ? fmt::format("par {}", par)
                                                              : fmt::format("par {} to {}", result->lower_bound, par);
  return record.par.value_or(par) == par ? found : fmt::format("{} (given as {})", found, *record.par);
}

std::string how_to_read(const Record& record, const Result& result) {
  if (result.sequence)
    return "Each disc says when its button is first pressed. " + sequence_in_words(record, *result.sequence);
  if (svg::is_large(result.presses)) return "Make the presses in any order. Rows and columns count from 1.";
  if (result.presses.states() == 2) return "Press each disc once, in any order. Bright cells are on at the start.";
  return fmt::format("Press each disc as often as it says{}, in any order. Small figures give the start.",
                     record.puzzle.rules.direction == Direction::both ? " (backwards if it has a minus)" : "");
}

}  // namespace

void require_drawable(const Rules& rules) {
  if (std::max(cell_count(rules), press_cells(rules)) > max_drawn_cells) throw Refusal(say::too_large_to_draw);
}

void write_svg(Sink& sink, const Record& record, const Result& result) {
  constexpr double margin = 24;
  const std::string title = record.name.empty() ? "Lights Out" : record.name;
  const svg::Piece figure = svg::figure(record, &result, true);
  const double room = std::max(figure.width, 400.0);
  svg::Piece text;
  text.append_words("head left", 18, title, room, 3);
  text.append_words(
      "left", 14,
      fmt::format("{}, {}proven {}", effort_text(record.puzzle.rules, result.count, result.cost.value_or(0)),
                  result.status == Status::optimal ? "" : "not ", result.cost ? "cheapest" : "fewest"),
      room);
  text.append_words("left", 14, rules_in_words(record), room, 3);
  text.append(figure, 8);
  text.height += 8;
  text.append_words("left", 14, how_to_read(record, result), room, INT32_MAX);
  svg::Piece whole;
  whole.place(text, margin, margin);
  whole.width += margin;
  whole.height += margin;
  sink << svg::opening(whole, title, fmt::format(R"(width="{:.0f}" height="{:.0f}")", whole.width, whole.height));
  sink << whole.markup;
  if (!svg::is_large(result.presses) || result.count == 0) {
    write_solution_json(sink << answer_opening, record, result);
    sink << "</metadata>\n";
  }
  sink << svg::closing;
}

std::string_view answer_in_svg(std::string_view file) {
  const std::size_t start = file.rfind(answer_opening);
  if (start == file.npos) return {};
  file.remove_prefix(start + answer_opening.size());
  return file.substr(0, file.find('<'));
}

Sheet::Sheet(Sink& sink, bool as_html) : sink_(sink), as_html_(as_html) { sink_ << head(); }

std::string Sheet::head() const {
  // A page is a little shorter than the paper, since a browser that rounds it up would add an empty one after each.
  if (as_html_)
    return "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Lights "
           "Out</title>\n<style>@page{size:A4;margin:0}"
           "body{margin:0}svg{display:block;margin:auto;width:100%;max-width:208mm;break-inside:avoid}svg+svg{break-"
           "before:page}"
           "@media print{svg{max-height:99vh}}</style>\n" +
           page_opening();
  const std::size_t pages = page_ + 1;
  const svg::Piece all{.width = page_width, .height = static_cast<double>(pages) * page_height};
  std::string opening = svg::opening(all, "Lights Out", fmt::format(R"(width="210mm" height="{}mm")", 297 * pages));
  constexpr std::size_t first_tag_bytes = 160;
  return opening.insert(opening.find('>'), first_tag_bytes - opening.find('>'), ' ');
}

void Sheet::add_rules(const Record& record, bool marked) {
  const Rules& rules = record.puzzle.rules;
  constexpr double close = 16;
  end_row();
  svg::Piece words;
  words.append_words("head left", 18, explained_ ? "The rules from here on" : "The rules", printed_width);
  words.append_words("left", 14, rules_in_sentences(record), printed_width, INT32_MAX);
  words.width = printed_width;
  add_card(words, close);
  const auto add_effect = [&](const Record& on, std::size_t button, const std::string& name) {
    svg::Piece card;
    if (!name.empty()) card.append_words("left", 14, name, printed_width);
    if (svg::is_large(Grid::filled(on.puzzle.rules.rows, on.puzzle.rules.columns, 2, 0)) ||
        cell_count(rules) * (any_wiring(rules) ? press_cells(rules) : 0) > 20'000) {
      std::string moved;
      for (const Step& step : steps_of(on.puzzle.rules, button)) {
        moved += fmt::format("{} {:+}; ",
                             light_name(on, step.light / on.puzzle.rules.columns, step.light % on.puzzle.rules.columns),
                             step.amount);
      }
      card.append_words("left", 14, moved, printed_width, INT32_MAX);
    } else {
      const svg::Piece effect = svg::effect_figure(on, button);
      card.place(effect, 0, card.height, std::min(0.6, printed_width / effect.width));
    }
    add_card(card, close);
  };
  if (any_wiring(rules)) {
    for (std::size_t button = 0; button < press_cells(rules); ++button) {
      if (can_press(rules, button)) add_effect(record, button, "Button " + button_name(record, button));
    }
  } else if (rules.pattern.shape == Pattern::Shape::lines) {
    const Record sample{
        .puzzle = {
            {.rows = 3, .columns = 3, .states = rules.states, .direction = rules.direction, .pattern = rules.pattern}}};
    for (const std::size_t button : {1, 4}) add_effect(sample, button, button_name(sample, button));
  } else {
    const auto [sample, button] = sample_of_pattern(rules);
    add_effect(sample, button, "");
  }
  end_row();
  for (const svg::Piece& entry : svg::legend(record, marked)) add_card(entry, close);
  end_row();
}

void Sheet::add(const Record& record, const Result* result, bool marked) {
  if (as_html_) {
    // The shape of a board and a pictured goal can be seen in each puzzle, so they make no new rules.
    std::pair<Rules, Goal> seen(record.puzzle.rules, {record.puzzle.goal.kind, record.puzzle.goal.state});
    if (!any_wiring(seen.first)) {
      seen.first.rows = seen.first.columns = 0;
      seen.first.holes = {};
    }
    if (explained_ != seen) add_rules(record, marked);
    explained_ = std::move(seen);
  }
  const Result* answer = marked && result != nullptr && has_solution(*result) ? result : nullptr;
  const svg::Piece figure = svg::figure(record, answer, false);
  const double scale = std::min({1.0, printed_width / figure.width, printed_height * 0.8 / figure.height});
  constexpr double least_room = (printed_width - 2 * between_puzzles) / 3;
  const double room = std::max(scale * figure.width, least_room);
  svg::Piece card;
  card.append_words("head left", 18, record.name.empty() ? fmt::format("Puzzle {}", record.index) : record.name, room,
                    3);
  const std::string rules = as_html_ ? "" : rules_in_words(record);
  card.append_words("left", 14, par_in_words(record, result) + (rules.empty() ? "" : "; " + rules), room, 3);
  card.place(figure, 0, card.height + 4, scale);
  if (answer != nullptr && answer->sequence)
    card.append_words("left", 14, sequence_in_words(record, *answer->sequence), room, INT32_MAX);
  card.width = room;
  add_card(card, between_puzzles);
}

void Sheet::add_card(const svg::Piece& card, double gap) {
  if (row_.width + gap + card.width > printed_width + 1) end_row();
  row_.place(card, row_.width == 0 ? 0 : row_.width + gap, 0, std::min(1.0, printed_height / card.height));
  gap_below_ = gap;
}

void Sheet::end_page() {
  if (!as_html_) return;
  svg::Piece number;
  number.text("axis", page_width / 2, page_height - page_margin / 2, std::to_string(page_ + 1));
  sink_ << number.markup << svg::closing;
}

void Sheet::end_row() {
  if (row_.markup.empty()) return;
  if (used_ != 0 && used_ + row_.height > printed_height) {
    end_page();
    if (as_html_) sink_ << page_opening();
    ++page_;
    used_ = 0;
  }
  svg::Piece placed;
  placed.place(row_, page_margin, (as_html_ ? 0 : static_cast<double>(page_) * page_height) + page_margin + used_);
  sink_ << placed.markup;
  used_ += row_.height + gap_below_;
  row_ = {};
}

std::string Sheet::finish() {
  end_row();
  end_page();
  if (as_html_) return head();
  const std::size_t pages = page_ + 1;
  for (std::size_t page = 1; page <= pages && pages > 1; ++page) {
    svg::Piece number;
    number.text("axis", page_width / 2, static_cast<double>(page) * page_height - page_margin / 2,
                fmt::format("{} / {}", page, pages));
    sink_ << number.markup;
  }
  sink_ << svg::closing;
  return head();
}

}  // namespace lightsout::io
