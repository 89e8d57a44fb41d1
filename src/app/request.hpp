// One command with its options, read and checked in the same way for the program and for every library.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

#include "app/option_table.hpp"
#include "formats/flags.hpp"
#include "formats/puzzle_options.hpp"
#include "io/source.hpp"
#include "lightsout/options.hpp"
#include "messages/message.hpp"

namespace lightsout::io {

/// How a puzzle or a run ended, in rising order of precedence. The program's exit statuses are 0, 3, 1 and 2.
enum class Outcome { done, unproven, no, error };

/// What a front brings to a request, besides its user's options. The defaults suit a library.
struct Front {
  /// Only the program takes the options that concern files, and by default uses all cores.
  bool is_program = false;
  const std::atomic<bool>* cancel = nullptr;
  std::function<void(const Progress&)> progress{};
  /// Lowers a larger memory limit to this.
  std::uint64_t most_memory = UINT64_MAX;
  decltype(PuzzleOptions::decode_image) decode_image{};
};

class Request {
 public:
  /// Throws Error for an option that the command does not take, or a bad value.
  Request(Verb verb, Flags flags, Front front = {});

  Verb verb() const { return verb_; }
  const Flags& flags() const { return flags_; }
  const PuzzleOptions& puzzle_options() const { return puzzle_options_; }
  /// Makes the first puzzle of `source` the model of all boards. Without a source, the options alone describe it.
  /// Throws Error.
  void read_model(std::optional<Source> source);
  /// The three limits, with the front's cancel and progress.
  const Options& limits() const { return limits_; }
  /// The memory limit in bytes, with the default worked out.
  std::uint64_t memory() const;
  /// Throws Error, naming `what`, unless so many bytes fit that limit.
  void require_memory(double bytes, const Wording& what) const;

  /// Whether the puzzles come from input, and not from the options alone. `given` is what a message calls the input
  /// that the user gave, if any. Throws Error if there is one and the options give the boards too.
  bool reads_input(const std::optional<Message::Argument>& given) const;

 private:
  Verb verb_;
  Flags flags_;
  PuzzleOptions puzzle_options_;
  Options limits_;
};

/// Reads an object whose keys are the options' names with `_` for `-`. Blank text and `null` hold no options. An array
/// repeats its option, unless that takes one. Throws Error.
Flags flags_from_json(Verb verb, std::string_view text);

/// Throws Error for an option that was given but that no code has asked for, so that none is ever passed over. Call it
/// once the command has read its options, and before any work.
void refuse_unread(const Flags& flags);

}  // namespace lightsout::io
