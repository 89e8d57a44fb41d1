// The level commands, for every front: their options, and the loops over their puzzles.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algebra/key_set.hpp"
#include "app/request.hpp"
#include "formats/flags.hpp"
#include "formats/record.hpp"
#include "io/sink.hpp"
#include "levels/generate.hpp"
#include "lightsout/levels.hpp"

namespace lightsout::io {

// The options and the JSON of `check`, `analyze` and `generate`. The caller ends each line.

std::string_view name_of(Fault fault);

/// These throw Error for a bad value.
std::vector<Fault> read_allowed_faults(const Flags& flags);
std::vector<Fault> read_forbidden_faults(const Flags& flags);
AnalysisRequest read_analysis_request(const Flags& flags);
/// Draws a seed where none is given, small enough for any JSON reader. Of a range of pars, the request has the first.
LevelRequest read_level_request(const Flags& flags, std::uint64_t& last_par);

/// `record` is the level, with its par.
void write_audit_json(Sink& sink, const Record& record, const Audit& audit, Voice voice = Voice::flags);
/// `record` is the puzzle whose rules were analyzed. An analysis that was stopped has the status `unknown`.
void write_analysis_json(Sink& sink, const Record& record, const Analysis& analysis, Voice voice = Voice::flags);

// The commands `check`, `analyze` and `generate`, for every front. The constructors throw Error for a bad option.

class CheckRunner {
 public:
  explicit CheckRunner(const Request& request);

  const std::vector<Fault>& allowed() const { return allowed_; }
  /// Valid until the next call.
  const Audit& run(const Record& level);
  Outcome outcome(const Audit& audit) const;

 private:
  const Options& options_;
  std::vector<Fault> allowed_;
  Auditor auditor_;
};

class AnalyzeRunner {
 public:
  explicit AnalyzeRunner(const Request& request);

  const AnalysisRequest& wanted() const { return wanted_; }
  /// Nothing for rules that have come before. It remembers as many sets of rules as fit half of the memory limit.
  std::optional<Analysis> run(const Record& record);

 private:
  const Options& options_;
  AnalysisRequest wanted_;
  KeySet seen_;
  std::uint64_t room_;
};

class GenerateRunner {
 public:
  explicit GenerateRunner(const Request& request);

  /// For a front with no place for a par: `any`.
  Options& options() { return options_; }
  /// Where the user gave no seed, the one that was drawn. A front must pass it on.
  std::optional<std::uint64_t> drawn_seed() const;

  /// Passes each new level under the rules and the goal of `model` to `take`, for each par in turn.
  GenerationEnd run(const Record& model, const std::function<void(Record&)>& take);
  Outcome outcome(const GenerationEnd& generation) const;

 private:
  Options options_;
  std::uint64_t last_par_ = 0;
  LevelRequest wanted_;
  bool seed_given_;
};

}  // namespace lightsout::io
