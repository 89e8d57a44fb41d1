// Flip's game IDs and save files.
#include <iterator>

#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lightsout::fuzz;
  const Input input(data, size);
  constexpr std::string_view options[] = {R"({"format": "flip"})", R"({"goal": "on"})"};
  check_reading(input.text, options[input.choice % std::size(options)]);
  return 0;
}
