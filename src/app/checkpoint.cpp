#include "app/checkpoint.hpp"

#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "io/atomic_file.hpp"
#include "io/words.hpp"
#include "messages/file_input.hpp"
#include "messages/running.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view checkpoint_magic = "lightsout proof\n";
constexpr Word checkpoint_version = 1;

// The words of one file in turn, with their checksum.
class CheckpointReader {
 public:
  CheckpointReader(const File& file, const std::string& path)
      : file_(file), path_(path), left_(file.remaining().value_or(0)) {}

  std::uint64_t bytes_left() const { return left_; }
  Word checksum() const { return checksum_.value(); }

  Findings take(std::uint64_t count) {
    if (count > left_ / sizeof(Word)) throw Refusal(say::checkpoint_damaged, quote(path_));
    Findings words(static_cast<std::size_t>(count));
    read(reinterpret_cast<char*>(words.data()), words.size() * sizeof(Word));
    checksum_.add(words);
    return words;
  }

  bool take_magic() {
    std::string start(static_cast<std::size_t>(std::min<std::uint64_t>(left_, checkpoint_magic.size())), ' ');
    read(start.data(), start.size());
    return checkpoint_magic.starts_with(start);
  }

 private:
  void read(char* place, std::size_t bytes) {
    left_ -= bytes;
    for (std::size_t done = 0, count = 0; done < bytes; done += count) {
      const int error = file_.read(place + done, bytes - done, count);
      if (error == EINTR) count = 0;
      if (error != EINTR && (error != 0 || count == 0)) throw Refusal(say::checkpoint_damaged, quote(path_));
    }
  }

  const File& file_;
  const std::string& path_;
  std::uint64_t left_;
  Fingerprint checksum_{checkpoint_magic};
};

}  // namespace

Snapshots read_checkpoint(const std::string& path, const Digest::Value& puzzle, std::uint64_t memory) {
  File file;
  const int error = file.open(path, File::Use::read);
  if (error == ENOENT) return {};
  if (error != 0)
    throw Refusal(say::at_file, path, Message(say::cannot_open_input, std::generic_category().message(error)));
  CheckpointReader reader(file, path);
  if (reader.bytes_left() == 0) return {};
  if (!reader.take_magic()) throw Refusal(say::not_a_checkpoint, quote(path));
  const Word version = reader.take(1)[0];
  if (version != checkpoint_version) throw Refusal(say::checkpoint_too_new, quote(path), version, checkpoint_version);
  require_memory(static_cast<double>(reader.bytes_left()), memory, say::room_for_checkpoint);
  const Findings saved_puzzle = reader.take(puzzle.size());
  Snapshots snapshots;
  while (reader.bytes_left() > sizeof(Word)) {
    const Findings heading = reader.take(2);
    snapshots[heading[0]] = reader.take(heading[1]);
  }
  const Word checksum = reader.checksum();
  if (reader.take(1)[0] != checksum) throw Refusal(say::checkpoint_damaged, quote(path));
  if (!std::equal(saved_puzzle.begin(), saved_puzzle.end(), puzzle.begin(), puzzle.end()))
    throw Refusal(say::checkpoint_of_other_puzzle, quote(path));
  return snapshots;
}

void write_checkpoint(const std::string& path, const Digest::Value& puzzle, const Snapshots& snapshots) {
  AtomicFile file(path);
  Fingerprint checksum(checkpoint_magic);
  const auto put = [&](ConstRow words) {
    checksum.add(words);
    file.write({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
  };
  file.write(checkpoint_magic);
  put(std::array{checkpoint_version});
  put(puzzle);
  for (const auto& [identity, snapshot] : snapshots) {
    put(std::array<Word, 2>{identity, snapshot.size()});
    put(snapshot);
  }
  put(std::array{checksum.value()});
  file.commit_durably();
}

const Result& ProofKeeper::keep(const Record& record, const Options& options,
                                const std::function<const Result&()>& solve) {
  snapshots_.clear();
  if (!path_) return solve();
  AtomicFile::check_writable(*path_);
  const FileLock lock(*path_, Message(say::checkpoint_in_use, quote(*path_)));
  puzzle_ = digest_of(record.puzzle).value();
  snapshots_ = read_checkpoint(*path_, puzzle_, memory_limit(options.max_memory));
  if (snapshots_.empty()) write_checkpoint(*path_, puzzle_, snapshots_);  // a bad path should not show an hour later
  const Result& result = solve();
  if (changed_) save();
  return result;
}

void ProofKeeper::run(const Plan& plan, const PlanIdentity& identities, Watch& watch) {
  const std::uint64_t identity = identities.whole;
  if (identities.first_form && snapshots_.contains(*identities.first_form)) {
    snapshots_.emplace(identity, std::move(snapshots_.extract(*identities.first_form).mapped()));
  }
  Ledger ledger(plan, watch);
  if (const auto saved = snapshots_.find(identity); saved != snapshots_.end()) ledger.restore(saved->second);
  const bool has_work = !ledger.complete();
  const auto remember = [&] {
    snapshots_[identity] = ledger.snapshot();
    changed_ = true;
  };
  ledger.after_unit = [&] {
    const std::unique_lock lock(mutex_, std::try_to_lock);  // while one thread saves, the others go on
    if (!lock || !path_ || Clock::now() < next_save_) return;
    remember();
    save();
  };
  try {
    work(plan, identity, ledger, watch);
  } catch (const Stopped&) {
    remember();
    throw;
  }
  if (has_work) remember();
}

void ProofKeeper::work(const Plan& plan, std::uint64_t /*identity*/, Ledger& ledger, Watch& watch) {
  work_through(plan, ledger, watch);
}

Findings ProofKeeper::snapshot_of(std::uint64_t identity) {
  const std::lock_guard lock(mutex_);
  return snapshots_.at(identity);
}

// The wait is 200 times as long as the saving, which leaves room for the last save within 3% of even a short proof.
// Past about 100 MB the limit of a minute decides.
void ProofKeeper::save() {
  using namespace std::chrono_literals;
  const Clock::time_point start = Clock::now();
  try {
    AtomicFile::check_writable(*path_);
    write_checkpoint(*path_, puzzle_, snapshots_);
    changed_ = false;
  } catch (const Refusal& error) {
    failure_.emplace(say::checkpoint_not_saved, error.message());
    request_stop("a checkpoint that cannot be saved");
  }
  next_save_ = start + std::clamp<Clock::duration>(200 * (Clock::now() - start), 1s, 50s);
}

}  // namespace lightsout::io
