// What must hold for any input. A breach aborts, which libFuzzer reports with the input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lightsout::fuzz {

/// The first byte of a fuzzer's input picks one of its settings, and the rest is the file.
struct Input {
  Input(const std::uint8_t* data, std::size_t size)
      : choice(size == 0 ? 0 : data[0]),
        text(size == 0 ? "" : std::string_view(reinterpret_cast<const char*>(data) + 1, size - 1)) {}

  std::size_t choice;
  std::string_view text;
};

/// Reads `text` under a JSON object of options. Each message must be safe to print, and each puzzle must come back
/// the same from the JSON and the text that we write for it.
void check_reading(std::string_view text, std::string_view options);

/// Verifies `text` as the answer to a puzzle.
void check_answer(std::string_view text, std::string_view puzzle);

void check_message(std::string_view message);

}  // namespace lightsout::fuzz
