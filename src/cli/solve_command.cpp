// The commands that answer each puzzle of their input: solve, parse and draw.
#include <fmt/format.h>

#include <optional>

#include "app/batch.hpp"
#include "app/checkpoint.hpp"
#include "app/draw_runner.hpp"
#include "app/solve_runner.hpp"
#include "cli/image_file.hpp"
#include "cli/inputs.hpp"
#include "cli/picture.hpp"
#include "cli/program.hpp"
#include "cli/result_report.hpp"
#include "cli/verify_command.hpp"
#include "draw/overlay.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/text/text_writer.hpp"
#include "io/atomic_file.hpp"
#include "io/words.hpp"
#include "messages/levels.hpp"
#include "messages/running.hpp"
#include "messages/screenshots.hpp"
#include "messages/usage.hpp"

namespace lightsout::cli {
namespace {

class SolveFront {
 public:
  SolveFront(const io::Request& request, const MakeKeeper& make_keeper, Console& console)
      : console_(console),
        runner_(request, solvers_),
        count_(request.flags().has("count")),
        json_(request.flags().has("json")),
        explaining_(request.flags().has("explain")),
        listing_(runner_.options().list != List::none),
        checkpoint_(request.flags().value("checkpoint")),
        overlay_(request.flags().value("overlay")) {
    if (overlay_ && !overlay_->ends_with(".png") && !overlay_->ends_with(".PNG")) throw Refusal(say::overlay_needs_png);
    if (overlay_) io::AtomicFile::check_writable(*overlay_);
    const std::optional<std::uint64_t> scale = request.flags().number("scale", 1, 1'000'000);
    if (const auto path = request.flags().value("output")) file_.emplace(*path, scale);
    if (scale && !file_) throw Refusal(say::scale_needs_png);
    if (file_ && checkpoint_ && (file_->path() == checkpoint_ || io::would_replace(file_->path(), *checkpoint_))) {
      throw Refusal(say::would_overwrite_input, "output", io::quote(*checkpoint_));
    }
    for (const auto& other : {checkpoint_, request.flags().value("output")}) {
      if (overlay_ && other && (other == overlay_ || io::would_replace(*overlay_, *other)))
        throw Refusal(say::would_overwrite_input, "overlay", io::quote(*other));
    }
    if (make_keeper || checkpoint_)
      keeper_ = make_keeper ? make_keeper(checkpoint_) : std::make_unique<io::ProofKeeper>(checkpoint_);
  }

  void solve_all(Inputs& inputs) {
    const std::optional<std::string> output = file_ ? std::optional(file_->path()) : std::nullopt;
    for (const auto& [option, path] :
         {std::pair("checkpoint", checkpoint_), {"overlay", overlay_}, {"output", output}}) {
      if (!path) continue;
      inputs.protect_from(option, *path);
      inputs.take_only_one(Message(say::one_puzzle_only, option));
    }
    const Inputs::Step failed = json_ ? inputs.error_lines() : [&](const io::Record& record) { print_failure(record); };
    const auto report_failure = [&](io::Record& record) {
      console_.error(*record.failure);
      failed(record);
    };
    io::PackSolver pack(
        runner_, [&](const io::Record& record, const Result& result) { show(record, result); }, report_failure);
    console_.before_waiting = [&] { pack.flush(); };
    const auto solve = [&](io::Record& record) {
      prepare_for(record);
      keeper_ || file_ || explaining_ || record.picture ? show(record, run(record)) : pack.add(record);
    };
    inputs.for_each(solve, [&](io::Record& record) {
      pack.flush();
      report_failure(record);
    });
    pack.flush();
    console_.before_waiting = {};
  }

 private:
  void prepare_for(const io::Record& record) {
    const Rules& rules = record.puzzle.rules;
    if (file_) file_->prepare(rules, runner_.options());
    if (overlay_) io::require_overlay(record);
    runner_.options().count_only =
        !file_ && !overlay_ && !json_ && !listing_ && (count_ || !can_draw(rules.rows, rules.columns));
  }

  void show(const io::Record& record, const Result& result) {
    console_.report(runner_.outcome(result));
    const bool solved = result.status == Status::optimal || result.status == Status::feasible;
    if (file_ && solved) write_file(record, result);
    if (overlay_ && solved) write_overlay(record, result);
    if (count_) {
      io::write_count_line(console_.out(), result);
    } else if (json_) {
      io::write_result_json(console_.out(), record, result, {.presses = !file_, .working = runner_.working()});
      console_.out() << '\n';
    } else {
      if (record.index > 1) console_.out() << std::exchange(first_failure_, {}) << '\n';
      print_summary(console_, record, result);
      if (result.status == Status::unsolvable) print_why_unsolvable(console_, record, result);
      if (solved && !file_ && result.listed.empty()) print_solution(console_, record, result);
      if (solved && listing_) print_listed(console_, record, result);
      if (!runner_.working().empty()) console_.out() << '\n' << runner_.working();
    }
  }

  const Result& run(const io::Record& record) {
    if (!keeper_) return runner_.run(record);
    const Result& result =
        keeper_->keep(record, runner_.options(), [&]() -> const Result& { return runner_.run(record, keeper_.get()); });
    if (keeper_->failure()) console_.error(*keeper_->failure());
    if (checkpoint_ && result.stopped_by && !keeper_->holds_work())
      console_.note(Message(say::checkpoint_holds_nothing));
    return result;
  }

  void write_file(const io::Record& record, const Result& result) {
    try {
      file_->write(record, result);
    } catch (const Interrupted&) {
      console_.note(Message(say::stopped_in_output, file_->path(), io::stop_cause()));
      console_.report(Outcome::unproven);
    }
  }

  void write_overlay(const io::Record& record, const Result& result) {
    io::AtomicFile file(*overlay_);
    io::Sink sink([&](std::string_view bytes) { file.write(bytes); });
    write_png(sink, io::overlay(record, result));
    sink.flush();
    file.commit();
  }

  void print_failure(const io::Record& record) {
    if (count_) {
      console_.out() << "error\n";
      return;
    }
    const std::string place = record.place().empty() ? "" : heading(record) + ": ";
    const std::string line = fmt::format("{}{}\n", place, console_.styled(Style::bad, "error"));
    if (record.index == 1) {
      first_failure_ = line;
    } else {
      console_.out() << std::exchange(first_failure_, {}) << '\n' << line;
    }
  }

  Console& console_;
  io::Solvers solvers_;
  io::SolveRunner runner_;
  bool count_;
  bool json_;
  bool explaining_;
  bool listing_;
  std::optional<std::string> checkpoint_;
  std::optional<std::string> overlay_;
  std::unique_ptr<io::ProofKeeper> keeper_;
  std::optional<PressFile> file_;
  std::string first_failure_;  // keeps its place in the output only if another puzzle follows
};

}  // namespace

void solve_command(const Arguments& arguments, Console& console) {
  const io::Request request = make_request(arguments, console);
  SolveFront front(request, arguments.make_keeper, console);
  Inputs inputs(request, arguments.operands, console);
  front.solve_all(inputs);
}

void parse_command(const Arguments& arguments, Console& console) {
  const io::Request request = make_request(arguments, console);
  Inputs inputs(request, arguments.operands, console);
  const auto print = [&](const io::Record& record) {
    io::write_puzzle_json(console.out(), record);
    console.out() << '\n';
  };
  inputs.run(print, inputs.error_lines());
}

void draw_command(const Arguments& arguments, Console& console) {
  const io::Request request = make_request(arguments, console);
  io::DrawRunner runner(request);
  const std::string path = request.flags().value("output").value_or("");
  const bool as_html = path.ends_with(".html") || path.ends_with(".HTML");
  if (!as_html && !path.ends_with(".svg") && !path.ends_with(".SVG")) throw Refusal(say::sheet_needs_svg);
  io::AtomicFile::check_writable(path);
  Inputs inputs(request, arguments.operands, console);
  inputs.protect_from("output", path);
  io::AtomicFile file(path);
  io::Sink sink([&](std::string_view bytes) { file.write(bytes); });
  io::Sheet sheet(sink, as_html);
  const auto draw = [&](const io::Record& record) {
    const Outcome outcome = runner.run(record, sheet);
    console.report(outcome);
    if (outcome != Outcome::done)
      console.note(Message(outcome == Outcome::no ? say::drawn_unsolvable : say::drawn_unproven, heading(record)));
  };
  bool faulty = false;
  inputs.run(draw, [&](const io::Record& /*record*/) { faulty = true; });
  if (sheet.empty() || faulty || Console::interrupted()) return;
  const std::string head = sheet.finish();
  sink.flush();
  file.write_over_start(head);
  file.commit();
}

}  // namespace lightsout::cli
