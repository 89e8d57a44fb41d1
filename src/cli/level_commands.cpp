// The commands for people who make levels: check, generate and analyze.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <vector>

#include "app/levels.hpp"
#include "cli/console.hpp"
#include "cli/inputs.hpp"
#include "cli/picture.hpp"
#include "cli/program.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/record.hpp"
#include "formats/text/text_writer.hpp"
#include "io/words.hpp"
#include "lightsout/levels.hpp"
#include "messages/levels.hpp"
#include "messages/rule_input.hpp"
#include "messages/usage.hpp"

namespace lightsout::cli {
namespace {

// The report of `check` for people: a line for each faulty level, and a summary.

class LevelReport {
 public:
  LevelReport(Console& console, const std::vector<Fault>& allowed);

  /// `audit` is null for a failed record.
  void add(const io::Record& record, const Audit* audit);
  void finish();

 private:
  struct Kind {
    std::string label;
    bool allowed = false;
    std::uint64_t levels = 0;
  };
  struct File {
    std::uint64_t first_index;
    std::string name;
    std::string prefix;  // of a place, up to the line number
  };

  void write_place(std::uint64_t index);
  void write_fault(Fault fault, const io::Record& record, const Audit& audit);
  void write_fewest(const Audit& audit);
  void write_repair(const io::Record& record, const Audit& audit);

  Console& console_;
  io::Sink& out_;
  std::array<Kind, 7> kinds_;
  std::vector<File> files_;
  std::deque<std::uint64_t> lines_;  // of each level
  std::uint64_t faulty_ = 0;
  std::uint64_t pars_confirmed_ = 0;
  std::uint64_t undecided_ = 0;
  std::uint64_t errors_ = 0;
};

LevelReport::LevelReport(Console& console, const std::vector<Fault>& allowed) : console_(console), out_(console.out()) {
  for (const Fault fault : allowed) kinds_[static_cast<std::size_t>(fault)].allowed = true;
  for (std::size_t i = 0; i < kinds_.size(); ++i) {
    const std::string name(io::name_of(static_cast<Fault>(i)));
    kinds_[i].label =
        kinds_[i].allowed ? console.styled(Style::warning, name + " (allowed)") : console.styled(Style::bad, name);
  }
}

void LevelReport::add(const io::Record& record, const Audit* audit) {
  if (files_.empty() || files_.back().name != record.file) {
    files_.push_back({record.index, record.file, record.file.empty() ? "line " : io::printable(record.file) + ':'});
  }
  lines_.push_back(record.line);
  if (audit == nullptr) {
    ++errors_;
    return;
  }
  if (audit->status == Status::optimal && record.par == audit->lower_bound) ++pars_confirmed_;
  const bool undecided = audit->status == Status::feasible || audit->status == Status::unknown || audit->stopped_by;
  if (audit->faults.empty() && !undecided) return;

  write_place(record.index);
  if (!record.name.empty()) out_ << " \"" << io::printable(record.name) << '"';
  char separator = ':';
  for (const Fault fault : audit->faults) {
    out_ << std::exchange(separator, ';') << ' ';
    write_fault(fault, record, *audit);
  }
  if (undecided) {
    out_ << separator << ' ' << console_.styled(Style::warning, "undecided") << ": stopped before ";
    out_ << (audit->status == Status::unknown   ? "any solution"
             : audit->status == Status::optimal ? "the ties were counted"
                                                : "the proof, ");
    if (audit->status == Status::feasible) write_fewest(*audit);
  }
  out_ << '\n';
  faulty_ += audit->faults.empty() ? 0 : 1;
  undecided_ += undecided ? 1 : 0;
}

// Several levels may share a line, and a board from an option has none; the level's number then tells them apart.
void LevelReport::write_place(std::uint64_t index) {
  const auto file = std::partition_point(files_.begin(), files_.end(),
                                         [&](const File& other) { return other.first_index <= index; }) -
                    1;
  const std::uint64_t line = lines_[index - 1];
  if (line == 0) {
    out_ << "level " << index;
    return;
  }
  out_ << file->prefix << line;
  if (index > file->first_index && lines_[index - 2] == line) out_ << " (level " << index << ')';
}

void LevelReport::write_fault(Fault fault, const io::Record& record, const Audit& audit) {
  Kind& kind = kinds_[static_cast<std::size_t>(fault)];
  ++kind.levels;
  out_ << kind.label;
  switch (fault) {
    case Fault::unsolvable:
      write_repair(record, audit);
      break;
    case Fault::par_too_high:
    case Fault::par_too_low:
      out_ << ": par is " << *record.par << ", but ";
      write_fewest(audit);
      break;
    case Fault::already_solved:
      break;
    case Fault::not_unique:
      out_ << ": " << audit.fewest_solutions << " solutions tie for fewest";
      break;
    case Fault::mirrored:
      out_ << ": an image of ";
      write_place(*audit.duplicate_of);
      break;
    case Fault::duplicate:
      out_ << " of ";
      write_place(*audit.duplicate_of);
      break;
  }
}

void LevelReport::write_fewest(const Audit& audit) {
  out_ << (audit.cost ? "the least cost is " : "the fewest is ");
  if (audit.status != Status::optimal) out_ << audit.lower_bound << " to ";
  out_ << audit.cost.value_or(audit.count);
}

void LevelReport::write_repair(const io::Record& record, const Audit& audit) {
  if (audit.repair.empty()) {
    out_ << ": no repair was found";
    return;
  }
  out_ << (audit.repair_optimal ? ": nearest repair: set " : ": a repair: set ");
  constexpr std::uint64_t most_listed = 12;
  const Grid& board = record.puzzle.board;
  std::uint64_t changes = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    if (std::ranges::equal(board.words(row), audit.repair.words(row))) continue;
    for (std::size_t column = 0; column < board.columns(); ++column) {
      if (board.at(row, column) == audit.repair.at(row, column) || ++changes > most_listed) continue;
      out_ << (changes > 1 ? ", " : "") << io::light_name(record, row, column) << " to "
           << io::state_text(record, audit.repair.at(row, column));
    }
  }
  if (record.flat) out_ << " (lights from " << record.number_from << ')';
  if (changes > most_listed) out_ << ", and " << changes - most_listed << " more (see --json)";
}

void LevelReport::finish() {
  if (lines_.size() == errors_) return;
  if (faulty_ + undecided_ != 0) out_ << '\n';
  out_ << io::counted(lines_.size() - errors_, "level") << " checked";
  if (pars_confirmed_ != 0) out_ << ", " << io::counted(pars_confirmed_, "par") << " confirmed";
  if (undecided_ != 0) out_ << ", " << undecided_ << " undecided";
  if (errors_ != 0) out_ << ", " << io::counted(errors_, "error");
  if (faulty_ == 0) {
    const std::string good = undecided_ == 0 ? console_.styled(Style::good, "no faults") : "no faults found";
    out_ << ": " << (errors_ == 0 ? good : console_.styled(Style::bad, "the pack could not all be checked")) << '\n';
    return;
  }
  out_ << ": " << faulty_ << " faulty\n";
  for (const Kind& kind : kinds_) {
    if (kind.levels != 0) out_ << "  " << kind.levels << ' ' << kind.label << '\n';
  }
}

}  // namespace

void check_command(const Arguments& arguments, Console& console) {
  const io::Request request = make_request(arguments, console);
  io::CheckRunner runner(request);
  const bool json = request.flags().has("json");
  Inputs inputs(request, arguments.operands, console);
  LevelReport report(console, runner.allowed());
  const auto check = [&](const io::Record& level) {
    const Audit& audit = runner.run(level);
    console.report(runner.outcome(audit));
    if (!json) return report.add(level, &audit);
    io::write_audit_json(console.out(), level, audit);
    console.out() << '\n';
  };
  inputs.run(
      check, json ? inputs.error_lines() : [&](const io::Record& level) { report.add(level, nullptr); });
  if (!json) report.finish();
}

void generate_command(const Arguments& arguments, Console& console) {
  if (arguments.operands.size() > 1) throw Refusal(say::one_file_at_most, "generate");
  const io::Request request = make_request(arguments, console);
  io::GenerateRunner runner(request);
  const bool json = request.flags().has("json");
  runner.options().any = !json;  // without --json, only a par that was asked for needs a proof
  Inputs inputs(request, arguments.operands, console);
  if (inputs.from_input()) inputs.take_first();

  bool first = true;
  const auto print = [&](const io::Record& level) {
    if (first && runner.drawn_seed()) console.note(Message(say::drawn_seed, *runner.drawn_seed()));
    if (json || !io::text_holds_rules(level)) {
      io::write_puzzle_json(console.out(), level);
      console.out() << '\n';
    } else {
      if (!first) console.out() << '\n';
      io::write_puzzle_text(console.out(), level, request.puzzle_options().symbols);
    }
    first = false;
    if (json && !level.par) {
      console.note(Message(say::par_unproven));
      console.report(Outcome::unproven);
    }
    console.keep_up();
  };
  const auto generate = [&](const io::Record& model) {
    const GenerationEnd generation = runner.run(model, print);
    console.report(runner.outcome(generation));
    if (!generation.reason) return;
    console.note((request.puzzle_options().last_side ? heading(model) + ": " : "") + io::shown(*generation.reason));
  };
  inputs.for_each(generate, io::throw_failure);
}

namespace {

void print_facts(Console& console, const io::Record& record, const Analysis& analysis) {
  io::Sink& out = console.out();
  out << console.styled(Style::bold, heading(record)) << ": ";
  if (!record.flat) out << io::counted(analysis.lights, "light") << ", ";
  out << io::counted(analysis.buttons, "button");
  if (analysis.nullity) out << ", nullity " << *analysis.nullity;
  constexpr std::size_t most_digits = 40;
  const std::string& one_in = analysis.solvable_one_in;
  if (one_in == "1") {
    out << "; every board is solvable";
  } else if (one_in.size() > most_digits) {
    out << "; about 1 board in " << one_in[0] << '.' << one_in.substr(1, 2) << 'e' << one_in.size() - 1
        << " is solvable";
  } else if (!one_in.empty()) {
    out << "; 1 board in " << one_in << " is solvable";
  }
  if (!analysis.complete) out << "; " << console.styled(Style::warning, "stopped before the rest was known");
  out << '\n';
}

void print_quiet_patterns(Console& console, const io::Record& record, const std::vector<Grid>& patterns) {
  if (patterns.empty()) console.out() << "\nThere is no quiet pattern: any presses change some light.\n";
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    if (!can_draw(patterns[i].rows(), patterns[i].columns())) {
      console.out() << "\nThe quiet patterns are too large to draw; --json gives them.\n";
      return;
    }
    console.out() << "\nQuiet pattern " << i + 1 << " of " << patterns.size() << ", "
                  << io::counted(patterns[i].sum(), "press") << ":\n";
    draw_presses(console, record, patterns[i]);
  }
}

void print_worst_case(Console& console, const io::Record& record, const Analysis::WorstCase& worst) {
  const std::string from = worst.least == worst.most ? "" : fmt::format("from {} to ", worst.least);
  console.out() << "The worst case is " << from << io::counted(worst.most, "press") << '.';
  if (!can_draw(worst.hardest.rows(), worst.hardest.columns()))
    return static_cast<void>(console.out() << " --json gives a board.\n");
  console.out() << " This board needs " << worst.least << ":\n";
  draw_board(console, record, worst.hardest);
}

void print_distribution(io::Sink& out, const std::vector<std::string>& distribution) {
  constexpr std::size_t widest_aligned = 60;
  std::size_t width = 6;
  for (const std::string& boards : distribution) width = std::min(std::max(width, boards.size()), widest_aligned);
  const auto print_row = [&](const std::string& presses, const std::string& boards) {
    out << std::string(9 - presses.size(), ' ') << presses
        << std::string(2 + width - std::min(width, boards.size()), ' ') << boards << '\n';
  };
  out << '\n';
  print_row("presses", "boards");
  for (std::size_t presses = 0; presses < distribution.size(); ++presses) {
    print_row(std::to_string(presses), distribution[presses]);
  }
  out << "\nThe worst case is " << io::counted(distribution.size() - 1, "press") << ".\n";
}

}  // namespace

void analyze_command(const Arguments& arguments, Console& console) {
  if (arguments.operands.size() > 1) throw Refusal(say::one_file_at_most, "analyze");
  const io::Request request = make_request(arguments, console);
  io::AnalyzeRunner runner(request);
  const bool json = request.flags().has("json");
  Inputs inputs(request, arguments.operands, console);
  bool first = true;
  const auto print = [&](const io::Record& record) {
    const std::optional<Analysis> analysis = runner.run(record);
    if (!analysis) return;
    const auto& worst = analysis->worst_case;
    if (!analysis->complete || (worst && worst->least < worst->most)) console.report(Outcome::unproven);
    if (json) {
      io::write_analysis_json(console.out(), record, *analysis);
      console.out() << '\n';
      return;
    }
    const bool several_lines =
        runner.wanted().quiet_patterns || runner.wanted().distribution || runner.wanted().worst_case;
    if (!std::exchange(first, false) && several_lines) console.out() << '\n';
    print_facts(console, record, *analysis);
    if (analysis->quiet_patterns) print_quiet_patterns(console, record, *analysis->quiet_patterns);
    if (!analysis->distribution.empty()) print_distribution(console.out(), analysis->distribution);
    if (worst) print_worst_case(console, record, *worst);
  };
  inputs.run(
      print, json ? inputs.error_lines() : [](const io::Record& /*record*/) {});
}

}  // namespace lightsout::cli
