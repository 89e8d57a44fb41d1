#include "screenshot/screenshot.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "messages/message.hpp"
#include "messages/screenshots.hpp"
#include "runtime/expect.hpp"
#include "runtime/memory.hpp"
#include "screenshot/colours.hpp"
#include "screenshot/finder.hpp"
#include "screenshot/perspective.hpp"
#include "screenshot/rating.hpp"

namespace lightsout::io::screenshot {
namespace {

// Reasons not to trust the best block. A wrong board gives a wrong answer, so a refusal is the lesser harm.

std::vector<float> cell_ambiguities(const std::vector<const Cell*>& cells, const Looks& looks) {
  std::vector<float> ambiguities;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    ambiguities.push_back(look_ambiguity(cells[cell]->face, looks, looks.of[cell]));
  }
  return ambiguities;
}

std::ptrdiff_t count_above(const std::vector<float>& values, float limit) {
  return std::count_if(values.begin(), values.end(), [&](float value) { return value > limit; });
}

// The cells sorted into more looks than the board was rated with, if they fall cleanly into those.
std::optional<Looks> further_looks(const std::vector<const Cell*>& cells, const Looks& looks, int expected) {
  constexpr int most_extra_looks = 2;
  // One odd cell is the one under the pointer.
  const bool unclear = count_above(cell_ambiguities(cells, looks), 0.35F) >= 2;
  for (int count = expected + 1; count <= expected + most_extra_looks; ++count) {
    Looks more = sort_into_looks(cells, count);
    if (static_cast<int>(more.faces.size()) < count) continue;
    const std::vector<float> ambiguities = cell_ambiguities(cells, more);
    if (are_plainly_colours(more) ? 6 * count_above(ambiguities, 0.35F) <= std::ssize(cells)
                                  : unclear && count_above(ambiguities, 0.15F) == 0)
      return more;
  }
  return std::nullopt;
}

// If the block is too little like a board, another reading is as likely, or a cell lies between two looks.
std::optional<Message> doubt_about_board(const std::vector<const Cell*>& cells, const Finding& found,
                                         double least_score) {
  const Rating& board = found.best;
  const Block& block = board.layout.block;
  // A keypad or a menu of levels has one look too, and nobody needs help with a board that is all off.
  if (board.score < least_score + (board.looks.faces.size() == 1 ? 1.5 : 0)) return Message(say::image_has_no_board);
  // One patch in a plain box, such as a digit on a key, shows no grid.
  if (board.clues.lone_look > 0 && board.clues.unseen_lines > 0.3) return Message(say::image_has_no_board);
  // An outermost line of cells that shows no edge may be the page, and one that is all words may be a row of buttons.
  const bool has_odd_side = board.clues.blank_sides > 0.3 || board.clues.side_has_words > 0.7;
  if (found.odds_against > 1 || has_odd_side) return Message(say::image_extent_unclear, block.side(1), block.side(0));
  const std::vector<float> ambiguities = cell_ambiguities(cells, board.looks);
  const auto worst = std::max_element(ambiguities.begin(), ambiguities.end());
  if (*worst > 0.75F || count_above(ambiguities, 0.45F) > 1 + block.cells() / 12) {
    const auto cell = worst - ambiguities.begin();
    return Message(say::image_cell_unclear, block.side(1), block.side(0), cell / block.side(0) + 1,
                   cell % block.side(0) + 1);
  }
  return std::nullopt;
}

// Cells that the page shows through may be holes, or unlit cells that are not drawn. People make shapes symmetric.
bool is_symmetric(const Block& block, const Looks& looks, int look) {
  const auto matches = [&](bool across, bool down) {
    for (int cell = 0; cell < block.cells(); ++cell) {
      const int x = cell % block.side(0);
      const int y = cell / block.side(0);
      const int image = (down ? block.side(1) - 1 - y : y) * block.side(0) + (across ? block.side(0) - 1 - x : x);
      if ((looks.of[cell] == look) != (looks.of[image] == look)) return false;
    }
    return true;
  };
  return matches(true, false) || matches(false, true) || matches(true, true);
}

constexpr int most_colours = 8;
constexpr std::size_t most_given_side = 200;
// Real games are less tidy than the rendered ones that the scores were fitted to, so the bar is a little below 0. It is
// lower still where the user has said where the board is or how large, and so that there is one.
constexpr double least_score = -1.5;
constexpr double least_score_if_expected = -6;

PixelBox region_to_search(const Pixels& pixels, const std::optional<PixelBox>& crop) {
  const double width = pixels.width;
  const double height = pixels.height;
  if (!crop) return {0, 0, width, height};
  const double left = std::max(crop->x, 0.0);
  const double top = std::max(crop->y, 0.0);
  const PixelBox shown{left, top, std::min(crop->x + crop->width, width) - left,
                       std::min(crop->y + crop->height, height) - top};
  // The box of a board at the image's side juts out by half a gap, and must be good as a crop.
  const bool mostly_shown = shown.width >= std::max(1.0, crop->width * 0.75) &&  //
                            shown.height >= std::max(1.0, crop->height * 0.75);
  if (!mostly_shown) throw Refusal(say::image_crop_outside, pixels.width, pixels.height);
  return shown;
}

std::optional<Place> given_size(const ScreenshotHints& hints, const PixelBox& region) {
  if (!hints.size) return std::nullopt;
  const auto [rows, columns] = *hints.size;
  if (std::min(rows, columns) == 0 || std::max(rows, columns) > most_given_side) {
    throw Refusal(say::image_grid_limit, most_given_side);
  }
  if (rows > region.height || columns > region.width) throw Refusal(say::image_grid_too_fine, rows, columns);
  return Place{static_cast<int>(columns), static_cast<int>(rows)};
}

// The search of one upright view of the picture.
class View {
 public:
  // With `whole`, that box is the board, and is only divided.
  View(const Pixels& pixels, const PixelBox& region, const std::optional<PixelBox>& whole, const ScreenshotHints& hints,
       double bar)
      : hints_(hints),
        size_(given_size(hints, region)),
        canvas_(pixels, region, canvas_pixels),
        edges_{Edges(canvas_, 0), Edges(canvas_, 1)},
        whole_(size_ ? whole : std::nullopt),
        bar_(bar) {
    const int looks = hints.states + (hints.colours && hints.colours->hole ? 1 : 0);
    search(looks);
    // A look too many lowers the score, so a poor board is still worth a second search with that look.
    constexpr double worth_another_look = -12;
    const std::optional<Looks> more =
        found_ && score() > worth_another_look ? further_looks(members_, found_->best.looks, looks) : std::nullopt;
    if (more) search(static_cast<int>(more->faces.size()));
    has_extra_look_ = more && static_cast<int>(found_->best.looks.faces.size()) > looks;
  }

  double score() const { return found_ ? found_->best.score : -HUGE_VAL; }
  // Why the grid is not sure, if it is not.
  std::optional<Message> doubt() const {
    if (whole_) return std::nullopt;
    // The rating has never been fitted to a blank picture, in which any grid at all has even cells.
    if (edges_[0].count() == 0 || edges_[1].count() == 0) return Message(say::image_has_no_board);
    return found_ ? doubt_about_board(members_, *found_, bar_) : Message(say::image_has_no_board);
  }
  PixelBox box() const { return canvas_.to_image(found_->best.layout.box()); }

  // Throws Refusal if there is a doubt, or the colours are in doubt.
  ScreenshotBoard board() const {
    if (const std::optional<Message> reason = doubt()) throw Refusal(*reason);
    const Rating& rating = found_->best;
    const Block& block = rating.layout.block;
    const int looks = static_cast<int>(rating.looks.faces.size());
    const bool told = hints_.colours && !hints_.colours->expected;
    std::optional<int> holes = !told && looks > 2 ? look_of_holes(members_, rating, canvas_) : std::nullopt;
    if (holes && !is_symmetric(block, rating.looks, *holes)) {
      if (!has_extra_look_) holes.reset();
      if (holes) throw Refusal(holes_or_unlit(rating.looks, *holes));
    }
    if (!told && looks - (holes ? 1 : 0) > hints_.states)
      throw Refusal(question_about(rating.looks, hints_.states, holes));
    const std::vector<int> states = states_of_cells(members_, rating.looks, holes, hints_);
    ScreenshotBoard read{Grid(block.side(1), block.side(0), hints_.states), {}, corners_of(box())};
    for (int cell = 0; cell < block.cells(); ++cell) {
      if (states[cell] == hole_state && read.holes.empty()) read.holes = Grid(block.side(1), block.side(0));
      (states[cell] == hole_state ? read.holes : read.board)
          .set(cell / block.side(0), cell % block.side(0), std::abs(states[cell]));
    }
    return read;
  }

 private:
  void search(int looks) {
    std::optional<Finding> found;
    if (whole_) {
      const Layout layout = even_layout(canvas_.from_image(*whole_), *size_);
      Cells cells(canvas_, edges_, layout.lattice);
      found = {rate(cells, layout.block, looks)};
    } else {
      found = find_board(canvas_, edges_, size_, looks);
    }
    if (!found) return;
    found_ = std::move(found);
    members_ = cells_.emplace(canvas_, edges_, found_->best.layout.lattice).of(found_->best.layout.block);
  }

  Message holes_or_unlit(const Looks& looks, int bare) const {
    const Message as_holes = question_about(looks, hints_.states, bare);
    const Message as_state = question_about(looks, hints_.states);
    std::vector<Reading> readings;
    for (const Reading& reading : as_holes.readings())
      readings.push_back({Message(say::with_holes, reading.meaning), reading.option, reading.value});
    readings.insert(readings.end(), as_state.readings().begin(), as_state.readings().end());
    return as_state.between(std::move(readings));
  }

  const ScreenshotHints& hints_;
  std::optional<Place> size_;
  Canvas canvas_;
  EdgesByAxis edges_;
  std::optional<PixelBox> whole_;
  double bar_;
  std::optional<Finding> found_;
  std::optional<Cells> cells_;
  std::vector<const Cell*> members_;
  bool has_extra_look_ = false;
};

// A view of what lies within some corners.
class PhotoView {
 public:
  PhotoView(const Pixels& pixels, const Corners& corners, bool is_board, const ScreenshotHints& hints, double bar)
      : picture_(straighten(pixels, corners, photo_pixels)),
        all_(region_to_search(picture_.pixels(), {})),
        view(picture_.pixels(), all_, is_board ? std::optional(all_) : std::nullopt, hints, bar) {}

  // The board that was found, and this share of its size on each side.
  Corners surroundings(double margin) const {
    const auto [x, y, width, height] = view.box();
    return picture_.to_original(
        PixelBox{x - margin * width, y - margin * height, (1 + 2 * margin) * width, (1 + 2 * margin) * height});
  }
  ScreenshotBoard board() const {
    ScreenshotBoard read = view.board();
    read.corners = surroundings(0);
    return read;
  }

 private:
  Straightened picture_;
  PixelBox all_;

 public:
  const View view;
};

ScreenshotBoard read_picture(const Pixels& pixels, const ScreenshotHints& hints) {
  const double bar = hints.size || hints.crop || hints.corners ? least_score_if_expected : least_score;
  const PixelBox region = region_to_search(pixels, hints.corners ? bounds_of(*hints.corners) : hints.crop);
  if (hints.corners) {
    if (!is_convex(*hints.corners)) throw Refusal(say::image_corners_crossed);
    const Perspective from_square({0, 0, 1, 1}, *hints.corners);
    const Corners wider = from_square(PixelBox{-0.04, -0.04, 1.08, 1.08});
    return PhotoView(pixels, hints.size || !is_convex(wider) ? *hints.corners : wider, true, hints, bar).board();
  }
  if (hints.size && hints.crop) return View(pixels, region, hints.crop, hints, bar).board();

  const Lines lines(pixels, region);
  if (lines.upright()) return View(pixels, region, std::nullopt, hints, bar).board();
  const PhotoView photo(pixels, lines.extent(), false, hints, bar);
  if (!photo.view.doubt()) return photo.board();
  // A board that is a small part of the photo is seen in more detail from closer by, and the light on it is more even.
  if (photo.view.score() > -12 && is_convex(photo.surroundings(0.3))) {
    const PhotoView closer(pixels, photo.surroundings(0.3), false, hints, bar + 1);
    if (!closer.view.doubt()) return closer.board();
  }
  // The slanted lines may have been a screenshot's decoration. A slanted board can pass for a small upright one,
  // though, so only a flawless one will do.
  const View upright(pixels, region, std::nullopt, hints, 3);
  return upright.doubt() ? photo.board() : upright.board();
}

}  // namespace
}  // namespace lightsout::io::screenshot

namespace lightsout::io {

std::vector<double> crop_numbers(const Corners& corners) {
  const auto [first, second, third, fourth] = corners;
  if (first.y == second.y && second.x == third.x && third.y == fourth.y && fourth.x == first.x) {
    return {first.x, first.y, third.x - first.x, third.y - first.y};
  }
  return {first.x, first.y, second.x, second.y, third.x, third.y, fourth.x, fourth.y};
}

void check_screenshot_size(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) throw Refusal(say::image_has_no_board);
  if (width > max_screenshot_pixels / height) {
    throw Refusal(say::image_too_large, width, height, max_screenshot_pixels / 1'000'000);
  }
}

void require_screenshot_memory(double decoded_bytes, std::uint64_t max_memory) {
  constexpr double bytes_per_canvas_pixel = 80;  // 17 for its tables, and the rest for edges, cells and a photo's views
  const double work = bytes_per_canvas_pixel * std::min(decoded_bytes / 4, screenshot::canvas_pixels);
  require_memory(decoded_bytes + work, memory_limit(max_memory), say::reading_the_image);
}

ScreenshotBoard read_screenshot(const Pixels& pixels, const ScreenshotHints& hints) {
  check_screenshot_size(pixels.width, pixels.height);
  expect(pixels.rgba.size() == 4 * pixels.width * pixels.height, "four bytes for each pixel");
  expect(hints.states >= 2, "at least two states");
  if (hints.states > screenshot::most_colours) throw Refusal(say::image_states_limit, screenshot::most_colours);
  return screenshot::read_picture(pixels, hints);
}

}  // namespace lightsout::io
