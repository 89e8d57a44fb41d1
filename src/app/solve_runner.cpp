#include "app/solve_runner.hpp"

#include "app/working.hpp"
#include "io/words.hpp"
#include "messages/rules.hpp"
#include "messages/usage.hpp"

namespace lightsout::io {

SolveRunner::SolveRunner(const Request& request, Solvers& solvers)
    : solvers_(solvers),
      memory_(request.memory()),
      options_(request.limits()),
      explain_(request.flags().has("explain")) {
  const Flags& flags = request.flags();
  const std::optional<std::string> list = flags.value("list");
  const std::optional<std::uint64_t> number = flags.number("number");
  if (list && list != "fewest" && list != "all") throw Refusal(say::list_takes, quote(*list));
  if (list && options_.any) throw Refusal(say::list_and_any);
  if (number && !list) throw Refusal(say::number_needs_list);
  options_.closest = flags.has("closest");
  if (options_.closest && (explain_ || list || options_.any))
    throw Refusal(say::closest_excludes, explain_ ? "explain" : list ? "list" : "any");
  options_.list = !list ? List::none : list == "all" ? List::all : List::fewest;
  options_.list_limit = number.value_or(options_.list_limit);
}

const std::shared_ptr<Solver>& SolveRunner::solver_for(const Record& record) {
  if (!record.model) return solvers_.share(record.puzzle.rules, memory_);
  if (record.model != model_) {
    of_model_ = std::make_shared<Solver>(record.puzzle.rules);
    model_ = record.model;
  }
  return of_model_;
}

const Result& SolveRunner::run(const Record& record, ProofHost* host) {
  if (explain_) working_ = working_for(record.puzzle);
  HostedSolver::solve(*solver_for(record), record.puzzle.board, record.puzzle.goal, options_, host, result_);
  return result_;
}

Outcome SolveRunner::outcome(const Result& result) const {
  if (result.status == Status::unsolvable) return Outcome::no;
  if (options_.list != List::none && result.fewest_solutions.empty()) return Outcome::unproven;
  const bool enough = result.status == Status::optimal || (result.status == Status::feasible && options_.any);
  return enough ? Outcome::done : Outcome::unproven;
}

}  // namespace lightsout::io
