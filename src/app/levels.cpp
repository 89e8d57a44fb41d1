#include "app/levels.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "formats/given_value.hpp"
#include "formats/json/json_writer.hpp"
#include "io/words.hpp"
#include "levels/identity.hpp"
#include "messages/levels.hpp"

namespace lightsout::io {
namespace {

// Each in the order of its enumeration.
constexpr std::array<std::string_view, 7> fault_names{"unsolvable", "par-too-high", "par-too-low", "already-solved",
                                                      "duplicate",  "not-unique",   "mirrored"};
constexpr std::array<std::string_view, 4> symmetry_names{"none", "mirror", "turn", "full"};

std::vector<Fault> read_faults(const Flags& flags, std::string_view option, Fault first) {
  const auto skipped = static_cast<std::size_t>(first);
  std::vector<Fault> faults;
  for (const std::string& name : flags.values(option)) {
    const auto place = GivenValue(option, name).choose<std::size_t>(std::span(fault_names).subspan(skipped));
    faults.push_back(static_cast<Fault>(skipped + place));
  }
  return faults;
}

}  // namespace

std::string_view name_of(Fault fault) { return fault_names[static_cast<std::size_t>(fault)]; }

std::vector<Fault> read_allowed_faults(const Flags& flags) { return read_faults(flags, "allow", Fault::unsolvable); }
std::vector<Fault> read_forbidden_faults(const Flags& flags) { return read_faults(flags, "forbid", Fault::not_unique); }

AnalysisRequest read_analysis_request(const Flags& flags) {
  return {.quiet_patterns = flags.has("quiet-patterns"),
          .distribution = flags.has("distribution"),
          .worst_case = flags.has("worst-case")};
}

LevelRequest read_level_request(const Flags& flags, std::uint64_t& last_par) {
  const std::optional<std::uint64_t> seed = flags.number("seed");
  LevelRequest request{.number = flags.number("number", 1).value_or(1),
                       .seed = seed ? *seed : std::random_device()(),
                       .unique = flags.has("unique"),
                       .unmirrored = !read_faults(flags, "forbid", Fault::mirrored).empty()};
  if (const auto text = flags.value("symmetry"))
    request.symmetry = GivenValue("symmetry", *text).choose<Symmetry>(symmetry_names);
  if (const auto text = flags.value("par")) {
    const std::string_view range = *text;
    const std::size_t dots = range.find("..");
    request.par = whole_number(trimmed(range.substr(0, dots)));
    const auto last = dots == range.npos ? request.par : whole_number(trimmed(range.substr(dots + 2)));
    if (!request.par || !last || last < request.par) GivenValue("par", *text).reject(say::takes_par);
    last_par = *last;
  }
  return request;
}

void write_audit_json(Sink& sink, const Record& record, const Audit& audit, Voice voice) {
  JsonObject object(sink);
  write_common_keys(object, record, voice);
  object.text("status", name_of(audit.status));
  if (audit.status == Status::optimal || audit.status == Status::feasible) object.number("count", audit.count);
  if (audit.cost) object.number("cost", *audit.cost);
  if (!audit.fewest_solutions.empty()) object.text("fewest_solutions", audit.fewest_solutions);
  if (audit.stopped_by) object.text("stopped_by", name_of(*audit.stopped_by));
  if (audit.status == Status::feasible) object.number("lower_bound", audit.lower_bound);
  if (record.par) object.number("par", *record.par);
  object.key("faults") << '[';
  for (const Fault& fault : audit.faults)
    sink << (&fault == audit.faults.data() ? "\"" : ",\"") << name_of(fault) << '"';
  sink << ']';
  if (audit.duplicate_of) object.number("duplicate_of", *audit.duplicate_of);
  if (!audit.repair.empty()) {
    object.grid("repair", audit.repair, record.flat, record.puzzle.rules.holes);
    object.boolean("repair_optimal", audit.repair_optimal);
  }
  object.close();
}

void write_analysis_json(Sink& sink, const Record& record, const Analysis& analysis, Voice voice) {
  JsonObject object(sink);
  write_common_keys(object, record, voice);
  if (!analysis.complete) object.text("status", name_of(Status::unknown));
  object.number("lights", analysis.lights);
  object.number("buttons", analysis.buttons);
  if (analysis.nullity) object.number("nullity", *analysis.nullity);
  if (!analysis.solvable_one_in.empty()) object.text("solvable_one_in", analysis.solvable_one_in);
  if (analysis.quiet_patterns) object.grids("quiet_patterns", *analysis.quiet_patterns, flat_presses(record));
  if (!analysis.distribution.empty()) {
    object.texts("distribution", analysis.distribution);
    object.number("worst_case", analysis.distribution.size() - 1);
  }
  if (const auto& worst = analysis.worst_case) {
    if (worst->least == worst->most && analysis.distribution.empty()) object.number("worst_case", worst->most);
    object.key("worst_case_bounds") << '[' << worst->least << ',' << worst->most << ']';
    object.grid("hardest", worst->hardest, record.flat, record.puzzle.rules.holes);
  }
  object.close();
}

CheckRunner::CheckRunner(const Request& request)
    : options_(request.limits()),
      allowed_(read_allowed_faults(request.flags())),
      auditor_(read_forbidden_faults(request.flags())) {}

const Audit& CheckRunner::run(const Record& level) {
  return auditor_.check(level.puzzle, level.par, level.index, options_);
}

Outcome CheckRunner::outcome(const Audit& audit) const {
  for (const Fault fault : audit.faults) {
    if (std::find(allowed_.begin(), allowed_.end(), fault) == allowed_.end()) return Outcome::no;
  }
  return audit.status == Status::feasible || audit.status == Status::unknown || audit.stopped_by ? Outcome::unproven
                                                                                                 : Outcome::done;
}

AnalyzeRunner::AnalyzeRunner(const Request& request)
    : options_(request.limits()),
      wanted_(read_analysis_request(request.flags())),
      seen_(std::tuple_size_v<Digest::Value>),
      room_(request.memory() / 2) {}

std::optional<Analysis> AnalyzeRunner::run(const Record& record) {
  const auto& [rules, board, goal] = record.puzzle;
  const Digest::Value digest = digest_of(rules, goal).value();
  if (seen_.find(digest)) return std::nullopt;
  if (seen_.held_bytes() + seen_.bytes_to_grow() <= room_) seen_.insert(digest);
  return analyze(rules, goal, wanted_, options_);
}

GenerateRunner::GenerateRunner(const Request& request)
    : options_(request.limits()),
      wanted_(read_level_request(request.flags(), last_par_)),
      seed_given_(request.flags().value("seed").has_value()) {}

std::optional<std::uint64_t> GenerateRunner::drawn_seed() const {
  return seed_given_ ? std::nullopt : std::optional(wanted_.seed);
}

GenerationEnd GenerateRunner::run(const Record& model, const std::function<void(Record&)>& take) {
  Record made = model;
  made.name.clear();
  made.found_at.reset();
  const auto pass_on = [&](const Level& level) {
    made.puzzle.board = level.board;
    made.par = level.par;
    take(made);
  };
  for (LevelRequest request = wanted_;; ++*request.par) {
    GenerationEnd end = generate_levels(model.puzzle.rules, model.puzzle.goal, request, pass_on, options_);
    if (end.reason || request.par.value_or(last_par_) == last_par_) return end;
  }
}

Outcome GenerateRunner::outcome(const GenerationEnd& generation) const {
  using Ending = Generation::Ending;
  if (generation.ending == Ending::done) return Outcome::done;
  const bool stopped =
      generation.ending == Ending::cancelled || (generation.ending == Ending::timed_out && !wanted_.par);
  return stopped ? Outcome::unproven : Outcome::no;
}

}  // namespace lightsout::io
