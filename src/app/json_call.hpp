// A command as a library call that returns JSON text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/request.hpp"
#include "messages/message.hpp"
#include "screenshot/screenshot.hpp"

namespace lightsout::io {

struct Call {
  /// Any but judge and draw.
  Verb verb = Verb::solve;
  std::string_view input{};
  /// Either, in place of `input`.
  std::optional<Pixels> pixels{};
  std::optional<Grid> board{};
  /// That board is a list of lights.
  bool flat = false;
  /// For verify.
  std::string_view answer{};
  std::string_view options{};

  /// Of errors and warnings.
  Voice voice = Voice::flags;
  /// Where the answer is an array, a faulty puzzle becomes an element with the status `error`, and fails no other.
  bool keep_going = false;
  Front front{};
};

/// Throws Error for bad input.
std::string json_answer(const Call& call);

}  // namespace lightsout::io
