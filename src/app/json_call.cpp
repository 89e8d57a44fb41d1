// Each command as JSON text: its runner, and the writer of its results.
#include "app/json_call.hpp"

#include <algorithm>
#include <utility>

#include "app/levels.hpp"
#include "app/puzzles.hpp"
#include "app/solve_runner.hpp"
#include "app/verify_runner.hpp"
#include "formats/json/json_writer.hpp"
#include "messages/running.hpp"
#include "messages/usage.hpp"

namespace lightsout::io {
namespace {

// A bare board is a JSON array too, but of rows, not of objects.
bool is_array_of_objects(std::string_view text) {
  for (const char opening : {'[', '{'}) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with(opening)) return false;
    text.remove_prefix(1);
  }
  return true;
}

class JsonReply {
 public:
  explicit JsonReply(const Call& call)
      : call_(call),
        request_(call.verb, flags_from_json(call.verb, call.options), call.front),
        sink_([this](auto piece) {
          require_room(static_cast<double>(json_.size() + piece.size()));
          json_ += piece;
        }) {
    const bool always = call.verb == Verb::parse || call.verb == Verb::check || call.verb == Verb::generate;
    is_array_ = always || is_array_of_objects(call.input) || request_.puzzle_options().last_side;
  }

  std::string make() {
    if (is_array_) sink_ << '[';
    run();
    if (is_array_) sink_ << ']';
    sink_.flush();
    return std::move(json_);
  }

 private:
  void run() {
    switch (call_.verb) {
      case Verb::parse:
        return parse();
      case Verb::solve:
        return solve();
      case Verb::verify:
        return verify();
      case Verb::check:
        return check();
      case Verb::analyze:
        return analyze();
      case Verb::generate:
        return generate();
      case Verb::judge:
      case Verb::draw:
        throw std::logic_error("only the program has this command");
    }
  }

  void parse() {
    for_each([&](const Record& record) {
      require_room_for_grid(record);
      write_puzzle_json(element(), record);
    });
  }

  void solve() {
    Solvers solvers;
    SolveRunner runner(request_, solvers);
    for_each([&](const Record& record) {
      require_room_for_grid(record);
      const Result& result = runner.run(record);
      write_result_json(element(), record, result, {.working = runner.working()}, call_.voice);
    });
  }

  void verify() {
    const VerifyRunner runner(request_);
    runner.run(puzzles(), Source::from_text(call_.answer), [&](const Record& record, const Verdict& verdict) {
      if (!is_array_ && record.index > 1) throw Refusal(say::several_puzzles);
      write_verdict_json(element(), record, verdict, call_.voice);
    });
  }

  void check() {
    CheckRunner runner(request_);
    for_each([&](const Record& level) {
      const Audit& audit = runner.run(level);
      write_audit_json(element(), level, audit, call_.voice);
    });
  }

  void analyze() {
    AnalyzeRunner runner(request_);
    for_each([&](const Record& record) {
      if (const auto analysis = runner.run(record)) write_analysis_json(element(), record, *analysis, call_.voice);
    });
  }

  void generate() {
    GenerateRunner runner(request_);
    if (puzzles().from_input()) puzzles().take_first();
    for_each([&](const Record& model) {
      require_room_for_grid(model);
      const GenerationEnd generation = runner.run(model, [&](Record& level) {
        level.seed = runner.drawn_seed();
        write_puzzle_json(element(), level);
      });
      if (generation.reason) throw Refusal(*generation.reason);
    });
  }

  // Made on first use, once the runner has read its options.
  Puzzles& puzzles() {
    if (puzzles_) return *puzzles_;
    if (call_.board) return puzzles_.emplace(request_, *call_.board, call_.flat);
    return call_.pixels ? puzzles_.emplace(request_, *call_.pixels) : puzzles_.emplace(request_, call_.input);
  }

  void for_each(const Puzzles::Step& work) {
    if (!is_array_) puzzles().take_only_one(Message(say::several_puzzles));
    puzzles().for_each(work, [&](const Record& record) {
      if (!call_.keep_going) throw_failure(record);
      write_error_json(element(), record, call_.voice);
    });
  }

  Sink& element() { return sink_ << std::exchange(separator_, ","); }

  // The text is held up to three times over, while it grows and when it is handed to the caller.
  void require_room(double characters) const { request_.require_memory(3 * characters, say::the_result_as_json); }

  // Before any work is done on a board that could not be returned.
  void require_room_for_grid(const Record& record) const {
    require_room(2 * static_cast<double>(record.puzzle.rules.rows) * static_cast<double>(record.puzzle.rules.columns));
  }

  const Call& call_;
  Request request_;
  std::optional<PuzzlesInMemory> puzzles_;
  bool is_array_;
  std::string_view separator_;
  std::string json_;
  Sink sink_;
};

}  // namespace

std::string json_answer(const Call& call) { return JsonReply(call).make(); }

}  // namespace lightsout::io
