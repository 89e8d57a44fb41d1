// lightsout._core: the commands' runners, for the package around it. lightsout/_core.pyi describes each function.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <future>

#include "app/json_call.hpp"
#include "app/puzzles.hpp"
#include "app/solve_runner.hpp"
#include "formats/cell_arrays.hpp"
#include "formats/image/svg.hpp"
#include "formats/json/json_writer.hpp"
#include "messages/usage.hpp"

namespace lightsout::python {
namespace {

namespace nb = nanobind;
using Array = nb::ndarray<nb::c_contig, nb::device::cpu>;
using ConstArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;

// Text, or the cells of an array.
struct Input {
  explicit Input(nb::handle given) {
    if (nb::isinstance<nb::bytes>(given)) {
      const auto bytes = nb::borrow<nb::bytes>(given);
      text = {bytes.c_str(), bytes.size()};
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
  std::optional<Grid> board;
  bool flat = false;
};

// Python notices Ctrl-C only when it is asked. What its handler raises is kept until the work has stopped.
class Interrupt {
 public:
  /// On the calling thread, which must have released the interpreter's lock.
  void poll() {
    const nb::gil_scoped_acquire lock;
    if (cancel || PyErr_CheckSignals() == 0) return;
    raised_ = std::make_exception_ptr(nb::python_error());
    cancel = true;
  }
  void pass_on() const {
    if (raised_) std::rethrow_exception(raised_);
  }

  std::atomic<bool> cancel = false;

 private:
  std::exception_ptr raised_;
};

struct Solved {
  io::Record record;
  Result result;
  std::string working;

  std::string json(bool with_presses) const {
    io::Sink sink;
    io::write_result_json(sink, record, result, {with_presses, working}, Voice::keywords);
    return sink.take();
  }

  std::optional<std::vector<std::size_t>> press_shape() const {
    if (result.presses.empty()) return std::nullopt;
    if (io::flat_presses(record)) return {{result.presses.columns()}};
    return {{result.presses.rows(), result.presses.columns()}};
  }

  void write_presses_to(const Array& array) const {
    if (array.size() != result.presses.rows() * result.presses.columns()) throw nb::value_error("the wrong size");
    const bool both_ways = record.puzzle.rules.direction == Direction::both;
    if (array.itemsize() == 1)
      return io::write_presses(result.presses, both_ways, static_cast<std::int8_t*>(array.data()));
    io::write_presses(result.presses, both_ways, static_cast<std::int64_t*>(array.data()));
  }

  std::optional<std::string> svg() const {
    const Grid& board = record.puzzle.board;
    const bool solved = result.status == Status::optimal || result.status == Status::feasible;
    if (!solved || std::uint64_t{board.rows()} * board.columns() > io::max_drawn_cells) return std::nullopt;
    io::Sink sink;
    io::write_svg(sink, record, result);
    return sink.take();
  }
};

// On the calling thread, since starting another takes longer than a small board. A long search polls as it reports.
std::vector<Solved> solve(nb::handle puzzle, std::string_view options, bool several) {
  Input input(puzzle);
  Interrupt interrupt;
  std::vector<Solved> answers;
  {
    const nb::gil_scoped_release unlock;
    const io::Request request(io::Verb::solve, io::flags_from_json(options),
                              {.cancel = &interrupt.cancel, .progress = [&](const Progress&) { interrupt.poll(); }});
    thread_local io::Solvers solvers;
    io::SolveRunner runner(request, solvers);
    auto puzzles = input.board ? io::PuzzlesInMemory(request, std::move(*input.board), input.flat)
                               : io::PuzzlesInMemory(request, input.text);
    if (!several) puzzles.take_only_one(Message(say::several_puzzles));
    const auto answer = [&](io::Record& record) {
      const Result& result = runner.run(record);
      answers.push_back({record, result, runner.working()});
      if (several) interrupt.poll();
      interrupt.pass_on();
    };
    puzzles.for_each(answer, io::throw_failure);
  }
  return answers;
}

// On another thread, since a long run of short steps, as in generate, makes no report to poll in.
std::string call(std::string_view command, nb::handle puzzle, std::string_view answer, std::string_view options) {
  Input input(puzzle);
  Interrupt interrupt;
  const io::Call request{.verb = io::find_command(command)->verb,
                         .input = input.text,
                         .board = std::move(input.board),
                         .flat = input.flat,
                         .answer = answer,
                         .options = options,
                         .voice = Voice::keywords,
                         .front = {.cancel = &interrupt.cancel}};
  const nb::gil_scoped_release unlock;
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
  module.def("solve", solve);
  module.def("call", call);
}

}  // namespace lightsout::python
