#include "mpi/follower.hpp"

#include <deque>
#include <utility>

#include "formats/reader.hpp"
#include "lightsout/solver.hpp"
#include "mpi/mail.hpp"
#include "runtime/expect.hpp"
#include "search/plan/host.hpp"

namespace lightsout::mpi {
namespace {

// This rank's end of the line to the leader, for one puzzle.
struct Line {
  // Throws Stopped once the leader has said so.
  Letter ask(const Letter& request) {
    if (!stopped) send(request, leader_rank);
    Letter answer = stopped ? Letter(Kind::stop) : receive();
    stopped = answer.kind == Kind::stop;
    if (stopped) throw Stopped{};
    return answer;
  }

  // With no request under way, the leader can say nothing else.
  void listen_for_stop() {
    const std::unique_lock lock(mutex, std::try_to_lock);
    if (lock && !stopped) stopped = poll().has_value();
  }

  std::mutex mutex;
  std::atomic<bool> stopped = false;
};

class LeadersUnits : public UnitSource {
 public:
  LeadersUnits(Line& line, const Plan& plan, std::uint64_t identity, Watch& watch)
      : line_(line), plan_(plan), identity_(identity), watch_(watch), portion_(workers_of(plan, watch)) {}

  std::optional<std::uint64_t> take() override {
    const std::lock_guard lock(line_.mutex);
    if (units_.empty() && !none_left_) ask_for_units();
    if (units_.empty()) return std::nullopt;
    const std::uint64_t unit = units_.front();
    units_.pop_front();
    return unit;
  }

  void finish(std::uint64_t unit, ConstRow findings) override {
    const std::lock_guard lock(line_.mutex);
    finished_.put(unit).put(findings);
  }

  /// Once every unit that was taken is finished.
  Letter await_result() {
    const std::lock_guard lock(line_.mutex);
    return result_ ? std::move(*result_) : ask(0);
  }

 private:
  Letter ask(std::uint64_t units_wanted) {
    Letter request(Kind::request);
    request.put(identity_).put(units_wanted).put(plan_.best ? plan_.best() : Findings());
    request.words.insert(request.words.end(), finished_.words.begin(), finished_.words.end());
    finished_.words.clear();
    return line_.ask(request);
  }

  // A portion should last long enough that the leader can answer a thousand ranks, and that waiting for it is nothing.
  void ask_for_units() {
    constexpr double long_enough = 0.5;
    const double now = watch_.seconds();
    if (now - std::exchange(asked_at_, now) < long_enough) portion_ = std::min(2 * portion_, plan_.units);
    Letter answer = ask(portion_);
    if (answer.kind == Kind::result) {
      result_ = std::move(answer);
    } else {
      if (const ConstRow best = answer.take_row(); !best.empty()) plan_.offer(best);
      while (answer.has_more()) units_.push_back(answer.take_number());
    }
    none_left_ = units_.empty();
  }

  Line& line_;
  const Plan& plan_;
  std::uint64_t identity_;
  Watch& watch_;
  std::uint64_t portion_;
  double asked_at_ = -1;
  std::deque<std::uint64_t> units_;
  bool none_left_ = false;
  Letter finished_{Kind::request};
  std::optional<Letter> result_;
};

class FollowingHost : public detail::ProofHost {
 public:
  explicit FollowingHost(Line& line) : line_(line) {}

  // What this rank found went to the leader, and comes back merged with the rest.
  void run(const Plan& plan, std::uint64_t identity, Watch& watch) override {
    LeadersUnits units(line_, plan, identity, watch);
    work_through(plan, units, watch);
    Ledger(plan, watch).restore(units.await_result().take_row());
  }

 private:
  Line& line_;
};

void help_with(Letter puzzle) {
  Line line;
  FollowingHost host(line);
  Options options{.time_limit = 0, .cancel = &line.stopped, .proof_host = &host};
  options.max_memory = puzzle.take_number();
  options.threads = static_cast<unsigned>(puzzle.take_number());
  options.count_only = puzzle.take_number() != 0;
  options.progress = [&](const Progress& /*progress*/) { line.listen_for_stop(); };
  const ConstRow text = puzzle.take_row();
  io::Reader reader(io::Source::from_text({reinterpret_cast<const char*>(text.data()), text.size_bytes()}), {});
  io::Record record;
  // A puzzle whose JSON does not fit this rank's memory is left to the others.
  if (reader.next(record) && !record.failed())
    Solver(record.puzzle.rules).solve(record.puzzle.board, record.puzzle.goal, options);
  if (!line.stopped) expect(receive().kind == Kind::stop, "no letter but stop");
  send(Letter(Kind::idle), leader_rank);
}

}  // namespace

void follow() {
  for (Letter letter = receive(); letter.kind == Kind::puzzle; letter = receive()) help_with(std::move(letter));
}

}  // namespace lightsout::mpi
