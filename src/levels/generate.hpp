// generate(), with its reason as a message that a front can word for itself.
#pragma once

#include "lightsout/levels.hpp"
#include "messages/message.hpp"

namespace lightsout {

struct GenerationEnd {
  Generation::Ending ending = Generation::Ending::done;
  std::optional<Message> reason{};
};

GenerationEnd generate_levels(const Rules& rules, const Goal& goal, const LevelRequest& request,
                              const std::function<void(const Level&)>& take, const Options& options);

}  // namespace lightsout
