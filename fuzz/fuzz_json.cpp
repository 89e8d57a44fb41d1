// JSON as puzzles, as options (and so the spelling of every option) and as answers.
#include <iterator>

#include "checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lightsout::fuzz;
  const Input input(data, size);
  constexpr std::string_view options[] = {R"({"format": "json"})", R"({"format": "json", "size": 3, "goal": "on"})"};
  if (input.choice % 4 < std::size(options)) {
    check_reading(input.text, options[input.choice % 4]);
  } else if (input.choice % 4 == 2) {
    check_reading("110\n001\n011\n", input.text);
  } else {
    check_answer(input.text, R"({"lights": [1, 2, 0], "buttons": [[0, 1], [1, 2]], "states": 4})");
    check_answer(input.text, R"({"board": ["100", "000"], "goal": "uniform"})");
  }
  return 0;
}
