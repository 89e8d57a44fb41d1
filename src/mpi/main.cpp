// lightsout-mpi: the program, with its long proofs shared among the ranks of an MPI job. mail.hpp explains how.
#include <mpi.h>

#include "cli/program.hpp"
#include "io/system.hpp"
#include "mpi/ranks.hpp"

namespace {

using namespace lightsout;

int lead(int argc, char** argv) {
  const int status = cli::run_program(argc, argv, [](std::optional<std::string> checkpoint) {
    return std::make_unique<mpi::Leader>(std::move(checkpoint));
  });
  for (int rank = 1; rank < mpi::rank_count(); ++rank) mpi::send(mpi::Letter(mpi::Kind::quit), rank);
  return status;
}

[[noreturn]] void abort_job(const std::string& cause) {
  io::File(io::Stream::errors).write("lightsout-mpi: " + cause + '\n');
  MPI_Abort(MPI_COMM_WORLD, 2);
  std::abort();
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an exception ends the rank, and mpirun then ends the job.
int main(int argc, char** argv) {
  int threading = 0;
  int rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (threading < MPI_THREAD_SERIALIZED) abort_job("this MPI cannot be called from several threads in turn");
  int status = 0;
  if (rank == mpi::leader_rank) {
    status = lead(argc, argv);
  } else {
    io::catch_stop_signals();  // a signal goes to every rank, and only the leader acts on it
    try {
      mpi::follow();
    } catch (const std::exception& error) {
      abort_job(error.what());  // the leader would wait for this rank's units for ever
    }
  }
  MPI_Finalize();
  return status;
}
