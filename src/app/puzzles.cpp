#include "app/puzzles.hpp"

#include <new>

#include "messages/running.hpp"
#include "messages/usage.hpp"

namespace lightsout::io {

Puzzles::Puzzles(const Request& request, const std::optional<Message::Argument>& given) {
  refuse_unread(request.flags());
  from_input_ = request.reads_input(given);
}

void Puzzles::for_each(const Step& work, const Step& failed) {
  for (Record record; next(record);) {
    if (several_ && !record.failed()) {
      if (Record second; next(second)) throw Refusal(second.failure.value_or(*several_));
    }
    try {
      if (!record.failed()) work(record);
    } catch (const Error& error) {
      record.fail(message_of(error));
    } catch (const std::bad_alloc&) {
      record.fail(Message(say::memory_exhausted));
    }
    if (record.failed()) failed(record);
    if (several_ || first_only_) return;
  }
}

void throw_failure(const Record& record) { throw Refusal(*record.failure); }

PuzzlesInMemory::PuzzlesInMemory(const Request& request, std::string_view text)
    : Puzzles(request, text.empty() ? std::nullopt : std::optional<Message::Argument>(say::the_other_puzzle)),
      reader_(from_input() ? Reader(Source::from_text(text), request.puzzle_options())
                           : Reader(request.puzzle_options())) {}

PuzzlesInMemory::PuzzlesInMemory(const Request& request, const Pixels& pixels)
    : Puzzles(request, Message::Argument(say::the_other_puzzle)), reader_(pixels, request.puzzle_options()) {}

PuzzlesInMemory::PuzzlesInMemory(const Request& request, Grid board, bool flat)
    : Puzzles(request, Message::Argument(say::the_other_puzzle)),
      reader_(std::move(board), flat, request.puzzle_options()) {}

}  // namespace lightsout::io
