#include "app/verify_runner.hpp"

#include <algorithm>
#include <utility>

#include "app/answer.hpp"
#include "formats/json/json_writer.hpp"
#include "messages/answers.hpp"
#include "messages/rules.hpp"
#include "model/replay.hpp"
#include "model/rules.hpp"
#include "recheck/recheck.hpp"
#include "runtime/expect.hpp"

namespace lightsout::io {
namespace {

// Such an answer is well formed but wrong. Any other refusal means that it was not meant for this puzzle.
bool breaks_a_rule(const Message& refusal) {
  constexpr const Wording* rules[] = {&say::pressed_a_locked_button, &say::move_goes_backwards,
                                      &say::move_passes_end_stop, &say::move_needs_lit_cell,
                                      &say::move_needs_unlit_cell};
  return std::any_of(std::begin(rules), std::end(rules),
                     [&](const Wording* rule) { return rule->code == refusal.code(); });
}

Verdict check_solution(const Puzzle& puzzle, const Answer& answer) {
  Verdict verdict;
  try {
    verdict.replay = answer.presses ? replay(puzzle, *answer.presses) : replay_sequence(puzzle, *answer.sequence);
  } catch (const Refusal& refusal) {
    if (!breaks_a_rule(refusal.message())) throw;
    return {.fault = refusal.message()};
  }
  const std::uint64_t count = verdict.replay->count += answer.extra_count;
  const std::uint64_t cost = verdict.replay->cost += answer.extra_cost;
  if (answer.count.value_or(count) != count) {
    verdict.fault = Message(say::claimed_count_differs, *answer.count, count);
  } else if (answer.cost.value_or(cost) != cost) {
    verdict.fault = Message(say::claimed_cost_differs, *answer.cost, cost);
  }
  if (answer.wrong) verdict.wrong = wrong_lights(puzzle.rules, verdict.replay->board, puzzle.goal);
  if (verdict.wrong != answer.wrong) verdict.fault = Message(say::claimed_wrong_differs, *answer.wrong, *verdict.wrong);
  verdict.valid = (verdict.replay->reached_goal || answer.wrong) && !verdict.fault;
  return verdict;
}

}  // namespace

void Answer::press(const Rules& rules, std::size_t button, std::int64_t times) {
  const std::size_t row = button / presses->columns();
  const std::size_t column = button % presses->columns();
  const int states = presses->states();
  const int before = presses->at(row, column);
  int after = static_cast<int>(((before + times) % states + states) % states);
  if (after == 0 && times != 0 && !can_press(rules, button)) after = 1;  // a whole turn must not hide that fault
  presses->set(row, column, after);
  const auto shortest = [&](int value) { return std::abs(signed_presses(rules.direction, states, value)); };
  const std::int64_t extra = std::abs(times) + shortest(before) - shortest(after);
  extra_count += extra;
  if (rules.measure == Measure::presses) extra_cost += extra * cost_of(rules, button);
}

Verdict check_answer(const Puzzle& puzzle, const Answer& answer) {
  if (answer.presses || answer.sequence) return check_solution(puzzle, answer);
  if (!answer.witnesses) return {.claim = Verdict::Claim::search};
  return {.claim = Verdict::Claim::witnesses, .valid = proves_unsolvable(puzzle, *answer.witnesses)};
}

void write_verdict_json(Sink& sink, const Record& record, const Verdict& verdict, Voice voice) {
  JsonObject object(sink);
  write_common_keys(object, record, voice);
  object.boolean("valid", verdict.valid);
  if (verdict.replay) {
    object.number("count", verdict.replay->count);
    if (has_cost(record.puzzle.rules)) object.number("cost", verdict.replay->cost);
    if (verdict.wrong) object.number("wrong", *verdict.wrong);
    object.grid("board", verdict.replay->board, record.flat, record.puzzle.rules.holes);
    object.boolean("reached_goal", verdict.replay->reached_goal);
  }
  if (verdict.fault) object.text("reason", shown(*verdict.fault, voice));
  if (verdict.fewest) object.boolean("fewest", *verdict.fewest);
  if (verdict.stopped_by) object.text("stopped_by", name_of(*verdict.stopped_by));
  object.close();
}

VerifyRunner::VerifyRunner(const Request& request) : request_(request), fewest_(request.flags().has("fewest")) {}

void VerifyRunner::run(Puzzles& puzzles, Source answers,
                       const std::function<void(const Record&, const Verdict&)>& take) const {
  AnswerReader reader(std::move(answers), request_.puzzle_options());
  Record record;
  for (bool more = puzzles.next(record); more;) {
    if (record.failed()) throw_failure(record);
    Verdict verdict = reader.verify_next(record);
    // Presses with a row too many may read as two answers, so the last verdict waits until nothing follows it.
    Record next{.index = record.index};
    more = puzzles.next(next);
    const std::atomic<bool>* cancel = request_.limits().cancel;
    if (!more && (cancel == nullptr || !*cancel)) reader.expect_end();
    settle(record, verdict);
    take(record, verdict);
    record = std::move(next);
  }
}

Verdict VerifyRunner::run(const Record& record, const Answer& answer) const {
  Verdict verdict = check_answer(record.puzzle, answer);
  settle(record, verdict);
  return verdict;
}

Outcome VerifyRunner::outcome(const Verdict& verdict) {
  return verdict.stopped_by ? Outcome::unproven : verdict.valid ? Outcome::done : Outcome::no;
}

// The claims that take a search.
void VerifyRunner::settle(const Record& record, Verdict& verdict) const {
  try {
    if (verdict.claim == Verdict::Claim::search) search_again(record.puzzle, verdict);
    if (fewest_ && verdict.valid && verdict.replay) prove_again(record.puzzle, verdict);
  } catch (const Error& error) {
    throw Refusal(record.placed(message_of(error), record.line));
  }
}

void VerifyRunner::prove_again(const Puzzle& puzzle, Verdict& verdict) const {
  if (verdict.wrong > 0U) throw Refusal(say::no_second_proof, say::with_lights_wrong);
  const Options& limits = request_.limits();
  const recheck::Finding finding = recheck::check_fewest(puzzle, verdict.replay->cost, limits);
  expect(finding.verdict != recheck::Verdict::none_so_few, "the second proof to find the solution that was replayed");
  verdict.valid = finding.verdict == recheck::Verdict::confirmed;
  if (finding.verdict == recheck::Verdict::stopped) {
    verdict.stopped_by = limits.cancel != nullptr && *limits.cancel ? StoppedBy::signal : StoppedBy::time;
    return;
  }
  verdict.fewest = verdict.valid;
  if (!verdict.valid)
    verdict.fault =
        Message(puzzle.rules.costs.empty() ? say::fewer_presses_exist : say::lower_cost_exists, finding.cost);
}

// A `reason` is only words, so all that can be done is to look for a solution once more.
void VerifyRunner::search_again(const Puzzle& puzzle, Verdict& verdict) const {
  Options options = request_.limits();
  options.any = true;
  const Result result = Solver(puzzle.rules).solve(puzzle.board, puzzle.goal, options);
  verdict.valid = result.status == Status::unsolvable;
  if (result.status == Status::unknown) {
    verdict.stopped_by = result.stopped_by.value_or(StoppedBy::time);
  } else if (!verdict.valid) {
    verdict.fault = Message(say::solvable_after_all, result.count);
  }
}

}  // namespace lightsout::io
