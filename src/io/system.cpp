// For POSIX.
#include "io/system.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <utility>

namespace lightsout::io {

namespace {

std::atomic<bool> stop_requested{false};
std::atomic<const char*> first_cause{""};
std::array<std::atomic<const char*>, 4> unfinished_files{};  // --output takes one, and --checkpoint two

int errno_unless(bool succeeded) { return succeeded ? 0 : errno; }

// For a pipe that the parent process left non-blocking.
int wait_until_ready(int descriptor, short events) {
  pollfd request{descriptor, events, 0};
  return errno_unless(::poll(&request, 1, -1) >= 0);
}

// `timeout` and some shells deliver one signal twice, so only a later one counts as a second.
void on_stop_signal(int signal) {
  constexpr double same_press = 0.1;
  static std::atomic<double> first{0};
  double none = 0;
  const double now = coarse_seconds();
  request_stop(signal == SIGTERM ? "SIGTERM" : signal == SIGHUP ? "SIGHUP" : "Ctrl-C");
  if (first.compare_exchange_strong(none, now) || now - first <= same_press) return;
  for (const std::atomic<const char*>& file : unfinished_files) {
    if (const char* path = file.load()) ::unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

File::File(Stream stream) : handle_(static_cast<int>(stream)) {}

File::~File() { close(); }

int File::open(const std::string& path, Use use) {
  constexpr int ways[] = {O_RDONLY, O_WRONLY, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_CREAT};  // as in Use
  handle_ = ::open(path.c_str(), ways[static_cast<int>(use)] | O_CLOEXEC, 0666);
  owned_ = is_open();
  if (!is_open() || use != Use::lock) return errno_unless(is_open());
  // Some network file systems have no locks. A proof is then worth more than its guard.
  if (::flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return errno;
  // The last holder removes the file as it ends, and a lock on a removed file keeps nobody out.
  struct stat facts {};
  if (::fstat(static_cast<int>(handle_), &facts) != 0 || facts.st_nlink != 0) return 0;
  close();
  return open(path, use);
}

bool File::is_terminal() const {
  const char* kind = std::getenv("TERM");
  return ::isatty(static_cast<int>(handle_)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

int File::read(char* place, std::size_t room, std::size_t& count) const {
  const auto descriptor = static_cast<int>(handle_);
  while (true) {
    const ssize_t got = ::read(descriptor, place, room);
    count = got > 0 ? static_cast<std::size_t>(got) : 0;
    if (got >= 0 || errno != EAGAIN) return errno_unless(got >= 0);
    if (const int error = wait_until_ready(descriptor, POLLIN)) return error;
  }
}

std::optional<std::uint64_t> File::remaining() const {
  struct stat facts {};
  if (::fstat(static_cast<int>(handle_), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  const off_t position = ::lseek(static_cast<int>(handle_), 0, SEEK_CUR);
  if (position < 0 || position >= facts.st_size) return std::nullopt;  // files under /proc claim to be empty
  return facts.st_size - position;
}

int File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      wait_until_ready(static_cast<int>(handle_), POLLOUT);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

int File::rewind() const { return errno_unless(::lseek(static_cast<int>(handle_), 0, SEEK_SET) == 0); }

int File::sync() const { return errno_unless(::fsync(static_cast<int>(handle_)) == 0 || errno == EINVAL); }

int File::close() {
  const auto descriptor = static_cast<int>(std::exchange(handle_, -1));
  return errno_unless(!std::exchange(owned_, false) || ::close(descriptor) == 0);
}

void sync_folder(const std::string& path) {
  if (File folder; folder.open(path, File::Use::read) == 0) folder.sync();
}

int write_access(const std::string& path) { return errno_unless(::access(path.c_str(), W_OK) == 0); }

bool is_standard_input(const std::string& path) {
  struct stat input {};
  struct stat named {};
  return ::fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) && ::stat(path.c_str(), &named) == 0 &&
         input.st_dev == named.st_dev && input.st_ino == named.st_ino;
}

RemovedOnSignal::RemovedOnSignal(const std::string& path) {
  for (std::atomic<const char*>& slot : unfinished_files) {
    if (const char* vacant = nullptr; slot.compare_exchange_strong(vacant, path.c_str())) {
      slot_ = &slot;
      return;
    }
  }
}

RemovedOnSignal::~RemovedOnSignal() {
  if (slot_ != nullptr) *slot_ = nullptr;
}

void fail_writes_without_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = on_stop_signal;  // with no SA_RESTART, so that a waiting read returns
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  struct sigaction hang_up {};
  ::sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);  // nohup must keep working
}

std::atomic<bool>& stop_flag() { return stop_requested; }

void request_stop(const char* cause) {
  if (!stop_requested) first_cause = cause;
  stop_requested = true;
}

const char* stop_cause() { return first_cause; }

double coarse_seconds() {
  timespec now{};
#ifdef __linux__
  ::clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
#else
  ::clock_gettime(CLOCK_MONOTONIC, &now);
#endif
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace lightsout::io
