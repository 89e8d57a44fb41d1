// Other ways to solve a two-state board to all off, to time against. Each leaves its set-up out of its time.
#pragma once

#include <chrono>
#include <cstdint>

#include "lightsout/grid.hpp"

namespace peers {

template <class Work>
double seconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Answer {
  double seconds = 0;
  lightsout::Grid presses{};
  /// False if it gave up before its proof.
  bool finished = true;
};

/// Tries every top row, cell by cell, on a classic board of up to 16x16.
Answer textbook(const lightsout::Grid& board);
/// XOR clauses and a cardinality bound that is lowered until no solution is left.
Answer cryptominisat(const lightsout::Grid& board, double time_limit);
/// Any solution of a square classic board: chases it, solves for the top row with M4RI, and chases again.
Answer chase_and_m4ri(const lightsout::Grid& board);
/// Any solution of a torus, with M4RI on the full matrix.
Answer torus_m4ri(const lightsout::Grid& board);

}  // namespace peers
