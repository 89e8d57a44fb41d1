#include "screenshot/rating.hpp"

#include <cmath>

#include "screenshot/looks.hpp"
#include "screenshot/weights.hpp"

namespace lightsout::io::screenshot {
namespace {

// Added to a length of edge before it divides another, so that traces of noise give no large shares.
constexpr double trace_of_edge = 0.1;

class ClueGatherer {
 public:
  ClueGatherer(Cells& cells, const Block& block, const Looks& looks)
      : cells_(cells), block_(block), looks_(looks), members_(cells.of(block)) {
    for (int look = 0; look < look_count(); ++look) typical_.push_back(typical_outline(members_, block, looks, look));
    for (int cell = 0; cell < block.cells(); ++cell) {
      const int look = looks.of[cell];
      fits_.push_back(colour_fit(*members_[cell], looks, look));
      accounts_.push_back(account_for_edges(members_[cell]->outline, typical_[look], block, looks, cell));
      for (const int axis : both_axes)
        explained_[axis] += fits_[cell] * accounts_[cell].explained[axis] / block.cells();
    }
  }

  void add_shape(Clues& clues) const {
    const auto [across, down] = cells_.lattice().pitch;
    const PixelBox box = Layout{cells_.lattice(), block_}.box();
    const double width = cells_.edges()[0].length();
    const double height = cells_.edges()[1].length();
    clues.log_cells = std::log(block_.cells());
    clues.log_share_of_canvas = std::log(box.width * box.height / (width * height));
    clues.log_oblong_cells = std::abs(std::log(across / down));
    clues.oblong_cells = std::min(1.0, 10 * clues.log_oblong_cells);
    clues.log_oblong_board = std::abs(std::log(1.0 * block_.side(0) / block_.side(1)));
    clues.oblong_board = block_.side(0) != block_.side(1);
    clues.three_lines = std::min(block_.side(0), block_.side(1)) <= 3;
    clues.off_centre = std::min(1.0, 2 * std::abs(2 * box.x + box.width - width) / across);
    clues.cut_off = std::max({0.0, -box.x, box.x + box.width - width}) / across +
                    std::max({0.0, -box.y, box.y + box.height - height}) / down;
  }

  void add_edges(Clues& clues) const {
    double around = 0;
    double missing = 0;
    double extra = 0;
    for (int cell = 0; cell < block_.cells(); ++cell) {
      around += fits_[cell] * accounts_[cell].around / block_.cells();
      missing += accounts_[cell].missing / block_.cells();
      extra += accounts_[cell].extra / block_.cells();
      clues.compound_cells += members_[cell]->repeats / block_.cells();
      if (accounts_[cell].explained[0] + accounts_[cell].explained[1] < trace_of_edge)
        clues.bare_cells += 1.0 / block_.cells();
      clues.halved_cells += halving_edge(typical_[looks_.of[cell]]) / block_.cells();
    }
    // Stripes have edges along one axis only, and explain nothing. Nor does an empty frame.
    const double within = 2 * std::sqrt(explained_[0] * explained_[1]);
    const double explained = within + std::min(around, within) + trace_of_edge / 4;
    const double side = std::sqrt(cells_.lattice().pitch[0] * cells_.lattice().pitch[1]);
    const double all = cells_.edges()[0].total_weight() + cells_.edges()[1].total_weight() + 1;
    clues.log_explained_edges = std::log(explained);
    clues.log_share_of_edges = std::log(std::min(1.0, explained * block_.cells() * side / all));
    clues.missing_edges = std::sqrt(missing / (missing + explained));
    clues.extra_edges = std::sqrt(extra / (extra + explained));
  }

  void add_colours(Clues& clues) const {
    std::vector<int> cells_of_look(look_count());
    for (int cell = 0; cell < block_.cells(); ++cell) {
      const double ambiguity = look_ambiguity(members_[cell]->face, looks_, looks_.of[cell]);
      clues.misfit += (1.0 - fits_[cell]) / block_.cells();
      clues.ambiguity += ambiguity / block_.cells();
      clues.worst_ambiguity = std::max(clues.worst_ambiguity, ambiguity);
      ++cells_of_look[looks_.of[cell]];
    }
    // Roots, because a real board is nearly flawless, so the first flaws say the most.
    clues.misfit = std::sqrt(clues.misfit);
    clues.ambiguity = std::sqrt(clues.ambiguity);
    const int rarest = std::max(1, *std::min_element(cells_of_look.begin(), cells_of_look.end()));
    clues.rare_look = 1.0 / rarest;
    clues.lone_look = rarest == 1;
    clues.one_look = look_count() == 1;
    if (look_count() == 1) {
      clues.one_look_misfit = clues.misfit + clues.extra_edges;
    } else {
      add_contrast(clues);
    }
  }

  void add_pattern(Clues& clues) const {
    clues.framed = one_look_frames_the_rest(block_, looks_);
    clues.striped = is_striped(block_, looks_);
    clues.doubled = is_doubled(block_, looks_);
    clues.unseen_lines = 1.0 * (unseen_lines(0) + unseen_lines(1)) / (block_.side(0) + block_.side(1));
    constexpr double usual_share = 0.3;
    if (look_count() > 1) {
      clues.log_changing_seams = std::log(std::clamp(changing_seams(block_, looks_) / usual_share, 0.01, 1.0));
    }
  }

  void add_line_inside(Clues& clues, int side) const {
    const Block line = block_.line_inside(side);
    const int along = 1 - side / 2;
    const int first_look = looks_.of[block_.number(line.first)];
    double explained = 0;
    double around = 0;
    double fit = 0;
    bool one_look = true;
    std::vector<float> extras;
    for (int at = 0; at < line.cells(); ++at) {
      const int cell = block_.number(line.place(at));
      explained += fits_[cell] * accounts_[cell].explained[along] / line.cells();
      around += accounts_[cell].around / line.cells();
      fit += fits_[cell] / line.cells();
      one_look = one_look && looks_.of[cell] == first_look;
      extras.push_back(accounts_[cell].extra);
    }
    const double share = (explained + trace_of_edge) / (explained_[along] + trace_of_edge);
    clues.side_lacks_edges = std::max(clues.side_lacks_edges, 1 - share);
    clues.side_misfit = std::max(clues.side_misfit, 1 - fit - clues.misfit * clues.misfit);
    if (!one_look) return;
    clues.blank_sides += std::max(0.0, 1 - 4 * (explained + around));
    const float usual_extra = sampled_median(accounts_, [](const EdgeAccount& account) { return account.extra; });
    const float extra = sampled_median(extras, [](float own) { return own; });
    clues.side_has_words =
        std::max(clues.side_has_words, (extra - usual_extra) / (extra + usual_extra + 2 * trace_of_edge));
  }

  void add_line_outside(Clues& clues, int side) const {
    const Block line = block_.moved_out(side, 1).line_inside(side);
    if (!line.inside(cells_.lattice())) return;
    const int along = 1 - side / 2;
    double edges = 0;
    double fitting_edges = 0;
    double colours = 0;
    std::vector<float> best_fits(look_count());
    for (const Cell* cell : cells_.of(line)) {
      const int look = nearest_look(cell->face, looks_);
      const float fit = colour_fit(*cell, looks_, look);
      const double share = shared_edges(cell->outline, typical_[look], along) / (explained_[along] + trace_of_edge);
      const float whole = shared_edges(typical_[look], typical_[look], along);
      const double likeness = fit * shared_edges(cell->outline, typical_[look], along) / (whole + 3 * trace_of_edge);
      clues.lights_go_on = std::max(clues.lights_go_on, std::pow(likeness, 4));
      edges += share / line.cells();
      fitting_edges += fit * share / line.cells();
      colours += fit / line.cells();
      best_fits[look] = std::max(best_fits[look], fit);
    }
    std::sort(best_fits.rbegin(), best_fits.rend());
    const auto raise = [](double& clue, double share) { clue = std::max(clue, std::min(1.0, share * share)); };
    raise(clues.edges_go_on, edges);
    raise(clues.cells_go_on, fitting_edges);
    raise(clues.colours_go_on, colours);
    raise(clues.page_goes_on, colours * std::min(1.0, 3 * clues.bare_cells));
    if (look_count() > 1) raise(clues.looks_go_on, best_fits[1] * colours);
  }

 private:
  int look_count() const { return static_cast<int>(looks_.faces.size()); }

  int unseen_lines(int axis) const {
    std::vector<bool> seen(block_.side(axis));
    for (int cell = 0; cell < block_.cells(); ++cell) {
      const int line = block_.place(cell)[axis] - block_.first[axis];
      const Outline& typical = typical_[looks_.of[cell]];
      if (line == 0 || looks_.of[cell - (axis == 0 ? 1 : block_.side(0))] != looks_.of[cell] ||
          shared_edges(members_[cell]->outline, typical, axis) > 3 * trace_of_edge) {
        seen[line] = true;
      }
    }
    return static_cast<int>(std::count(seen.begin(), seen.end(), false));
  }

  void add_contrast(Clues& clues) const {
    constexpr float ample_contrast = 80;
    float contrast = ample_contrast;
    for (int look = 1; look < look_count(); ++look) {
      for (int other = 0; other < look; ++other) {
        contrast = std::min(contrast, telling_distance(looks_.faces[look], looks_.faces[other], looks_.faces[look]));
      }
    }
    clues.log_contrast = std::log(std::max(contrast, 1.0F) / ample_contrast);

    double total = 1e-3;
    double middle = 0;
    std::array<double, 2> moment{};
    for (int at = 0; at < 3 * face_patches; ++at) {
      const double difference = std::abs(looks_.faces[0][at] - looks_.faces[1][at]);
      const double x = (at / 3 % face_side + 0.5) / face_side - 0.5;
      const int row = at / 3 / face_side;
      const double y = (row + 0.5) / face_side - 0.5;
      total += difference;
      moment = {moment[0] + difference * x, moment[1] + difference * y};
      if (std::max(std::abs(x), std::abs(y)) < 1.0 / 3) middle += difference;
    }
    clues.lopsided_faces = std::min(1.0, 4 * std::hypot(moment[0], moment[1]) / total);
    clues.rim_tells = std::max(0.0, 1 - middle / total * 9 / 4);  // the middle is four ninths of the face
  }

  Cells& cells_;
  const Block& block_;
  const Looks& looks_;
  std::vector<const Cell*> members_;
  std::vector<Outline> typical_;  // by look
  std::vector<float> fits_;       // by cell, as are the accounts
  std::vector<EdgeAccount> accounts_;
  std::array<double, 2> explained_{};  // the mean for a cell, by axis
};

}  // namespace

Clues gather_clues(Cells& cells, const Block& block, const Looks& looks, bool with_sides) {
  const ClueGatherer gatherer(cells, block, looks);
  Clues clues;
  gatherer.add_shape(clues);
  gatherer.add_edges(clues);
  gatherer.add_colours(clues);
  gatherer.add_pattern(clues);
  for (int side = 0; with_sides && side < sides_of_block; ++side) {
    gatherer.add_line_inside(clues, side);
    gatherer.add_line_outside(clues, side);
  }
  return clues;
}

namespace {

double score_of(const Clues& clues) {
  double score = base_score;
  for (const auto& [clue, weight] : clue_weights) score += weight * clues.*clue;
  return score;
}

}  // namespace

Rating rate(Cells& cells, const Block& block, int states) {
  Rating rating{{cells.lattice(), block}, sort_into_looks(cells.of(block), states)};
  rating.clues = gather_clues(cells, block, rating.looks, true);
  rating.score = score_of(rating.clues);
  return rating;
}

double promise(Cells& cells, const Block& sample, int cells_in_all, int states) {
  Clues clues = gather_clues(cells, sample, sort_into_looks(cells.of(sample), states), false);
  // What depends on where the sample was cut says little about the grid.
  clues.oblong_board = clues.log_oblong_board = clues.off_centre = 0;
  for (double* clue : {&clues.framed, &clues.striped, &clues.doubled, &clues.one_look}) *clue /= 2;
  const double log_growth = std::log(std::min(6.0, 1.0 * cells_in_all / sample.cells()));
  clues.log_cells += log_growth;
  clues.log_share_of_canvas += log_growth;
  // Without the clues from its sides, bare page would look flawless; so the edges that it explains count for more.
  return score_of(clues) + clues.log_share_of_edges + log_growth + clues.log_explained_edges;
}

}  // namespace lightsout::io::screenshot
