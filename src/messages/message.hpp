// What users are told, as a code with arguments, so that each front can word it for itself.
//
// The other headers of this folder are the catalogue, one for each part of the product. An entry looks like this:
//
//   inline constexpr Wording short_row{"short_row", "the row has {0} {0?cell|cells}, but needs {1}",
//                                      "这一行有 {0} 格，但需要 {1} 格", "; give {@size} if the lines are not the
//                                      rows"};
//
//   {0}             the first argument
//   {0?cell|cells}  the first word if that argument is 1, else the second
//   {@size}         an option, by its key. Only advice names options, since a C++ caller and the page have none.
//   {@0}            the option whose key is the first argument
//
// and is thrown like this: throw Refusal(say::short_row, 4, 5);
#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lightsout/error.hpp"

namespace lightsout {

struct Wording {
  /// Stable, since JSON errors carry it. Empty for a phrase, or for a frame such as "line {0}: {1}", which takes the
  /// code of the message inside it.
  std::string_view code;
  std::string_view english;
  /// Empty where only the program can show the message, since the program speaks English.
  std::string_view chinese{};
  /// Follows the English where the user has options to give.
  std::string_view advice{};
};

enum class Voice {
  plain,     ///< English with no advice: Error::what() and the page
  flags,     ///< English with advice about --max-memory: the program, and the libraries that share its messages
  keywords,  ///< English with advice about max_memory
  chinese,
};

struct Reading;

class Message {
 public:
  /// A user's text, a number, or words that need translating themselves. Text is never read as a template.
  struct Argument {
    Argument(std::string value) : text(std::move(value)) {}
    Argument(std::string_view value) : text(value) {}
    Argument(const char* value) : text(value) {}
    Argument(char value) : text(1, value) {}
    template <std::integral Number>
    Argument(Number value) : text(std::to_string(value)) {}
    Argument(Message value) : inner(std::make_shared<const Message>(std::move(value))) {}
    Argument(const Wording& phrase) : Argument(Message(phrase)) {}

    std::string text;
    std::shared_ptr<const Message> inner;
  };

  /// `wording` is an entry of the catalogue, and is not copied.
  template <class... Arguments>
  explicit Message(const Wording& wording, Arguments&&... arguments)
      : wording_(&wording), arguments_{Argument(std::forward<Arguments>(arguments))...} {}

  std::string text(Voice voice = Voice::plain) const;
  /// The message that has the code: this one, or the one inside its frames.
  const Message& cause() const;
  std::string_view code() const { return cause().wording_->code; }
  const std::vector<Argument>& arguments() const { return arguments_; }

  /// This message as the cause of a doubt between these readings. The voices that give advice list them.
  Message between(std::vector<Reading> readings) const;
  std::span<const Reading> readings() const;

 private:
  void fill(std::string& out, std::string_view form, Voice voice) const;

  const Wording* wording_;
  std::vector<Argument> arguments_;
  std::shared_ptr<const std::vector<Reading>> readings_;
};

/// One thing that input in doubt may mean, and what to type so that it can mean nothing else: an option, other text in
/// place of the input, or both.
struct Reading {
  Message meaning;
  std::string option{};
  std::string value{};
  std::string text{};
};

/// The Error that this project throws.
class Refusal : public Error {
 public:
  explicit Refusal(Message message) : Error(message.text()), message_(std::move(message)) {}
  template <class... Arguments>
  explicit Refusal(const Wording& wording, Arguments&&... arguments)
      : Refusal(Message(wording, std::forward<Arguments>(arguments)...)) {}

  const Message& message() const { return message_; }

 private:
  Message message_;
};

/// The message of a Refusal. Any other exception keeps its text, under the code `failure`.
Message message_of(const std::exception& error);

}  // namespace lightsout
