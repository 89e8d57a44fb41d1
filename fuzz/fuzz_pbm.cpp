// Plain and raw portable bitmaps.
#include <iterator>

#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lightsout::fuzz;
  const Input input(data, size);
  constexpr std::string_view options[] = {R"({"format": "pbm"})", R"({"format": "pbm", "states": 3, "wrap": "both"})"};
  check_reading(input.text, options[input.choice % std::size(options)]);
  return 0;
}
