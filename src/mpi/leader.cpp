#include "mpi/leader.hpp"

#include <cstring>
#include <future>

#include "formats/json/json_writer.hpp"
#include "runtime/memory.hpp"

namespace lightsout::mpi {

void Leader::keep(const io::Record& record, const Options& options, const std::function<const Result&()>& solve,
                  const std::function<void(const Message&)>& warn) {
  record_ = &record;
  options_ = &options;
  try {
    ProofKeeper::keep(record, options, solve, warn);
  } catch (...) {
    dismiss_followers();
    throw;
  }
  dismiss_followers();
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
void Leader::run(const Plan& plan, std::uint64_t identity, Watch& watch) {
  ProofKeeper::run(plan, identity, watch);
  finished_plans_.insert(identity);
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

}  // namespace lightsout::mpi
