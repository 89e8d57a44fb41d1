#include "screenshot/colours.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "messages/screenshots.hpp"

namespace lightsout::io::screenshot {
namespace {

struct NamedColour {
  const Wording& name;
  Colour colour;
};
constexpr NamedColour named_colours[] = {
    {say::black, {15, 15, 15}},    {say::grey, {115, 115, 115}},  {say::white, {240, 240, 240}},
    {say::red, {215, 35, 35}},     {say::green, {40, 180, 60}},   {say::blue, {45, 90, 220}},
    {say::yellow, {245, 220, 40}}, {say::orange, {245, 145, 25}}, {say::purple, {140, 60, 200}},
    {say::pink, {245, 110, 175}},  {say::cyan, {40, 200, 215}},   {say::brown, {120, 75, 40}}};

float highest(const Colour& colour) { return std::max({colour[0], colour[1], colour[2]}); }
float colourfulness(const Colour& colour) { return highest(colour) - std::min({colour[0], colour[1], colour[2]}); }
float brightness(const Colour& colour) { return 0.3F * colour[0] + 0.59F * colour[1] + 0.11F * colour[2]; }

// Hue counts for more than brightness, since a dark green is still green, and a camera changes brightness the most.
float colour_distance(const Colour& first, const Colour& second) {
  const auto place = [](const Colour& colour) {
    const float scale = 255 / (highest(colour) + 60);
    return Colour{(colour[0] - colour[1]) * scale, ((colour[0] + colour[1]) / 2 - colour[2]) * scale,
                  (highest(colour) + brightness(colour)) / 3};
  };
  const Colour a = place(first);
  const Colour b = place(second);
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

template <class Items, class Distance>
std::size_t nearest(const Items& items, const Distance& distance) {
  const auto closer = [&](const auto& a, const auto& b) { return distance(a) < distance(b); };
  return std::min_element(std::begin(items), std::end(items), closer) - std::begin(items);
}

// The colour of a face where the looks differ, or all over if there is one look. So a small lamp is not drowned by the
// button round it.
Colour telling_colour(const Looks& looks, const Face& face) {
  Colour sum{};
  float weights = 0;
  for (std::size_t at = 0; at < face.size(); at += 3) {
    float difference = 0;
    for (const Face& other : looks.faces) {
      for (int channel = 0; channel < 3; ++channel)
        difference += std::abs(looks.faces[0][at + channel] - other[at + channel]);
    }
    const float weight = 1e-3F + difference * difference;
    for (int channel = 0; channel < 3; ++channel) sum[channel] += weight * face[at + channel];
    weights += weight;
  }
  return {sum[0] / weights, sum[1] / weights, sum[2] / weights};
}

std::vector<Colour> colours_of(const Looks& looks) {
  std::vector<Colour> colours;
  colours.reserve(looks.faces.size());
  for (const Face& face : looks.faces) colours.push_back(telling_colour(looks, face));
  return colours;
}

// Lit is not always brighter: a green light is darker than a grey button, and a yellow one than a white page. So glow
// is brightness plus colourfulness, with the colours of lamps above blue. Black has 0, navy 60, white 255 and yellow
// 480.
float glow_of(const Colour& colour) {
  const auto [red, green, blue] = colour;
  return brightness(colour) + colourfulness(colour) - 0.75F * std::max(0.0F, blue - std::max(red, green)) -
         0.2F * std::max(0.0F, red - std::max(green, blue));
}

bool is_vivid(const Colour& colour) { return colourfulness(colour) > std::max(45.0F, 0.3F * highest(colour)); }
bool is_yellow(const Colour& colour) {
  return is_vivid(colour) && colour[1] > colour[2] + 35 && colour[0] > 0.85F * colour[1] &&
         colour[1] > 0.55F * colour[0] && highest(colour) > 130;
}
bool leads(const Colour& colour, int channel) {
  return colour[channel] > 1.3F * std::max(colour[(channel + 1) % 3], colour[(channel + 2) % 3]) + 10;
}

// Whether they lie more than a sixth of the way round the colour wheel from each other.
bool are_other_hues(const Colour& first, const Colour& second) {
  const auto place = [](const Colour& colour) {
    return std::complex<float>(colour[0] - (colour[1] + colour[2]) / 2, 0.866F * (colour[1] - colour[2]));
  };
  return std::abs(std::arg(place(first) * std::conj(place(second)))) > std::numbers::pi / 3;
}

// Whether anybody would take `lamp` for on, beside `other`.
bool is_plainly_lit(const Colour& lamp, const Colour& other) {
  if (is_yellow(lamp) != is_yellow(other)) return is_yellow(lamp) && highest(lamp) > 0.7F * highest(other);
  if (is_vivid(lamp) && !is_vivid(other)) {
    // White may be the lamp itself, and a deep colour beside a pale grey may be the dark.
    return highest(other) < 236 && highest(lamp) > 0.85F * highest(other) &&
           brightness(lamp) > 0.4F * brightness(other);
  }
  if (is_vivid(lamp) && leads(lamp, 1) && leads(other, 0) && highest(lamp) > 120)
    return true;  // green for on, red for off
  if (is_vivid(other))
    return highest(other) < 0.55F * highest(lamp) || (highest(other) < 0.8F * highest(lamp) && is_yellow(lamp));
  return brightness(lamp) > brightness(other) + 12;
}

std::string hex_of(const Colour& colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(colour[0]), std::lround(colour[1]), std::lround(colour[2]));
}

Message name_of(const Colour& colour) {
  const std::size_t name =
      nearest(named_colours, [&](const NamedColour& named) { return colour_distance(named.colour, colour); });
  return Message(say::colour_and_code, named_colours[name].name, hex_of(colour));
}

// By look. Empty if the hints do not settle it.
std::vector<int> states_by_convention(const std::vector<Colour>& colours, std::optional<int> holes,
                                      const ScreenshotHints& hints) {
  std::vector<std::size_t> lights;
  for (std::size_t look = 0; look < colours.size(); ++look) {
    if (static_cast<int>(look) != holes) lights.push_back(look);
  }
  if (hints.states != 2 || lights.size() > 2) return {};
  std::vector<int> states(colours.size(), hole_state);
  const Colour& first = colours[lights.front()];
  const Colour& last = colours[lights.back()];
  const bool first_lit = lights.size() == 1 ? is_yellow(first) : is_plainly_lit(first, last);
  const bool first_dark = lights.size() == 1 ? highest(first) < 90 : is_plainly_lit(last, first);
  // Whoever gives --invert has seen which way round the brighter look is taken.
  if (first_lit == first_dark && !hints.invert) return {};
  const bool lit = first_lit != first_dark ? first_lit : glow_of(first) > (lights.size() == 1 ? 150 : glow_of(last));
  states[lights.back()] = lit ? 0 : 1;
  states[lights.front()] = lit ? 1 : 0;
  return states;
}

}  // namespace

bool are_plainly_colours(const Looks& looks) {
  constexpr float least_difference = 70;
  const auto is_lone = [&](int look) { return std::count(looks.of.begin(), looks.of.end(), look) < 2; };
  for (int look = 0; look < static_cast<int>(looks.faces.size()); ++look) {
    for (int other = 0; other < look; ++other) {
      const std::vector<Colour> pair = colours_of({{looks.faces[look], looks.faces[other]}});
      const bool differ_in_hue = colour_distance(pair[0], pair[1]) > least_difference &&
                                 (std::abs(colourfulness(pair[0]) - colourfulness(pair[1])) > 50 ||
                                  (is_vivid(pair[0]) && is_vivid(pair[1]) && are_other_hues(pair[0], pair[1])));
      // The pointer makes the cell under it lighter or darker, but gives it no hue of its own.
      if (is_lone(look) || is_lone(other)) {
        if (!differ_in_hue || (is_vivid(pair[0]) == is_vivid(pair[1]) && !are_other_hues(pair[0], pair[1])))
          return false;
      } else if (!differ_in_hue &&
                 tint_distance(tint_of(looks.faces[look]), tint_of(looks.faces[other])) < least_difference) {
        return false;
      }
    }
  }
  return true;
}

Message question_about(const Looks& looks, int states, std::optional<int> holes) {
  std::vector<Colour> colours = colours_of(looks);
  std::string hole;
  if (holes) {
    hole = ",hole=" + hex_of(colours[*holes]);
    colours.erase(colours.begin() + *holes);
  }
  const std::size_t shown = colours.size();
  // A state that the picture does not show needs some colour that is far from all that it does.
  while (static_cast<int>(colours.size()) < states) {
    const auto nearness = [&](const NamedColour& named) {
      return -colour_distance(
          named.colour,
          colours[nearest(colours, [&](const Colour& colour) { return colour_distance(named.colour, colour); })]);
    };
    colours.push_back(named_colours[nearest(named_colours, nearness)].colour);
  }
  std::stable_sort(colours.begin(), colours.begin() + static_cast<std::ptrdiff_t>(shown),
                   [](const Colour& a, const Colour& b) { return glow_of(a) < glow_of(b); });
  std::vector<std::size_t> order(colours.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<Reading> readings;
  do {
    std::vector<std::string> codes;
    std::optional<Message> names;
    for (const std::size_t look : order) {
      codes.push_back(hex_of(colours[look]));
      const Message name = look < shown ? name_of(colours[look]) : Message(say::colour_not_shown);
      names = !names ? name : Message(order.size() == 2 ? say::off_and_on : say::colour_then_colour, *names, name);
    }
    readings.push_back({order.size() == 2 ? *names : Message(say::states_run, *names), "colours",
                        fmt::format("{}{}", fmt::join(codes, ","), hole)});
  } while (colours.size() <= 3 && std::next_permutation(order.begin(), order.end()));
  return Message(colours.size() <= 3 ? say::image_colours_unclear : say::image_many_colours_unclear, shown)
      .between(std::move(readings));
}

std::optional<int> look_of_holes(const std::vector<const Cell*>& cells, const Rating& board, const Canvas& canvas) {
  const Block& block = board.layout.block;
  const Looks& looks = board.looks;
  std::vector<float> outlined;
  for (int look = 0; look < static_cast<int>(looks.faces.size()); ++look) {
    const Outline outline = typical_outline(cells, block, looks, look);
    outlined.push_back(shared_edges(outline, outline, 0) + shared_edges(outline, outline, 1));
  }
  const int bare = static_cast<int>(std::min_element(outlined.begin(), outlined.end()) - outlined.begin());
  // The page shows between the other cells too, where four of them meet.
  std::vector<float> differences;
  const Lattice& lattice = board.layout.lattice;
  for (int cell = 0; cell < block.cells(); ++cell) {
    const Place place = block.place(cell);
    if (place[0] == block.first[0] || place[1] == block.first[1]) continue;
    const int x =
        std::clamp(static_cast<int>(lattice.origin[0] + place[0] * lattice.pitch[0]), 0, canvas.length(0) - 1);
    const int y =
        std::clamp(static_cast<int>(lattice.origin[1] + place[1] * lattice.pitch[1]), 0, canvas.length(1) - 1);
    const std::uint8_t* pixel = &canvas.rgb()[3 * (y * canvas.length(0) + x)];
    if (looks.of[cell] != bare)
      differences.push_back(
          tint_distance({1.0F * pixel[0], 1.0F * pixel[1], 1.0F * pixel[2]}, tint_of(looks.faces[bare])));
  }
  if (differences.empty() || sampled_median(differences, [](float difference) { return difference; }) > 45)
    return std::nullopt;
  for (int look = 0; look < static_cast<int>(outlined.size()); ++look) {
    if (look != bare && outlined[look] < 3 * outlined[bare] + 0.5) return std::nullopt;
  }
  return bare;
}

std::vector<int> states_of_cells(const std::vector<const Cell*>& cells, const Looks& looks, std::optional<int> holes,
                                 const ScreenshotHints& hints) {
  const std::vector<Colour> colours = colours_of(looks);
  std::vector<int> of_look;
  if (!hints.colours) {
    of_look = states_by_convention(colours, holes, hints);
  } else {
    std::vector<LookColour> wanted = hints.colours->states;
    if (hints.colours->hole) wanted.push_back(*hints.colours->hole);
    const auto distance = [&](const LookColour& listed, const Colour& colour) {
      const bool relative = listed.kind != LookColour::Kind::exact && listed.kind != LookColour::Kind::named;
      if (!relative || colours.size() == 1) return colour_distance(listed.colour, colour);
      const float sign = listed.kind == LookColour::Kind::dark ? 1 : -1;
      const auto shade = [&](const Colour& look) { return sign * (brightness(look) + highest(look)); };
      return colour_distance(colours[nearest(colours, shade)], colour);
    };
    const auto state_of = [&](const Colour& colour) {
      const std::size_t state = nearest(wanted, [&](const LookColour& listed) { return distance(listed, colour); });
      return state < hints.colours->states.size() ? static_cast<int>(state) : hole_state;
    };
    for (std::size_t look = 0; look < colours.size(); ++look)
      of_look.push_back(static_cast<int>(look) == holes ? hole_state : state_of(colours[look]));
    // A preset's colours are only what we expect. Two plainly different looks that come out alike show that they are
    // not.
    for (std::size_t look = 0; look < of_look.size() && hints.colours->expected; ++look) {
      for (std::size_t other = 0; other < look; ++other) {
        const bool both_common = std::min(std::count(looks.of.begin(), looks.of.end(), look),
                                          std::count(looks.of.begin(), looks.of.end(), other)) > 1;
        if (of_look[look] == of_look[other] && both_common && colour_distance(colours[look], colours[other]) > 45) {
          throw Refusal(question_about(looks, hints.states, holes));
        }
      }
      if (of_look[look] != hole_state && distance(wanted[of_look[look]], colours[look]) > 125)
        throw Refusal(question_about(looks, hints.states, holes));
    }
  }
  if (of_look.empty()) throw Refusal(question_about(looks, hints.states, holes));
  std::vector<int> states;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const int state = of_look[looks.of[cell]];
    states.push_back(hints.invert && state != hole_state ? hints.states - 1 - state : state);
  }
  return states;
}

}  // namespace lightsout::io::screenshot

namespace lightsout::io {

std::optional<LookColour> look_colour(std::string_view word) {
  if (word == "dark") return LookColour{LookColour::Kind::dark, {45, 45, 45}};
  if (word == "light") return LookColour{LookColour::Kind::light, {220, 220, 200}};
  for (const auto& [name, colour] : screenshot::named_colours) {
    if (name.english == (word == "gray" ? "grey" : word)) return LookColour{LookColour::Kind::named, colour};
  }
  unsigned code = 0;
  const char* end = word.data() + word.size();
  if (word.size() != 7 || word[0] != '#' || std::from_chars(word.data() + 1, end, code, 16).ptr != end)
    return std::nullopt;
  return LookColour{
      LookColour::Kind::exact,
      {static_cast<float>(code >> 16), static_cast<float>(code >> 8 & 255), static_cast<float>(code & 255)}};
}

}  // namespace lightsout::io
