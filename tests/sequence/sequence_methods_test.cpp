// Each method alone, since on small games the first that runs would settle nearly all.
#include <gtest/gtest.h>

#include <numeric>

#include "model/rules.hpp"
#include "sequence/all_boards.hpp"
#include "sequence/arrange.hpp"
#include "sequence/best_first.hpp"
#include "sequence/cheapest.hpp"
#include "sequence/groups.hpp"
#include "sequence/plain_search.hpp"
#include "support/generators.hpp"

namespace lightsout::sequencing {
namespace {

using generators::between;

struct Trial {
  explicit Trial(Puzzle given) : puzzle(std::move(given)) {}

  std::optional<std::vector<Counts>> candidates() {
    std::optional<std::vector<Counts>> all = all_solutions(equations_of(game), 1024, watch);
    if (!all || game.goal_reached(game.start)) return std::nullopt;
    for (Counts& counts : *all) counts.resize(game.buttons.size());
    return playable(game, *all, watch);
  }

  void require_settled() const {
    REQUIRE(standing.settled() && standing.best().has_value() == expected.has_value());
    if (expected) {
      Moves moves = *standing.best();
      for (Move& move : moves) move.button = game.buttons[move.button].number;
      REQUIRE(standing.cost() == expected->cost && plain::play(puzzle, moves) == expected->cost);
    }
  }

  Puzzle puzzle;
  std::optional<plain::Shortest> expected = plain::shortest(puzzle);
  Options options{};
  Watch watch{options};
  Game game{puzzle.rules, puzzle.board, puzzle.goal, watch};
  Standing standing{game, watch};
};

TEST(SequenceMethods, TheTableOfAllBoardsFindsTheFewestChangesOfButton) {
  generators::check(400, [] {
    Trial trial(plain::any_puzzle(plain::any_rules(300)));
    search_all_boards(trial.game, trial.standing, trial.watch);
    trial.require_settled();
    // A run of one button takes both turns, which the table counts as a change.
    REQUIRE(!trial.expected || trial.game.press == Press::alternate ||
            trial.standing.best()->size() == trial.expected->runs);
  });
}

TEST(SequenceMethods, BestFirstSearchIsShortestUnderEitherEstimate) {
  generators::check(600, [] {
    Trial trial(plain::any_puzzle(plain::any_rules(300)));
    const std::optional<std::vector<Counts>> candidates = between(0, 3) == 0 ? std::nullopt : trial.candidates();
    search_best_first(trial.game, candidates, trial.standing, trial.watch);
    trial.require_settled();
  });
}

TEST(SequenceMethods, TheTableFinishesWhatBestFirstSearchGivesUp) {
  int given_up = 0;
  generators::check(300, [&] {
    Trial trial(plain::any_puzzle(plain::any_rules(300)));
    search_best_first(trial.game, trial.candidates(), trial.standing, trial.watch, between(0, 2000));
    if (!trial.standing.settled()) {
      ++given_up;
      search_all_boards(trial.game, trial.standing, trial.watch);
    }
    trial.require_settled();
  });
  EXPECT_GT(given_up, generators::scaled(10));
}

TEST(SequenceMethods, TheBeamKeepsASequenceLegalAndLessensItsRuns) {
  int lessened = 0;
  generators::check(600, [&] {
    Trial trial(plain::any_puzzle(plain::any_rules(300)));
    search_best_first(trial.game, std::nullopt, trial.standing, trial.watch);
    if (trial.standing.best()) {
      const std::size_t runs = trial.standing.best()->size();
      order_in_few_runs(trial.game, trial.standing, trial.watch);
      lessened += trial.standing.best()->size() < runs ? 1 : 0;
    }
    trial.require_settled();
  });
  EXPECT_GT(lessened, 0);
}

Puzzle solvable_lit_puzzle() {
  while (true) {
    Rules rules = plain::any_rules(512);
    if (rules.states != 2) continue;
    rules.ends = Ends::wrap;
    rules.press = Press::lit;
    if (!buttons_are_cells(rules)) continue;
    Trial trial(plain::any_puzzle(rules));
    if (suits_groups(trial.game) && trial.expected && trial.candidates()) return trial.puzzle;
  }
}

TEST(SequenceMethods, GroupsFindTheShortestLitOnlySequence) {
  generators::check(200, [] {
    Trial trial(solvable_lit_puzzle());
    // It needs a sequence to improve on. This one is never played, and is dearer than any.
    trial.standing.offer({{0, 100'000}});
    search_groups(trial.game, *trial.candidates(), trial.standing, trial.watch);
    trial.require_settled();
  });
}

Equations any_equations() {
  Equations equations;
  const bool wraps = between(0, 2) == 0;
  const bool is_signed = between(0, 3) == 0;
  for (int left = between(1, 5); left > 0; --left) {
    equations.unknowns.push_back({static_cast<std::uint32_t>(between(0, 4)), is_signed ? -3 : 0, is_signed ? 3 : 6});
  }
  // Large factors outgrow a word, and are then solved modulo a prime.
  const int longest = generators::one_of({1, 2, 5, 1'000'000});
  const int least = between(0, 1) * -longest;
  Counts planted;
  for (const Unknown& unknown : equations.unknowns) planted.push_back(between(unknown.least, unknown.most + 1));
  for (int left = between(1, 4); left > 0; --left) {
    Equation row{{}, between(0, 5) == 0 ? 1 : 0, wraps ? between(2, std::max(12, longest)) : 0};
    for (const std::int64_t value : planted) row.total += value * row.factors.emplace_back(between(least, longest));
    equations.rows.push_back(row);
  }
  return equations;
}

std::uint64_t cheapest_by_trying_all(const Equations& equations, Counts& values) {
  if (values.size() < equations.unknowns.size()) {
    const Unknown& unknown = equations.unknowns[values.size()];
    std::uint64_t best = endless;
    for (values.push_back(unknown.least); values.back() <= unknown.most; ++values.back()) {
      const std::uint64_t own = unknown.cost * std::abs(values.back());
      best = std::min(best, own + cheapest_by_trying_all(equations, values));
    }
    values.pop_back();
    return best;
  }
  for (const Equation& row : equations.rows) {
    const std::int64_t excess = std::inner_product(values.begin(), values.end(), row.factors.begin(), -row.total);
    if ((row.modulus == 0 ? excess : excess % row.modulus) != 0) return endless;
  }
  return 0;
}

TEST(SequenceMethods, TheIntegerProgramMatchesTryingAllCounts) {
  generators::check(1500, [] {
    const Equations equations = any_equations();
    const Options options;
    Watch watch(options);
    Cheapest cheapest;
    find_cheapest(equations, endless, false, watch, cheapest);
    Counts values;
    const std::uint64_t expected = cheapest_by_trying_all(equations, values);
    REQUIRE(cheapest.cost == expected && cheapest.lower_bound == expected);

    Cheapest cut_short;
    find_cheapest(equations, between(1, 1000), false, watch, cut_short);
    REQUIRE(cut_short.lower_bound <= expected && expected <= cut_short.cost);
  });
}

}  // namespace
}  // namespace lightsout::sequencing
