// Times one of the in-process comparisons on one thread, checks both answers, and prints a line of JSON.
// `beside-release` also builds this against release 1.0.0, so it may use only what that had.
#include <algorithm>
#include <cstdio>
#include <string_view>

#include "lightsout/solver.hpp"
#include "lightsout/verify.hpp"
#include "peers.hpp"
#include "runtime/random.hpp"
#include "simd/kernels.hpp"

namespace {

using namespace lightsout;

Puzzle random_solvable(const Rules& rules, std::uint64_t seed) {
  Random random(seed);
  Grid presses(rules.rows, rules.columns);
  for (std::size_t row = 0; row < rules.rows; ++row) {
    for (Word& word : presses.words(row)) word = random.next();
    presses.words(row).back() &= ~Word{0} >> ((0 - rules.columns) % 64);
  }
  return {rules, replay({rules, Grid(rules.rows, rules.columns), {}}, presses).board, {}};
}

struct Contest {
  Rules rules;
  bool fewest;  // else any solution, and then our time includes preparing the solver
  int boards;   // different ones, so that no branch predictor learns the answer
  peers::Answer (*peer)(const Grid&);
};

// With `alone`, the peer does not run, and only our best time is printed.
int run(const Contest& contest, bool alone) {
  std::vector<Puzzle> puzzles;
  puzzles.reserve(contest.boards);
  for (int seed = 0; seed < contest.boards; ++seed) puzzles.push_back(random_solvable(contest.rules, seed));
  const Solver prepared(contest.rules);
  Result result;
  const auto solve_all = [&] {
    for (const Puzzle& puzzle : puzzles) {
      if (contest.fewest) {
        prepared.solve(puzzle.board, {}, {}, result);
      } else {
        Solver(contest.rules).solve(puzzle.board, {}, {.any = true}, result);
      }
    }
  };
  std::vector<double> times(9);
  for (double& time : times) time = peers::seconds(solve_all) / contest.boards;
  std::sort(times.begin(), times.end());

  const Puzzle& last = puzzles.back();
  if (alone) return replay(last, result.presses).reached_goal && std::printf("%.9g\n", times[0]) > 0 ? 0 : 1;
  const peers::Answer theirs = contest.peer(last.board);
  const bool agree = !contest.fewest ||
                     (result.status == Status::optimal &&
                      (theirs.finished ? theirs.presses.sum() == result.count : theirs.presses.sum() >= result.count));
  if (!agree || !replay(last, result.presses).reached_goal || !replay(last, theirs.presses).reached_goal) {
    std::fputs("the answers do not check\n", stderr);
    return 1;
  }
  std::printf("{\"ours\": %.9g, \"peer\": %.9g, \"peer_finished\": %s}\n", times[times.size() / 2], theirs.seconds,
              theirs.finished ? "true" : "false");
  return 0;
}

// What a program that has one board to solve would spend, for the Python module to be set against.
int time_large_board() {
  const Puzzle puzzle = random_solvable({.rows = 1000, .columns = 1000}, 1);
  std::vector<double> times(51);
  for (double& time : times) time = peers::seconds([&] { Solver(puzzle.rules).solve(puzzle.board); });
  std::sort(times.begin(), times.end());
  return std::printf("%.9g\n", times[times.size() / 2]) < 0 ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const bool alone = argc == 3 && std::string_view(argv[2]) == "alone";
  const std::string_view name = alone || argc == 2 ? argv[1] : "";
  if (name == "simd") return std::puts(kernels().name) < 0 ? 1 : 0;
  if (name == "large") return time_large_board();
  if (name == "textbook") return run({{.rows = 16, .columns = 16}, true, 1000, peers::textbook}, alone);
  if (name == "sat")
    return run(
        {{.rows = 19, .columns = 19}, true, 100, [](const Grid& board) { return peers::cryptominisat(board, 60); }},
        alone);
  if (name == "chase") return run({{.rows = 10'000, .columns = 10'000}, false, 1, peers::chase_and_m4ri}, alone);
  if (name == "torus")
    return run({{.rows = 200, .columns = 200, .wrap = Wrap::both}, false, 1, peers::torus_m4ri}, alone);
  std::fputs("usage: lightsout_timers simd|large|textbook|sat|chase|torus [alone]\n", stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
