#include "messages/message.hpp"

#include <algorithm>

namespace lightsout {
namespace {

constexpr Wording other_failure{"failure", "{0}", "{0}"};

std::string option_name(std::string_view key, Voice voice) {
  std::string name(key);
  if (voice != Voice::flags) return name;
  std::replace(name.begin(), name.end(), '_', '-');
  return "--" + name;
}

// An option with its value, as it is typed in a shell or in a call.
std::string typed_option(const Reading& reading, Voice voice) {
  const std::string name = option_name(reading.option, voice);
  if (voice != Voice::flags) return name + "='" + reading.value + "'";
  const bool needs_quotes = reading.value.find_first_of(" #*?;|&$<>()[]{}!~\\\"`") != std::string::npos;
  return name + (needs_quotes ? " '" + reading.value + "'" : " " + reading.value);
}

std::string advice_for(const Reading& reading, Voice voice) {
  constexpr std::size_t longest_shown = 160;
  const std::string meaning = reading.meaning.text(voice);
  std::string advice = "; if " + meaning + ", ";
  if (reading.text.empty() && !reading.option.empty()) return advice + "give " + typed_option(reading, voice);
  advice += reading.text.empty() || reading.text.size() > longest_shown ? "write it so" : "write " + reading.text;
  return reading.option.empty() ? advice : advice + " and give " + typed_option(reading, voice);
}

}  // namespace

std::string Message::text(Voice voice) const {
  std::string out;
  fill(out, voice == Voice::chinese && !wording_->chinese.empty() ? wording_->chinese : wording_->english, voice);
  if (voice != Voice::flags && voice != Voice::keywords) return out;
  fill(out, wording_->advice, voice);
  for (const Reading& reading : readings()) out += advice_for(reading, voice);
  return out;
}

Message Message::between(std::vector<Reading> readings) const {
  Message doubt = *this;
  doubt.readings_ = std::make_shared<const std::vector<Reading>>(std::move(readings));
  return doubt;
}

std::span<const Reading> Message::readings() const { return readings_ ? *readings_ : std::span<const Reading>(); }

void Message::fill(std::string& out, std::string_view form, Voice voice) const {
  for (std::size_t at = 0; at < form.size(); ++at) {
    const char next = at + 1 < form.size() ? form[at + 1] : ' ';
    if (form[at] != '{' || (next != '@' && (next < '0' || next > '9'))) {
      out += form[at];  // other braces are text, as in an example of JSON
      continue;
    }
    const std::size_t end = std::min(form.find('}', at), form.size());
    const std::string_view rest = form.substr(at + 2, end - at - 2);
    at = end;
    if (next == '@') {
      const bool by_argument = rest.size() == 1;
      out += option_name(by_argument ? arguments_.at(static_cast<std::size_t>(rest[0] - '0')).text : rest, voice);
      continue;
    }
    const Argument& argument = arguments_.at(static_cast<std::size_t>(next - '0'));
    const std::string value = argument.inner ? argument.inner->text(voice) : argument.text;
    const std::size_t bar = rest.find('|');
    if (bar == std::string_view::npos) {
      out += value;
    } else {
      out += value == "1" ? rest.substr(1, bar - 1) : rest.substr(bar + 1);
    }
  }
}

const Message& Message::cause() const {
  if (!wording_->code.empty()) return *this;
  for (const Argument& argument : arguments_) {
    if (argument.inner && !argument.inner->code().empty()) return argument.inner->cause();
  }
  return *this;
}

Message message_of(const std::exception& error) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  return refusal != nullptr ? refusal->message() : Message(other_failure, error.what());
}

}  // namespace lightsout
