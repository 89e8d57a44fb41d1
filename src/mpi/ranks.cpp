#include "mpi/ranks.hpp"

#include <mpi.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <deque>
#include <future>
#include <thread>
#include <utility>

#include "formats/json/json_writer.hpp"
#include "formats/reader.hpp"
#include "lightsout/solver.hpp"
#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "search/plan.hpp"
#include "solve/hosted_solver.hpp"

namespace lightsout::mpi {
namespace {

using Clock = std::chrono::steady_clock;
Clock::time_point last_letter = Clock::now();  // sent or received

}  // namespace

Letter& Letter::put(Word number) {
  words.push_back(number);
  return *this;
}

Letter& Letter::put(ConstRow row) {
  words.push_back(row.size());
  words.insert(words.end(), row.begin(), row.end());
  return *this;
}

ConstRow Letter::take_row() {
  const auto length = static_cast<std::size_t>(take_number());
  expect(length <= words.size() - read_, "a whole letter");
  read_ += length;
  return ConstRow(words).subspan(read_ - length, length);
}

int rank_count() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

void send(const Letter& letter, int rank) {
  expect(letter.words.size() <= INT_MAX, "a letter that MPI can count");
  MPI_Send(letter.words.data(), static_cast<int>(letter.words.size()), MPI_UINT64_T, rank,
           static_cast<int>(letter.kind), MPI_COMM_WORLD);
  last_letter = Clock::now();
}

std::optional<Letter> poll() {
  int arrived = 0;
  MPI_Status status;
  // A probe that finds nothing still fetches what the network holds, which the second then sees.
  for (int probe = 0; probe < 2 && arrived == 0; ++probe)
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
  if (arrived == 0) return std::nullopt;
  int length = 0;
  MPI_Get_count(&status, MPI_UINT64_T, &length);
  Letter letter(static_cast<Kind>(status.MPI_TAG), status.MPI_SOURCE);
  letter.words.resize(length);
  MPI_Recv(letter.words.data(), length, MPI_UINT64_T, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  last_letter = Clock::now();
  return letter;
}

Letter receive() {
  while (true) {
    if (std::optional<Letter> letter = poll()) return std::move(*letter);
    pause();
  }
}

// Each waking takes some tens of microseconds from the work, so a quiet line is polled less often than a busy one.
void pause() {
  using namespace std::chrono_literals;
  std::this_thread::sleep_for(std::clamp<Clock::duration>((Clock::now() - last_letter) / 8, 100us, 4ms));
}

const Result& Leader::keep(const io::Record& record, const Options& options,
                           const std::function<const Result&()>& solve) {
  record_ = &record;
  options_ = &options;
  try {
    const Result& result = ProofKeeper::keep(record, options, solve);
    dismiss_followers();
    return result;
  } catch (...) {
    dismiss_followers();
    throw;
  }
}

// The memory limit shapes the plans, so all ranks take the leader's.
void Leader::call_followers() {
  if (std::exchange(followers_called_, true)) return;
  io::Sink sink;
  io::write_puzzle_json(sink, *record_);
  std::string json = sink.take();
  json.resize((json.size() / sizeof(Word) + 1) * sizeof(Word), ' ');
  Findings text(json.size() / sizeof(Word));
  std::memcpy(text.data(), json.data(), json.size());
  Letter letter(Kind::puzzle);
  letter.put(memory_limit(options_->max_memory)).put(options_->threads).put(options_->count_only ? 1 : 0).put(text);
  for (int rank = 1; rank < rank_count(); ++rank) send(letter, rank);
}

void Leader::dismiss_followers() {
  if (!std::exchange(followers_called_, false)) return;
  for (int rank = 1; rank < rank_count(); ++rank) send(Letter(Kind::stop), rank);
  for (int idle = 1; idle < rank_count();) idle += receive().kind == Kind::idle ? 1 : 0;
  waiting_.clear();
  finished_plans_.clear();
}

// The results go out at once, so that all ranks do the work between two plans at the same time.
void Leader::run(const Plan& plan, const PlanIdentity& identity, Watch& watch) {
  ProofKeeper::run(plan, identity, watch);
  finished_plans_.insert(identity.whole);
  while (std::optional<Letter> request = poll()) note_waiting(*request);
  send_results();
}

void Leader::work(const Plan& plan, std::uint64_t identity, Ledger& ledger, Watch& watch) {
  if (ledger.complete()) return;
  call_followers();
  std::atomic<bool> over = false;
  // It is joined before an exception leaves here.
  std::future<void> server = std::async(std::launch::async, [&] {
    while (!over && !ledger.complete()) serve(plan, identity, ledger);
  });
  try {
    work_through(plan, ledger, watch);
    while (server.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) watch.check();
  } catch (...) {
    over = true;
    throw;
  }
  server.get();
}

void Leader::send_results() {
  std::erase_if(waiting_, [&](const auto& entry) {
    const auto& [rank, waiting] = entry;
    if (!finished_plans_.contains(waiting.plan)) return false;
    send(Letter(Kind::result).put(snapshot_of(waiting.plan)), rank);
    return true;
  });
}

const Leader::Waiting& Leader::note_waiting(Letter& request) {
  return waiting_[request.sender] = {request.take_number(), request.take_number()};
}

void Leader::take_request(Letter request, const Plan& plan, std::uint64_t identity, Ledger& ledger) {
  if (note_waiting(request).plan != identity) return;
  // The best comes first, so that no checkpoint has a unit as done without what it found.
  if (const ConstRow best = request.take_row(); !best.empty()) plan.offer(best);
  while (request.has_more()) {
    const std::uint64_t unit = request.take_number();
    ledger.finish(unit, request.take_row());
  }
}

void Leader::serve(const Plan& plan, std::uint64_t identity, Ledger& ledger) {
  send_results();
  std::erase_if(waiting_, [&](const auto& entry) {
    const auto& [rank, waiting] = entry;
    if (waiting.plan != identity || waiting.units_wanted == 0) return false;
    Letter units(Kind::units);
    units.put(plan.best ? plan.best() : Findings());
    // Portions shrink towards the end, so that the ranks finish together.
    const std::uint64_t fair = 1 + ledger.untaken() / 4 / static_cast<unsigned>(rank_count());
    for (std::uint64_t given = 0; given < std::min(waiting.units_wanted, fair); ++given) {
      if (const std::optional<std::uint64_t> unit = ledger.take()) units.put(*unit);
    }
    send(units, rank);
    return true;
  });
  if (std::optional<Letter> request = poll()) {
    take_request(std::move(*request), plan, identity, ledger);
  } else {
    pause();
  }
}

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

class FollowingHost : public ProofHost {
 public:
  explicit FollowingHost(Line& line) : line_(line) {}

  // What this rank found went to the leader, and comes back merged with the rest.
  void run(const Plan& plan, const PlanIdentity& identity, Watch& watch) override {
    LeadersUnits units(line_, plan, identity.whole, watch);
    work_through(plan, units, watch);
    Ledger(plan, watch).restore(units.await_result().take_row());
  }

 private:
  Line& line_;
};

void help_with(Letter puzzle) {
  Line line;
  FollowingHost host(line);
  Options options{.time_limit = 0, .cancel = &line.stopped};
  options.max_memory = puzzle.take_number();
  options.threads = static_cast<unsigned>(puzzle.take_number());
  options.count_only = puzzle.take_number() != 0;
  options.progress = [&](const Progress& /*progress*/) { line.listen_for_stop(); };
  const ConstRow text = puzzle.take_row();
  io::Reader reader(io::Source::from_text({reinterpret_cast<const char*>(text.data()), text.size_bytes()}), {});
  io::Record record;
  // A puzzle whose JSON does not fit this rank's memory is left to the others.
  if (Result unused; reader.next(record) && !record.failed()) {
    HostedSolver::solve(Solver(record.puzzle.rules), record.puzzle.board, record.puzzle.goal, options, &host, unused);
  }
  if (!line.stopped) expect(receive().kind == Kind::stop, "no letter but stop");
  send(Letter(Kind::idle), leader_rank);
}

}  // namespace

void follow() {
  for (Letter letter = receive(); letter.kind == Kind::puzzle; letter = receive()) help_with(std::move(letter));
}

}  // namespace lightsout::mpi
