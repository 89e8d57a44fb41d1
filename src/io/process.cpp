// For POSIX.
#include "io/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <system_error>

extern char** environ;

namespace lightsout::io {

namespace {

using OwnedStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void throw_errno_unless(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

OwnedStream owned_stream(std::FILE* stream) {
  OwnedStream owned(stream, std::fclose);
  throw_errno_unless(stream != nullptr && ::fcntl(::fileno(stream), F_SETFD, FD_CLOEXEC) == 0);
  return owned;
}

struct ChildPipe {
  ChildPipe() {
    int ends[2];
    throw_errno_unless(::pipe(ends) == 0);
    ours = owned_stream(::fdopen(ends[0], "r"));
    theirs = owned_stream(::fdopen(ends[1], "w"));
  }

  OwnedStream ours{nullptr, std::fclose};
  OwnedStream theirs{nullptr, std::fclose};
};

// The child leads a process group of its own, so that a script and all that it starts can be ended together.
pid_t spawn_child(std::vector<std::string> words, const std::array<std::FILE*, 3>& streams) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t word = 0; word < words.size(); ++word) arguments[word] = words[word].data();
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (const int number : {0, 1, 2}) ::posix_spawn_file_actions_adddup2(&actions, ::fileno(streams[number]), number);
  sigset_t ignored_by_us;
  sigemptyset(&ignored_by_us);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignored_by_us, signal);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return child;
}

// Leaves the child to be reaped, so that its number stays ours until its group is ended.
bool child_has_ended(pid_t child) {
  siginfo_t facts{};
  return ::waitid(P_PID, child, &facts, WEXITED | WNOHANG | WNOWAIT) != 0 || facts.si_pid != 0;
}

// Only Linux tells; elsewhere there seem to be none.
std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  std::error_code ended;
  std::filesystem::directory_iterator thread("/proc/" + std::to_string(parent) + "/task", ended);
  for (; !ended && thread != std::filesystem::directory_iterator(); thread.increment(ended)) {
    std::ifstream list(thread->path() / "children");
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

// All the processes that one run starts. One that leaves its group, or whose parent ends, becomes our own child, so
// none is lost from sight.
class Offspring {
 public:
  Offspring() : older_(children_of(::getpid())) {
#ifdef __linux__
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    std::signal(SIGCHLD, SIG_DFL);  // if it is ignored, the system discards how a child ended
  }

  std::uint64_t resident_bytes() const {
    std::uint64_t total = 0;
    for (std::vector<pid_t> waiting = ours(); !waiting.empty();) {
      const pid_t process = waiting.back();
      waiting.pop_back();
      std::uint64_t size = 0;
      std::uint64_t resident = 0;
      std::ifstream("/proc/" + std::to_string(process) + "/statm") >> size >> resident;
      total += resident * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
      for (const pid_t child : children_of(process)) waiting.push_back(child);
    }
    return total;
  }

  void end_all() const {
    for (std::vector<pid_t> left = ours(); !left.empty(); left = ours()) {
      for (const pid_t process : left) ::kill(process, SIGKILL);
      for (const pid_t process : left) ::waitpid(process, nullptr, 0);
    }
  }

 private:
  std::vector<pid_t> ours() const {
    std::vector<pid_t> children = children_of(::getpid());
    std::erase_if(children, [&](pid_t child) { return std::count(older_.begin(), older_.end(), child) != 0; });
    return children;
  }

  std::vector<pid_t> older_;  // a shell that became this program may have left it some
};

// A child's peak starts at our own, since it shares our memory until it starts its program. A lower one says nothing.
std::uint64_t peak_bytes(const rusage& child) {
  rusage own{};
  ::getrusage(RUSAGE_SELF, &own);
#ifdef __APPLE__
  constexpr std::uint64_t unit = 1;
#else
  constexpr std::uint64_t unit = 1024;
#endif
  return child.ru_maxrss > own.ru_maxrss ? unit * static_cast<std::uint64_t>(child.ru_maxrss) : 0;
}

ProcessRun::End collect_output(pid_t child, const Offspring& offspring, std::array<pollfd, 2> pipes,
                               const ProcessLimits& limits, ProcessRun& run) {
  // The peak at the end finds a brief excess. Looking now and then ends a program that would fill the machine.
  constexpr auto between_looks = std::chrono::milliseconds(10);
  auto next_look = std::chrono::steady_clock::now() + between_looks;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(limits.seconds);
  while (true) {
    // Asked before reading, so that nothing that it wrote is missed.
    const bool ended = child_has_ended(child);
    const int ready = ::poll(pipes.data(), pipes.size(), ended ? 0 : 1);
    for (std::size_t which = 0; which < pipes.size() && ready > 0; ++which) {
      if (pipes[which].revents == 0) continue;
      char piece[1 << 16];
      const ssize_t count = ::read(pipes[which].fd, piece, sizeof piece);
      std::string& text = which == 0 ? run.output : run.errors;
      if (count > 0 && text.size() <= limits.output_bytes) text.append(piece, static_cast<std::size_t>(count));
      if (count == 0) pipes[which].fd = -1;
    }
    if (limits.cancel != nullptr && limits.cancel->load()) return ProcessRun::End::cancelled;
    if (run.output.size() > limits.output_bytes) return ProcessRun::End::too_much_output;
    if (ended && ready == 0) return ProcessRun::End::exited;
    if (std::chrono::steady_clock::now() > deadline) return ProcessRun::End::too_slow;
    if (std::chrono::steady_clock::now() < next_look) continue;
    if (offspring.resident_bytes() > limits.memory_bytes) return ProcessRun::End::too_much_memory;
    next_look = std::chrono::steady_clock::now() + between_looks;
  }
}

}  // namespace

ProcessRun run_process(const std::vector<std::string>& words, std::string_view input, const ProcessLimits& limits) {
  // From a file, as judges give it: the program may then read as little as it likes.
  const OwnedStream file = owned_stream(std::tmpfile());
  throw_errno_unless(std::fwrite(input.data(), 1, input.size(), file.get()) == input.size() &&
                     std::fflush(file.get()) == 0 && ::lseek(::fileno(file.get()), 0, SEEK_SET) == 0);
  ChildPipe output;
  ChildPipe errors;
  const Offspring offspring;
  const pid_t child = spawn_child(words, {file.get(), output.theirs.get(), errors.theirs.get()});
  output.theirs.reset();
  errors.theirs.reset();

  ProcessRun run;
  const auto readable = [](const ChildPipe& pipe) { return pollfd{::fileno(pipe.ours.get()), POLLIN, 0}; };
  run.end = collect_output(child, offspring, {readable(output), readable(errors)}, limits, run);
  ::kill(-child, SIGKILL);
  int status = 0;
  rusage usage{};
  ::kill(child, SIGKILL);  // it may have left its group
  while (::wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
  offspring.end_all();
  if (run.end == ProcessRun::End::exited && peak_bytes(usage) > limits.memory_bytes) {
    run.end = ProcessRun::End::too_much_memory;
  }
  if (run.end == ProcessRun::End::exited && WIFSIGNALED(status)) {
    run.end = ProcessRun::End::crashed;
    run.crash = ::strsignal(WTERMSIG(status));
  }
  if (WIFEXITED(status)) run.exit_status = WEXITSTATUS(status);
  return run;
}

}  // namespace lightsout::io
