// The options that describe a puzzle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "formats/flags.hpp"
#include "formats/record.hpp"
#include "formats/rule_keys.hpp"
#include "screenshot/screenshot.hpp"

namespace lightsout::io {

/// The last two are only ever told from the content.
enum class Format { text, json, flip, bitmask, pbm, graph6, literal, screenshot };

struct PuzzleOptions {
  std::optional<GivenValue> board{};
  /// For `N..M`, the first size.
  std::optional<Size> size{};
  /// For `N..M`, M.
  std::optional<std::size_t> last_side{};
  /// As it was typed, since it may be one of a puzzle's symbols.
  std::optional<std::string> fill{};
  std::optional<GivenValue> lit{};
  RuleKeys rules{};
  /// Those of --on, --off and --hole.
  NamedSymbols symbols{};
  std::optional<int> number_from{};
  std::optional<Format> format{};
  /// What reading may take, as Options::max_memory.
  std::uint64_t max_memory = 0;
  std::optional<PixelBox> crop{};
  std::optional<Corners> corners{};
  std::optional<LookColours> colours{};
  bool invert = false;
  /// Without one, a PNG or a JPEG is refused.
  ImageDecoder decode_image = nullptr;
  /// For a command that needs only rules: a graph may come without lights, and they are then off.
  bool lights_optional = false;

  /// The puzzle whose rules and goal every board has.
  std::shared_ptr<const Record> model{};

  /// These options, for reading that puzzle: those that concern the rules, and none that concern the boards.
  PuzzleOptions for_model() const;
  /// From now on, input holds boards alone.
  void take_model(Record read);

  /// Whether the options alone say how large a board is.
  bool give_size() const { return size || rules.preset || rules.buttons || rules.steps; }
  /// Whether they say which lights are on, for a size or a graph.
  bool gives_lights() const { return fill || lit; }
  /// For input that brings its own lights: throws Refusal if they do.
  void refuse_given_lights() const;
  /// Whether the options hold the boards, so that no file is read.
  bool give_boards() const { return board || (gives_lights() && give_size() && format != Format::graph6); }
};

/// Throws Refusal for a bad value, or for options that exclude each other.
PuzzleOptions read_puzzle_options(const Flags& flags);

}  // namespace lightsout::io
