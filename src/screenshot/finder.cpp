#include "screenshot/finder.hpp"

#include <cmath>
#include <map>
#include <optional>

#include "screenshot/cells.hpp"
#include "screenshot/looks.hpp"
#include "screenshot/seeds.hpp"

namespace lightsout::io::screenshot {
namespace {

// Guesses where a board ends from a few cells in it: it goes on for as long as lines of cells have their outlines.

class Grower {
 public:
  Grower(Cells& cells, const Block& core, int states) : cells_(cells), looks_(sort_into_looks(cells.of(core), states)) {
    std::vector<double> lengths;
    for (int look = 0; look < static_cast<int>(looks_.faces.size()); ++look) {
      const Outline& outline = typical_.emplace_back(typical_outline(cells.of(core), core, looks_, look));
      lengths.push_back(shared_outline(outline, outline));
    }
    const auto [shortest, longest] = std::minmax_element(lengths.begin(), lengths.end());
    if (*shortest < 0.2 * *longest) bare_look_ = static_cast<int>(shortest - lengths.begin());
    enough_ = 0.55 * likeness(core);
  }

  /// How many lines beyond that side belong to the board.
  int lines_beyond(const Block& block, int side) const {
    // Where unlit cells are bare page, a line or two may be empty before the next lit cell.
    for (int lines = 1; lines <= (bare_look_ ? 3 : 1); ++lines) {
      const Block wider = block.moved_out(side, lines);
      if (!wider.inside(cells_.lattice()) || wider.side(side / 2) > most_side) break;
      const Block line = wider.line_inside(side);
      if (bare_look_ ? holds_a_light(line) : likeness(line) > enough_) return lines;
    }
    return 0;
  }

 private:
  static double shared_outline(const Outline& first, const Outline& second) {
    return std::sqrt(shared_edges(first, second, 0) * shared_edges(first, second, 1));
  }

  double likeness(const Block& block) const {
    double sum = 0;
    for (const Cell* cell : cells_.of(block)) {
      const int look = nearest_look(cell->face, looks_);
      // Colour counts for only a part, since the core may lack a look.
      sum += shared_outline(cell->outline, typical_[look]) * (1 + colour_fit(*cell, looks_, look));
    }
    return sum / block.cells();
  }

  bool holds_a_light(const Block& line) const {
    const std::vector<const Cell*> members = cells_.of(line);
    return std::any_of(members.begin(), members.end(), [&](const Cell* cell) {
      const int look = nearest_look(cell->face, looks_);
      return look != bare_look_ && colour_fit(*cell, looks_, look) > 0.75F;
    });
  }

  Cells& cells_;
  Looks looks_;
  std::vector<Outline> typical_;
  std::optional<int> bare_look_;
  double enough_ = 0;
};

Block grown_from(Cells& cells, const Block& core, int states) {
  const Grower grower(cells, core, states);
  Block block = core;
  for (Block before; block != before;) {
    before = block;
    for (int side = 0; side < sides_of_block; ++side) block = block.moved_out(side, grower.lines_beyond(block, side));
  }
  return block;
}

// Improves guesses at the board step by step, and keeps the score of every reading that it meets on the way.

class Climber {
 public:
  Climber(const Canvas& canvas, const EdgesByAxis& edges, bool keep_size, int states)
      : canvas_(canvas), edges_(edges), keep_size_(keep_size), states_(states) {}

  /// The work is bounded by a count, not by the clock, so that an image always gives the same board.
  bool tired() const;

  double try_block(Cells& cells, const Block& block);
  /// Moves the sides of the block by whole cells, for as long as that raises its score.
  void climb_from(const Layout& start);
  /// Moves the sides of the best block by parts of a cell, since a seed's pitch and phase are only estimates.
  void polish();

  std::optional<Finding> finding() const;

 private:
  const Canvas& canvas_;
  const EdgesByAxis& edges_;
  bool keep_size_;
  int states_;
  int cells_rated_ = 0;
  std::optional<Rating> best_;
  std::map<std::vector<int>, Rating> readings_;  // the best of each
};

constexpr int most_cells_rated = 25'000;

std::vector<Block> nearby_blocks(const Block& block, bool keep_size) {
  std::vector<Block> nearby;
  for (int side = 0; side < sides_of_block; ++side) {
    for (const int lines : {1, -1, 2, -2}) {
      const Block moved = block.moved_out(side, lines);
      nearby.push_back(keep_size ? moved.moved_out(side ^ 1, -lines) : moved);
      // From one square to the next, which single moves reach only through a less likely shape.
      if (keep_size || side >= 2 || std::abs(lines) > 1) continue;
      for (const int other : {2, 3}) nearby.push_back(moved.moved_out(other, lines));
    }
  }
  std::erase_if(nearby, [&](const Block& moved) {
    return !keep_size &&
           (std::min(moved.side(0), moved.side(1)) < least_side || std::max(moved.side(0), moved.side(1)) > most_side);
  });
  return nearby;
}

// The width, and then the looks numbered as they first occur: the same for any two blocks that give the same board.
std::vector<int> reading_of(const Rating& rating) {
  std::vector<int> reading{rating.layout.block.side(0)};
  std::vector<int> numbers(rating.looks.faces.size(), -1);
  int next = 0;
  for (const int look : rating.looks.of) {
    if (numbers[look] < 0) numbers[look] = next++;
    reading.push_back(numbers[look]);
  }
  return reading;
}

// With one side of its block moved outwards, and the opposite side where it was.
Layout stretched(Layout layout, int side, double pixels) {
  const int axis = side / 2;
  const double growth = pixels / layout.block.side(axis);
  layout.lattice.pitch[axis] += growth;
  layout.lattice.origin[axis] -= growth * (side % 2 == 0 ? layout.block.end[axis] : layout.block.first[axis]);
  return layout;
}

bool is_small_beside(const PixelBox& small, const PixelBox& large) {
  const double across = std::min(small.x + small.width, large.x + large.width) - std::max(small.x, large.x);
  const double down = std::min(small.y + small.height, large.y + large.height) - std::max(small.y, large.y);
  const double area = small.width * small.height;
  return 1.5 * area < large.width * large.height && std::max(across, 0.0) * std::max(down, 0.0) < area / 4;
}

bool Climber::tired() const { return cells_rated_ >= most_cells_rated; }

double Climber::try_block(Cells& cells, const Block& block) {
  cells_rated_ += block.cells();
  const Rating rating = rate(cells, block, states_);
  Rating& of_reading = readings_.try_emplace(reading_of(rating), rating).first->second;
  if (rating.score > of_reading.score) of_reading = rating;
  if (!best_ || rating.score > best_->score) best_ = rating;
  return rating.score;
}

void Climber::climb_from(const Layout& start) {
  Cells cells(canvas_, edges_, start.lattice);
  std::vector<Block> tried{start.block};
  Block top = start.block;
  double top_score = try_block(cells, top);
  for (Block from; from != top;) {
    from = top;
    for (const Block& block : nearby_blocks(from, keep_size_)) {
      if (tired()) return;
      if (!block.inside(start.lattice) || std::find(tried.begin(), tried.end(), block) != tried.end()) continue;
      tried.push_back(block);
      const double score = try_block(cells, block);
      if (score <= top_score) continue;
      top = block;
      top_score = score;
    }
  }
}

void Climber::polish() {
  // A board that scores this well gains nothing, and its box would only drift from its edges.
  constexpr double ample_score = 3;
  constexpr int most_cells_polished = 400;
  if (!best_ || best_->score > ample_score || best_->layout.block.cells() > most_cells_polished) return;
  for (const double share : {0.12, 0.05}) {
    for (int side = 0; side < sides_of_block; ++side) {
      const Layout from = best_->layout;
      for (const int sign : {1, -1}) {
        const Layout moved = stretched(from, side, sign * share * from.lattice.pitch[side / 2]);
        Cells cells(canvas_, edges_, moved.lattice);
        try_block(cells, moved.block);
      }
    }
  }
  climb_from(Layout(best_->layout));
}

std::optional<Finding> Climber::finding() const {
  if (!best_) return std::nullopt;
  // A game may show its goal or its solution as a smaller grid, often a tidier one, beside the board.
  constexpr double convincing_score = 2;
  const Rating* board = &*best_;
  double to_beat = convincing_score;
  for (const auto& [reading, rating] : readings_) {
    if (rating.score <= to_beat || !is_small_beside(best_->layout.box(), rating.layout.box())) continue;
    board = &rating;
    to_beat = rating.score;
  }
  double odds = 0;
  std::vector<Rating> tried;
  for (const auto& [reading, rating] : readings_) {
    tried.push_back(rating);
    if (!is_small_beside(rating.layout.box(), board->layout.box())) odds += std::exp(rating.score - board->score);
  }
  return Finding{*board, odds - 1, std::move(tried)};
}

constexpr std::size_t most_seeds_rated = 24;
constexpr std::size_t most_seeds_climbed = 7;

bool nearly_the_same(const Layout& first, const Layout& second) {
  const PixelBox a = first.box();
  const PixelBox b = second.box();
  return first.block.side(0) == second.block.side(0) && first.block.side(1) == second.block.side(1) &&
         std::max({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.width - b.width),
                   std::abs(a.height - b.height)}) < 1 + first.lattice.pitch[0] / 30;
}

std::vector<Seed> distinct_seeds(const EdgesByAxis& edges, const std::optional<Place>& size) {
  std::vector<Seed> seeds;
  const auto add = [&](const std::vector<Seed>& more) {
    for (const Seed& seed : more) {
      const auto same = [&](const Seed& known) {
        return seed.core == known.core && nearly_the_same(seed.layout, known.layout);
      };
      if (std::none_of(seeds.begin(), seeds.end(), same)) seeds.push_back(seed);
    }
  };
  const auto add_from = [&](const EdgesByAxis& some) {
    for (const auto& pitch : likely_pitches(some)) add(seeds_at(some, pitch, size));
    add(seeds_in_boxes(some, size));
  };
  add_from(edges);
  const EdgesByAxis strong{edges[0].strong(), edges[1].strong()};
  // If nearly all edges are strong, they would only give the same seeds again.
  if (strong[0].total_weight() < 0.9 * edges[0].total_weight()) add_from(strong);
  return seeds;
}

template <class Guess>
void keep_highest(std::vector<std::pair<double, Guess>>& scored, std::size_t count) {
  std::stable_sort(scored.begin(), scored.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  scored.resize(std::min(scored.size(), count));
}

}  // namespace

std::optional<Finding> find_board(const Canvas& canvas, const EdgesByAxis& edges, const std::optional<Place>& size,
                                  int states) {
  std::vector<std::pair<double, Seed>> seeds;
  for (const Seed& seed : distinct_seeds(edges, size)) {
    Cells cells(canvas, edges, seed.layout.lattice);
    seeds.emplace_back(promise(cells, seed.core, seed.layout.block.cells(), states), seed);
  }
  keep_highest(seeds, most_seeds_rated);

  Climber climber(canvas, edges, size.has_value(), states);
  std::vector<std::pair<double, Layout>> starts;
  for (const auto& [guess, seed] : seeds) {
    if (climber.tired()) break;
    Cells cells(canvas, edges, seed.layout.lattice);
    const Block grown = size ? seed.layout.block : grown_from(cells, seed.core, states);
    const double as_sown = climber.try_block(cells, seed.layout.block);
    const double as_grown = grown == seed.layout.block ? as_sown : climber.try_block(cells, grown);
    // The promise still counts, as a good grid with a wrong line or two scores badly.
    starts.emplace_back(guess + std::max(as_sown, as_grown),
                        Layout{seed.layout.lattice, as_grown > as_sown ? grown : seed.layout.block});
  }
  keep_highest(starts, most_seeds_climbed);
  for (const auto& [score, start] : starts) {
    if (!climber.tired()) climber.climb_from(start);
  }
  climber.polish();
  return climber.finding();
}

}  // namespace lightsout::io::screenshot
