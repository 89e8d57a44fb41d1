// Runs the methods of method.hpp on one board. To add a method, write its file and add it to the list in sparse.cpp.
#pragma once

#include <mutex>

#include "sparse/method.hpp"

namespace lightsout::sparse {

/// The methods that suit one set of rules. It may be used from many threads.
class Methods {
 public:
  /// The arguments must outlive it. `only` is for tests: it names the one method to prepare, whatever the nullity.
  Methods(const Rules& rules, const Grid& ignored, const Reduction& reduction, Watch& watch,
          std::string_view only = {});

  bool empty() const { return prepared_.empty(); }
  double bytes() const;

 private:
  friend class Search;
  struct Scratch {
    std::vector<std::unique_ptr<Worker>> workers;
    std::vector<Link> needs;
    Findings found;
  };

  Wiring wiring_{};
  Setting setting_;
  std::vector<Prepared> prepared_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Scratch>> idle_;
};

/// One board on its way to one goal. As Solutions, it stands at the best that was found, and has no parts to search.
class Search final : public Solutions {
 public:
  Search(const Methods& methods, const Grid& board, const Grid& goal);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() override;

  /// As Worker::advance(). Returns whether the fewest presses are proven.
  bool advance(double others, Watch& watch);
  const Bounds& bounds() const { return scratch_->found.bounds; }

  std::vector<SolutionSpace*> parts() override { return {}; }
  std::uint64_t lower_bound() const override { return bounds().lower; }
  void write(const RowSink& sink, Watch& watch) const override;

 private:
  const Methods& methods_;
  std::unique_ptr<Methods::Scratch> scratch_;
  std::size_t started_ = 0;
  bool interrupted_ = false;
};

}  // namespace lightsout::sparse
