#include "mpi/mail.hpp"

#include <mpi.h>

#include <algorithm>
#include <climits>
#include <thread>

#include "runtime/expect.hpp"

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

}  // namespace lightsout::mpi
