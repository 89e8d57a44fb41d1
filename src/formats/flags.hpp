// Options as names and values. The command line and a JSON options object both become Flags, so they mean the same.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/given_value.hpp"
#include "lightsout/solver.hpp"

namespace lightsout::io {

/// Names are spelt as on the command line, without the dashes in front: `time-limit`.
class Flags {
 public:
  /// The value of a switch that is on.
  static constexpr std::string_view switched_on = "true";

  void add(GivenValue value) { given_.push_back(std::move(value)); }
  void add(std::string_view name, std::string text) { add({name, std::move(text)}); }

  /// Null if the option was not given. Throws Error if it was given twice with different values.
  const GivenValue* given(std::string_view name) const;
  /// The same as text.
  std::optional<std::string> value(std::string_view name) const;
  /// Every value of an option that may be repeated.
  std::vector<std::string> values(std::string_view name) const;
  /// Whether a switch is on. Throws Error for a value that is neither true nor false.
  bool has(std::string_view name) const;
  /// Throws Error unless the value is a whole number from `least` to `most`.
  std::optional<std::uint64_t> number(std::string_view name, std::uint64_t least = 0,
                                      std::uint64_t most = UINT64_MAX) const;

  /// As they were given, in order.
  std::vector<std::string> names() const;
  /// Those that were given, but that nobody has asked for.
  std::vector<std::string> unread() const;

 private:
  std::vector<GivenValue> given_;
  mutable std::vector<std::string> read_;
};

/// Reads --time-limit, --threads, --max-memory and --any. Throws Error.
Options read_solver_options(const Flags& flags, unsigned default_threads);

}  // namespace lightsout::io
