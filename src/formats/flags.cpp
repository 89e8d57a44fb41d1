#include "formats/flags.hpp"

#include <algorithm>

#include "formats/given_value.hpp"
#include "io/words.hpp"
#include "messages/rule_input.hpp"

namespace lightsout::io {

namespace {

constexpr std::uint64_t most_threads = 4096;

[[noreturn]] void reject_flag(std::string_view name, const Message::Argument& wanted, std::string_view value) {
  throw Refusal(say::value_not_taken, label_of(name, true), wanted, quote(value));
}

double read_seconds(std::string_view value) {
  std::string_view rest = trimmed(value);
  const std::optional<double> seconds = take_decimal(rest);
  if (!seconds || !(rest.empty() || rest == "s")) reject_flag("time-limit", say::takes_seconds, value);
  constexpr double thirty_years = 1e9;  // more could overflow a clock
  return std::min(*seconds, thirty_years);
}

std::uint64_t read_bytes(std::string_view value) {
  std::string_view rest = trimmed(value);
  double bytes = take_decimal(rest).value_or(0);
  rest = trimmed(rest);
  const auto take = [&](char letter) {
    const bool found = !rest.empty() && lower_case(rest[0]) == static_cast<char32_t>(letter);
    if (found) rest.remove_prefix(1);
    return found;
  };
  double unit = 1;
  for (const char prefix : {'k', 'm', 'g', 't'}) {
    unit *= 1024;
    if (!take(prefix)) continue;
    bytes *= unit;
    take('i');
    break;
  }
  take('b');
  if (bytes < 1 || !rest.empty()) reject_flag("max-memory", say::takes_bytes, value);
  return static_cast<std::uint64_t>(std::min(bytes, 0x1p62));
}

}  // namespace

std::vector<std::string> Flags::values(std::string_view name) const {
  std::vector<std::string> found;
  for (const GivenValue& value : given_) {
    if (value.key() == name) found.push_back(value.text());
  }
  if (!found.empty()) read_.emplace_back(name);
  return found;
}

std::vector<std::string> Flags::names() const {
  std::vector<std::string> found;
  found.reserve(given_.size());
  for (const auto& given : given_) found.push_back(given.key());
  return found;
}

std::vector<std::string> Flags::unread() const {
  std::vector<std::string> found = names();
  std::erase_if(found, [&](const std::string& name) { return std::count(read_.begin(), read_.end(), name) != 0; });
  return found;
}

const GivenValue* Flags::given(std::string_view name) const {
  const GivenValue* first = nullptr;
  for (const GivenValue& value : given_) {
    if (value.key() != name) continue;
    if (first != nullptr && (value.text() != first->text() || value.is_array())) {
      throw Refusal(say::option_given_twice, value.label(), quote(first->text()), quote(value.text()));
    }
    first = &value;
  }
  if (first != nullptr) read_.emplace_back(name);
  return first;
}

std::optional<std::string> Flags::value(std::string_view name) const {
  const GivenValue* found = given(name);
  return found != nullptr ? std::optional(found->text()) : std::nullopt;
}

bool Flags::has(std::string_view name) const {
  const std::string given = value(name).value_or("false");
  if (given != switched_on && given != "false") reject_flag(name, say::takes_switch, given);
  return given == switched_on;
}

std::optional<std::uint64_t> Flags::number(std::string_view name, std::uint64_t least, std::uint64_t most) const {
  const std::optional<std::string> given = value(name);
  if (!given) return std::nullopt;
  const std::optional<std::uint64_t> found = whole_number(trimmed(*given));
  if (!found || *found < least || *found > most) {
    reject_flag(name, Message(say::takes_range, least, most), *given);
  }
  return found;
}

Options read_solver_options(const Flags& flags, unsigned default_threads) {
  Options options;
  if (const auto seconds = flags.value("time-limit")) options.time_limit = read_seconds(*seconds);
  if (const auto bytes = flags.value("max-memory")) options.max_memory = read_bytes(*bytes);
  options.threads = static_cast<unsigned>(flags.number("threads", 0, most_threads).value_or(default_threads));
  options.any = flags.has("any");
  return options;
}

}  // namespace lightsout::io
