// lightsout._core: the commands' runners, for the package around it. lightsout/_core.pyi describes each function.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <future>
#include <shared_mutex>
#include <thread>

#include "app/batch.hpp"
#include "app/json_call.hpp"
#include "app/puzzles.hpp"
#include "app/solve_runner.hpp"
#include "app/working.hpp"
#include "draw/sheet.hpp"
#include "formats/board_rows.hpp"
#include "formats/json/json_writer.hpp"
#include "messages/rule_input.hpp"
#include "messages/usage.hpp"

namespace lightsout::python {
namespace {

namespace nb = nanobind;
using Array = nb::ndarray<nb::c_contig, nb::device::cpu>;
using ConstArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;

// Text, the cells of an array, or a picture's width, height and pixels.
struct Input {
  explicit Input(nb::handle given) {
    if (nb::isinstance<nb::bytes>(given)) {
      const auto bytes = nb::borrow<nb::bytes>(given);
      text = {bytes.c_str(), bytes.size()};
      return;
    }
    if (nb::isinstance<nb::tuple>(given)) {
      const auto rgba = nb::cast<nb::bytes>(given[2]);
      pixels = {nb::cast<std::size_t>(given[0]),
                nb::cast<std::size_t>(given[1]),
                {reinterpret_cast<const std::uint8_t*>(rgba.c_str()), rgba.size()}};
      return;
    }
    const auto array = nb::cast<ConstArray>(given);
    flat = array.ndim() == 1;
    const std::size_t rows = flat ? 1 : array.shape(0);
    const std::size_t columns = array.shape(array.ndim() - 1);
    board = array.itemsize() == 1 ? io::grid_of(static_cast<const std::uint8_t*>(array.data()), rows, columns)
                                  : io::grid_of(static_cast<const std::int32_t*>(array.data()), rows, columns);
  }

  std::string_view text;
  std::optional<io::Pixels> pixels;
  std::optional<Grid> board;
  bool flat = false;
};

// Once the interpreter has begun to exit, it ends any other thread that asks for its lock, in a way that aborts C++
// code. So a daemon thread passes this gate before it asks, and once the gate is closed it waits there for good.
class ExitGate {
 public:
  /// From atexit, with the lock held.
  void close() {
    const nb::gil_scoped_release unlock;  // those inside the gate are waiting for it
    const std::unique_lock closing(mutex_);
    exiting_thread_ = std::this_thread::get_id();
  }

  void relock(PyThreadState* thread, std::atomic<bool>& cancel) {
    std::shared_lock inside(mutex_);
    if (!exiting_thread_ || exiting_thread_ == std::this_thread::get_id()) return PyEval_RestoreThread(thread);
    inside.unlock();
    cancel = true;
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }

 private:
  std::shared_mutex mutex_;
  std::optional<std::thread::id> exiting_thread_;
};

ExitGate& exit_gate = *new ExitGate;  // never destroyed, since daemon threads outlive static objects

// Work without the interpreter's lock, for as long as this lives. Python notices Ctrl-C only when it is asked, and what
// its handler raises is kept until the work has stopped.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { exit_gate.relock(thread_, cancel); }

  /// On the calling thread.
  void poll() {
    exit_gate.relock(thread_, cancel);
    if (!cancel && PyErr_CheckSignals() != 0) {
      raised_ = std::make_exception_ptr(nb::python_error());
      cancel = true;
    }
    thread_ = PyEval_SaveThread();
  }
  void pass_on() const {
    if (raised_) std::rethrow_exception(raised_);
  }

  std::atomic<bool> cancel = false;

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
  std::exception_ptr raised_;
};

struct Solved {
  // Under a Solver, all results share its record, and each holds only its board.
  std::shared_ptr<const io::Record> record;
  Result result;
  std::string working;
  std::optional<Grid> own_board{};

  std::string json(bool with_presses) const {
    io::Sink sink;
    io::write_result_json(sink, *record, result, {with_presses, working}, Voice::keywords);
    return sink.take();
  }

  std::optional<std::vector<std::size_t>> press_shape() const {
    if (result.presses.empty()) return std::nullopt;
    if (io::flat_presses(*record)) return {{result.presses.columns()}};
    return {{result.presses.rows(), result.presses.columns()}};
  }

  void write_presses_to(const Array& array) const {
    if (array.size() != result.presses.rows() * result.presses.columns()) throw nb::value_error("the wrong size");
    const Direction direction = record->puzzle.rules.direction;
    if (array.itemsize() == 1)
      return io::write_presses(result.presses, direction, static_cast<std::int8_t*>(array.data()));
    io::write_presses(result.presses, direction, static_cast<std::int64_t*>(array.data()));
  }

  std::optional<std::string> svg() const {
    const Grid& board = record->puzzle.board;
    const bool solved = result.status == Status::optimal || result.status == Status::feasible;
    if (!solved || std::uint64_t{board.rows()} * board.columns() > io::max_drawn_cells) return std::nullopt;
    io::Sink sink;
    io::Record drawn = *record;
    if (own_board) drawn.puzzle.board = *own_board;
    io::write_svg(sink, drawn, result);
    return sink.take();
  }
};

// On the calling thread, since starting another takes longer than a small board. A long search polls as it reports.
std::vector<Solved> solve(nb::handle puzzle, std::string_view options, bool several) {
  Input input(puzzle);
  std::vector<Solved> answers;
  {
    Unlocked interrupt;
    const io::Request request(io::Verb::solve, io::flags_from_json(io::Verb::solve, options),
                              {.cancel = &interrupt.cancel, .progress = [&](const Progress&) { interrupt.poll(); }});
    thread_local io::Solvers solvers;
    io::SolveRunner runner(request, solvers);
    auto puzzles = input.board    ? io::PuzzlesInMemory(request, std::move(*input.board), input.flat)
                   : input.pixels ? io::PuzzlesInMemory(request, *input.pixels)
                                  : io::PuzzlesInMemory(request, input.text);
    if (!several) puzzles.take_only_one(Message(say::several_puzzles));
    const auto answer = [&](io::Record& record) {
      const Result& result = runner.run(record);
      answers.push_back({std::make_shared<io::Record>(record), result, runner.working()});
      if (several) interrupt.poll();
      interrupt.pass_on();
    };
    puzzles.for_each(answer, io::throw_failure);
  }
  return answers;
}

// One set of rules, prepared once for many boards. It may be used from many threads.
class Prepared {
 public:
  Prepared(const nb::bytes& puzzle, std::string_view options)
      : request_(io::Verb::solve, io::flags_from_json(io::Verb::solve, options)) {
    const std::string_view text(puzzle.c_str(), puzzle.size());
    request_.read_model(text.empty() ? std::nullopt : std::optional(io::Source::from_text(text)));
    io::Solvers unused;
    options_ = io::SolveRunner(request_, unused).options();
    explain_ = request_.flags().has("explain");
    io::refuse_unread(request_.flags());
    record_ = *request_.puzzle_options().model;
    model_ = std::make_shared<io::Record>(io::Record{.index = 1,
                                                     .flat = record_.flat,
                                                     .puzzle = record_.puzzle,
                                                     .symbols = record_.symbols,
                                                     .nodes = record_.nodes,
                                                     .number_from = record_.number_from,
                                                     .hexagon = record_.hexagon});
    solver_.emplace(record_.puzzle.rules);
  }

  std::vector<std::size_t> board_shape() const {
    const Rules& rules = solver_->rules();
    return model_->flat ? std::vector{rules.columns} : std::vector{rules.rows, rules.columns};
  }
  std::vector<std::size_t> press_shape() const {
    const Rules& rules = solver_->rules();
    const auto [rows, columns] = lightsout::press_shape(rules);
    return io::flat_presses(*model_) ? std::vector{columns} : std::vector{rows, columns};
  }
  int press_states() const { return lightsout::press_states(solver_->rules()); }

  Solved solve(nb::handle board) {
    Input input(board);
    const io::PuzzleOptions& reading = request_.puzzle_options();
    // The interpreter's lock guards `record_`, which keeps its copy of the rules from one board to the next.
    io::Reader reader = input.board    ? io::Reader(std::move(*input.board), input.flat, reading)
                        : input.pixels ? io::Reader(*input.pixels, reading)
                                       : io::Reader(io::Source::from_text(input.text), reading);
    reader.next(record_);
    if (record_.failed()) io::throw_failure(record_);
    if (io::Record more; reader.next(more)) throw Refusal(say::several_puzzles);
    Solved solved{model_, {}, explain_ ? io::working_for(record_.puzzle) : "", record_.puzzle.board};
    Unlocked interrupt;
    solved.result = solver_->solve(*solved.own_board, model_->puzzle.goal, options_for(interrupt));
    interrupt.pass_on();
    return solved;
  }

  void solve_many(const ConstArray& boards, std::optional<unsigned> threads, const Array& status, const Array& count,
                  const Array& cost, const Array& presses) const {
    if (options_.list != List::none || explain_ || options_.closest) throw Refusal(say::batch_cannot_list);
    Unlocked interrupt;
    Options options = options_for(interrupt);
    options.threads = threads.value_or(options.threads);
    const auto run = [&]<class Cell, class Presses>(Cell /*cell*/, Presses /*times*/) {
      io::solve_arrays<Cell, Presses>(
          *solver_, model_->puzzle.goal, options,
          {boards.shape(0), static_cast<const Cell*>(boards.data()), static_cast<std::uint8_t*>(status.data()),
           static_cast<std::int64_t*>(count.data()), static_cast<std::int64_t*>(cost.data()),
           static_cast<Presses*>(presses.data())});
    };
    boards.itemsize() == 1 ? run(std::uint8_t(), std::int8_t()) : run(std::int32_t(), std::int64_t());
    interrupt.pass_on();
  }

 private:
  Options options_for(Unlocked& interrupt) const {
    Options options = options_;
    options.cancel = &interrupt.cancel;
    options.progress = [&interrupt](const Progress&) { interrupt.poll(); };
    return options;
  }

  io::Request request_;
  Options options_;
  bool explain_;
  io::Record record_;
  std::shared_ptr<const io::Record> model_;
  std::optional<Solver> solver_;
};

// On another thread, since a long run of short steps, as in generate, makes no report to poll in.
std::string call(std::string_view command, nb::handle puzzle, std::string_view answer, std::string_view options) {
  Input input(puzzle);
  Unlocked interrupt;
  const io::Call request{.verb = io::find_command(command)->verb,
                         .input = input.text,
                         .pixels = input.pixels,
                         .board = std::move(input.board),
                         .flat = input.flat,
                         .answer = answer,
                         .options = options,
                         .voice = Voice::keywords,
                         .front = {.cancel = &interrupt.cancel}};
  std::future<std::string> json = std::async(std::launch::async, [&] { return io::json_answer(request); });
  while (json.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) interrupt.poll();
  interrupt.pass_on();
  return json.get();
}

void raise_as_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const Message message = message_of(error);
    const nb::object type = nb::module_::import_("lightsout._results").attr("Error");
    PyErr_SetObject(type.ptr(), type(io::shown(message, Voice::keywords), message.code()).ptr());
  }
}

}  // namespace

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): the macro's own signature
  nb::register_exception_translator(raise_as_error);
  nb::class_<Solved>(module, "Solved")
      .def("json", &Solved::json)
      .def("press_shape", &Solved::press_shape)
      .def("press_states", [](const Solved& solved) { return solved.result.presses.states(); })
      .def("write_presses_to", &Solved::write_presses_to)
      .def("svg", &Solved::svg);
  nb::class_<Prepared>(module, "Prepared")
      .def(nb::init<const nb::bytes&, std::string_view>())
      .def("board_shape", &Prepared::board_shape)
      .def("press_shape", &Prepared::press_shape)
      .def("press_states", &Prepared::press_states)
      .def("solve", &Prepared::solve)
      .def("solve_many", &Prepared::solve_many, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg());
  nb::set_leak_warnings(false);  // a daemon thread may still hold results at the exit
  nb::module_::import_("atexit").attr("register")(nb::cpp_function([] { exit_gate.close(); }));
  module.attr("version") = LIGHTSOUT_VERSION;
  module.def("solve", solve);
  module.def("call", call);
}

}  // namespace lightsout::python
