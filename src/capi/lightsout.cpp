// The boundary to C: no exception crosses it, and every result is memory that lightsout_free() can take.
#include "lightsout/lightsout.h"

#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>

#include "capi/call.hpp"
#include "formats/json/json_writer.hpp"
#include "messages/running.hpp"

namespace lightsout::capi {
namespace {

// The result when not even a message can be allocated. lightsout_free() knows it by its address.
constexpr char last_resort[] = R"({"status": "error", "error": "out of memory", "code": "memory_exhausted"})";

char* hand_over(const std::string& json) {
  void* copy = std::malloc(json.size() + 1);
  if (copy == nullptr) throw std::bad_alloc();
  return static_cast<char*>(std::memcpy(copy, json.c_str(), json.size() + 1));
}

char* answer_or_error(const Call& call) {
  io::Sink error;
  try {
    return hand_over(json_answer(call));
  } catch (const std::bad_alloc&) {
    io::write_error_json(error, Message(say::memory_exhausted), call.voice);
  } catch (const std::exception& failure) {
    io::write_error_json(error, message_of(failure), call.voice);
  }
  return hand_over(error.take());
}

std::string_view view(const char* text) { return text == nullptr ? std::string_view() : text; }

char* answer_text(io::Verb verb, const char* input, const char* options) {
  return answer({.verb = verb, .input = view(input), .options = view(options)});
}

}  // namespace

char* answer(const Call& call) noexcept {
  try {
    return answer_or_error(call);
  } catch (...) {
    return const_cast<char*>(last_resort);
  }
}

}  // namespace lightsout::capi

namespace capi = lightsout::capi;
using lightsout::io::Verb;

extern "C" {

char* lightsout_parse_json(const char* text, const char* options) {
  return capi::answer_text(Verb::parse, text, options);
}

char* lightsout_parse_pixels(const unsigned char* rgba, size_t width, size_t height, const char* options) {
  // Past the limit, the reader refuses by the size alone and never looks at the bytes.
  const bool readable = rgba != nullptr && width <= lightsout::io::max_screenshot_pixels / (height == 0 ? 1 : height);
  const lightsout::io::Pixels pixels{width, height, {rgba, readable ? 4 * width * height : 0}};
  return capi::answer({.verb = Verb::parse,
                       .pixels = rgba != nullptr ? pixels : lightsout::io::Pixels{},
                       .options = capi::view(options)});
}

char* lightsout_solve_json(const char* puzzle, const char* options) {
  return capi::answer_text(Verb::solve, puzzle, options);
}

char* lightsout_verify_json(const char* puzzle, const char* answer, const char* options) {
  return capi::answer({.verb = Verb::verify,
                       .input = capi::view(puzzle),
                       .answer = capi::view(answer),
                       .options = capi::view(options)});
}

char* lightsout_check_json(const char* levels, const char* options) {
  return capi::answer_text(Verb::check, levels, options);
}

char* lightsout_analyze_json(const char* puzzle, const char* options) {
  return capi::answer_text(Verb::analyze, puzzle, options);
}

char* lightsout_generate_json(const char* options) { return capi::answer_text(Verb::generate, nullptr, options); }

void lightsout_free(char* result) {
  if (result != capi::last_resort) std::free(result);
}
}
