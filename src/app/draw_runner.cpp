#include "app/draw_runner.hpp"

namespace lightsout::io {

Outcome DrawRunner::run(const Record& record, Sheet& sheet) {
  require_drawable(record.puzzle.rules);
  const Result* result = marked_ || !record.par ? &solver_.run(record) : nullptr;
  sheet.add(record, result, marked_);
  return result != nullptr ? solver_.outcome(*result) : Outcome::done;
}

}  // namespace lightsout::io
