// The answer to one puzzle, and its form in JSON.
#pragma once

#include <memory>

#include "app/verify_runner.hpp"
#include "formats/puzzle_options.hpp"
#include "io/source.hpp"

namespace lightsout::io {

// The answers that `verify` is given, in any format.

/// Reads answers in turn: press grids as text, PBM or JSON arrays, sequences, or the JSON results of `solve`.
class AnswerReader {
 public:
  AnswerReader(Source source, const PuzzleOptions& options);
  ~AnswerReader();

  /// check_answer() on the next answer. Throws Error, with the answer's file and line, if there is none or it does not
  /// fit.
  Verdict verify_next(const Record& record);
  /// Throws Error if another answer follows.
  void expect_end();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lightsout::io
