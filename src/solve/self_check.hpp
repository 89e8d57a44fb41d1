#pragma once

#include <stdexcept>

namespace lightsout {

/// An answer that fails the checker is a defect in the solver, and must never reach a user as an answer.
inline void self_check(bool passed) {
  if (!passed)
    throw std::logic_error("an answer failed its own check; this is a defect in lightsout, please report it");
}

}  // namespace lightsout
