#include "judge/judge.hpp"

#include <map>
#include <string>

#include "formats/format_reader.hpp"
#include "formats/text/text_writer.hpp"
#include "io/unicode.hpp"
#include "judge/judge_scanner.hpp"
#include "judge/machine.hpp"
#include "messages/judge.hpp"
#include "model/rules.hpp"
#include "runtime/memory.hpp"

namespace lightsout::io {

namespace {

using Frame = Dialect::Frame;
using Reply = Dialect::Reply;
using Holds = Dialect::Cases;

constexpr Dialect dialects[] = {
    {"lexue", Frame::size_before_each, 16, 16, '1', '0', false, false, Reply::count, "-1", Holds::one_solvable, 1},
    {"nbut1264", Frame::bare, 4, 4, '*', '#', false, true, Reply::count, "Sorry,I can not help you ..> <..",
     Holds::many, 1},
    {"poj1753", Frame::bare, 4, 4, 'b', 'w', false, true, Reply::count, "Impossible", Holds::one, 1},
    {"poj1222", Frame::count_first, 5, 6, '1', '0', true, false, Reply::numbered_grid, "", Holds::many, 1},
    {"poj3279", Frame::size_before_each, 15, 15, '1', '0', true, false, Reply::grid, "IMPOSSIBLE", Holds::one, 2},
    {"uva10309", Frame::name_before_each, 10, 10, 'O', '#', false, false, Reply::named_count, "-1", Holds::many, 3},
    {"aoc2025-10", Frame::machines, 0, 0, '#', '.', false, false, Reply::count, "", Holds::many, 15},
};

class Judge {
 public:
  Judge(const Dialect& dialect, Source& input, Sink& output, Options options)
      : dialect_(dialect), scanner_(dialect, input), output_(output), options_(std::move(options)) {
    options_.time_limit = 0;
    options_.count_only = dialect.reply == Reply::count || dialect.reply == Reply::named_count;
    if (dialect.uniform_goal) goal_.kind = Goal::Kind::uniform;
  }

  void run() {
    if (!scanner_.find_word()) throw Refusal(say::judge_input_empty);
    const bool counted_cases = dialect_.frame == Frame::count_first;
    const std::uint64_t cases = counted_cases ? scanner_.read_number(say::judge_number_of_cases) : UINT64_MAX;
    std::uint64_t done = 0;
    for (; done < cases && scanner_.find_word(); ++done) {
      if (dialect_.frame == Frame::name_before_each) {
        scanner_.read_name(name_);
        if (name_ == "end") return;
      }
      solve_case();
      reply(done + 1);
    }
    if (counted_cases && done < cases) scanner_.fail(say::judge_cases_missing, done, cases);
    if (scanner_.find_word()) scanner_.fail(say::judge_cases_extra, cases);
  }

 private:
  // All that one size of board needs, kept so that a case allocates nothing.
  struct Table {
    explicit Table(const Rules& rules) : solver(rules), board(0, rules.columns) {}
    Solver solver;
    Grid board;
    Result result;
  };

  void choose_table(std::uint64_t rows, std::uint64_t columns) {
    constexpr std::size_t most_tables = 256;
    constexpr std::uint64_t small_cells = 1024;
    if (table_ != nullptr && size_ == std::pair(rows, columns)) return;
    if (rows == 0 || columns == 0 || rows > max_classic_side || columns > max_classic_side) {
      scanner_.fail(say::judge_bad_size, rows, columns);
    }
    if (size_.first * size_.second > small_cells) tables_.erase(size_);
    size_ = {rows, columns};
    if (tables_.count(size_) == 0) {
      if (tables_.size() == most_tables) tables_.clear();
      require_memory(grid_bytes(rows, columns, 2), memory_limit(options_.max_memory), say::judge_board);
      tables_.emplace(size_, Rules{static_cast<std::size_t>(rows), static_cast<std::size_t>(columns)});
    }
    table_ = &tables_.at(size_);
  }

  void solve_case() {
    const std::uint64_t line = scanner_.line();
    const bool sized = dialect_.frame == Frame::size_before_each;
    const std::uint64_t rows = sized ? scanner_.read_number(say::judge_number_of_rows) : dialect_.rows;
    const std::uint64_t columns = sized ? scanner_.read_number(say::judge_number_of_columns) : dialect_.columns;
    try {
      choose_table(rows, columns);
      scanner_.read_board(table_->board, rows);
      if (sized) scanner_.check_end_of_board(rows, columns);
      table_->solver.solve(table_->board, goal_, options_, table_->result);
    } catch (const LineError&) {
      throw;
    } catch (const Error& error) {
      throw LineError(line, message_of(error));
    }
    const Status status = table_->result.status;
    if (status != Status::optimal && status != Status::unsolvable) {
      throw LineError(line, say::judge_unproven);
    }
  }

  void reply(std::uint64_t number) {
    const Result& result = table_->result;
    if (dialect_.reply == Reply::numbered_grid) output_ << "PUZZLE #" << number << '\n';
    if (dialect_.reply == Reply::named_count) output_ << printable(name_) << ' ';
    if (result.status == Status::unsolvable) {
      output_ << unsolvable_line_;
    } else if (options_.count_only) {
      output_ << result.count << '\n';
    } else {
      write_rows(output_, result.presses, {}, true);
    }
  }

  const Dialect& dialect_;
  JudgeScanner scanner_;
  Sink& output_;
  Options options_;
  const std::string unsolvable_line_ = std::string(dialect_.unsolvable) + '\n';
  Goal goal_;
  std::string name_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Table> tables_;
  std::pair<std::uint64_t, std::uint64_t> size_;
  Table* table_ = nullptr;
};

}  // namespace

const Dialect& find_dialect(std::string_view name) {
  std::string names;
  for (const Dialect& dialect : dialects) {
    if (dialect.name == name) return dialect;
    names += (names.empty() ? "" : ", ") + std::string(dialect.name);
  }
  throw Refusal(say::unknown_dialect, quote(name), names);
}

void judge(const Dialect& dialect, Source& input, Sink& output, const Options& options) {
  try {
    if (dialect.frame == Frame::machines) return judge_machines(input, output, options);
    Judge(dialect, input, output, options).run();
  } catch (const LineError& error) {
    throw Refusal(Record{.file = input.name()}.placed(error.message(), error.line));
  }
}

}  // namespace lightsout::io
