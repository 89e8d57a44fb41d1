#include "levels/generate.hpp"

#include "algebra/key_set.hpp"
#include "levels/identity.hpp"
#include "levels/makers.hpp"
#include "messages/levels.hpp"
#include "messages/rules.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout {
namespace {

void require_room(const Rules& rules, std::uint64_t number, const Watch& watch) {
  const double board = grid_bytes(rules.rows, rules.columns, rules.states);
  const double key = KeySet::bytes_per_key(static_cast<std::size_t>(std::min(board / 8, 1e9)));
  require_memory(4 * board + static_cast<double>(number) * (board > 1e6 ? 2 * board : key), watch.memory(),
                 number == 1 ? Message(say::room_for_board) : Message(say::room_for_boards, number));
}

}  // namespace

bool solve_in_time(const Order& order, const Solver& solver, const Grid& board, Options& solving, Watch& watch,
                   Result& result) {
  if (order.options.time_limit > 0) solving.time_limit = std::max(order.options.time_limit - watch.seconds(), 1e-9);
  solver.solve(board, order.goal, solving, result);
  return result.status == Status::optimal;
}

GenerationEnd generate_levels(const Rules& rules, const Goal& goal, const LevelRequest& request,
                              const std::function<void(const Level&)>& take, const Options& options) {
  using Ending = Generation::Ending;
  const Solver solver(rules);
  validate(rules, Grid::filled(rules.rows, rules.columns, rules.states, 0), goal);
  if (request.number == 0) return {};
  std::uint64_t made = 0;
  try {
    std::optional<Watch> watch(std::in_place, options);
    require_room(rules, 1, *watch);
    Supply supply(rules, goal, request, *watch);
    if (supply.shortage()) return {Ending::impossible, supply.shortage()};
    require_room(rules, request.number, *watch);
    const bool plain = counts_plain_presses(rules, goal) && !request.unique && request.symmetry == Symmetry::none;
    const Order order{solver, goal, request, options, supply};
    const std::unique_ptr<LevelMaker> maker = plain ? scrambling_maker(order) : walking_maker(order);
    const auto symmetries = request.unmirrored ? symmetries_of(rules, goal, *watch) : std::vector<BoardSymmetry>();
    KeySet shapes(std::tuple_size_v<Digest::Value>);
    const auto is_new = [&](const Level& level) {
      return symmetries.empty() || shapes.insert(shape_digest({}, flat_board(rules, level.board), symmetries)).second;
    };
    for (; made < request.number; ++made, watch.emplace(options)) {
      std::optional<Level> level;
      while ((level = maker->next(*watch)) && !is_new(*level)) watch->check();
      if (!level)
        return {Ending::impossible, symmetries.empty() ? supply.shortage() : Message(say::too_few_unmirrored, made)};
      take(*level);
    }
    return {};
  } catch (const Stopped&) {
    if (options.cancel != nullptr && options.cancel->load()) {
      return {Ending::cancelled, Message(say::generation_cancelled, made, request.number)};
    }
    const Message board = boards_asked_for(request, 1);
    return {Ending::timed_out, Message(say::no_board_in_time, made == 0 ? board : Message(say::further_board, board),
                                       made, request.number)};
  }
}

Generation generate(const Rules& rules, const Goal& goal, const LevelRequest& request,
                    const std::function<void(const Level&)>& take, const Options& options) {
  const auto [ending, reason] = generate_levels(rules, goal, request, take, options);
  return {ending, reason ? reason->text() : ""};
}

}  // namespace lightsout
