// Boards as decimal and hexadecimal numbers.
#include <iterator>

#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lightsout::fuzz;
  const Input input(data, size);
  constexpr std::string_view options[] = {R"({"format": "bitmask", "size": 3})",
                                          R"({"format": "bitmask", "size": "3x65"})",
                                          R"({"format": "bitmask", "preset": "cube"})"};
  check_reading(input.text, options[input.choice % std::size(options)]);
  return 0;
}
