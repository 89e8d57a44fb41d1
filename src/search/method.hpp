// What a method of search is to the chooser. To add one, implement Method in a folder of its own, and add its maker to
// the list in choose.cpp.
#pragma once

#include <cmath>
#include <memory>

#include "runtime/random.hpp"
#include "search/collector.hpp"

namespace lightsout {

/// One search: a normalised coset that does not split, and where its solutions and bounds go.
struct Job {
  const Coset& coset;
  Collector& best;
  const Task& task;
  Watch& watch;
};

/// Working out an estimate can take longer than another method's whole run. So the chooser asks for estimates in
/// rounds, and goes on to the next round only while no method looks cheap.
enum class Round {
  glance,    ///< for what takes a pass over the coset
  trial,     ///< for a method that shows its speed only by starting
  planning,  ///< for a few milliseconds of planning
  thorough,  ///< before a long search
  forced,    ///< for tests: the method is to run, whatever it costs
};

/// All times are estimates in nanoseconds. Any call may throw Stopped, and plan() and run() may throw OutOfRoom.
class Method {
 public:
  virtual ~Method() = default;

  /// A chance to work out estimate(), where that is worth it beside the `cheapest` estimate so far.
  virtual void plan(Round /*round*/, double /*cheapest*/) {}
  /// The least that its planning takes, if that is more than a glance. No trial of another method takes longer.
  virtual double planning_cost() const { return INFINITY; }
  /// The time to settle the search; infinite if that is unknown or out of reach. It need not count past `enough`.
  virtual double estimate(double enough) = 0;
  /// Settles the search, or makes one step if it works in steps.
  virtual void run() = 0;

  /// For a method that works in steps, each of which raises the lower bound: the time of the next.
  virtual std::optional<double> step_cost() { return std::nullopt; }
  /// Whether it comes across good solutions early in its run, so that none need be sought before it.
  virtual bool finds_good_solutions() const { return false; }
  /// Seeks a good solution in its own way before a long run, in about this time. False if it has no such way.
  virtual bool sample(double /*budget*/) { return false; }
};

/// Null if the method cannot take the job.
using MakeMethod = std::unique_ptr<Method>(const Job& job);

}  // namespace lightsout
