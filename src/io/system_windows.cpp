// For Windows. The program's manifest makes UTF-8 its code page, so arguments and paths need no converting.
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "io/system.hpp"

namespace lightsout::io {

namespace {

constexpr std::size_t most_bytes_a_call = 1U << 30;  // the C library counts them in an int
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::atomic<bool> stop_requested{false};
std::atomic<const char*> first_cause{""};
std::array<std::atomic<const char*>, 4> unfinished_files{};

// The code page belongs to the console, which outlives the program, so it is put back at the end.
std::atomic<UINT> first_code_page{0};

void restore_code_page() {
  if (const UINT page = first_code_page.exchange(0)) SetConsoleOutputCP(page);
}

int errno_unless(bool succeeded) { return succeeded ? 0 : errno; }

HANDLE handle_of(std::intptr_t descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(static_cast<int>(descriptor)));
}

int last_error_as_errno() {
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
      return ENOENT;
    case ERROR_FILE_EXISTS:
      return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
      return EACCES;
    case ERROR_DISK_FULL:
      return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
      return EPIPE;
    default:
      return EIO;
  }
}

// Windows calls this on a thread of its own, and ends the process if it returns false.
BOOL WINAPI on_console_event(DWORD event) {
  if (!stop_requested) {
    request_stop(event == CTRL_C_EVENT ? "Ctrl-C" : event == CTRL_BREAK_EVENT ? "Ctrl-Break" : "the console's closing");
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), nullptr);
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return TRUE;
    Sleep(4000);  // a closing window allows five seconds, in which the answer so far is written
  }
  for (const std::atomic<const char*>& file : unfinished_files) {
    if (const char* path = file.load()) DeleteFileA(path);
  }
  restore_code_page();
  return FALSE;
}

}  // namespace

File::File(Stream stream) : handle_(static_cast<int>(stream)) {
  _setmode(static_cast<int>(stream), _O_BINARY);
  DWORD mode = 0;
  if (stream == Stream::input || GetConsoleMode(handle_of(handle_), &mode) == 0) return;
  if (first_code_page == 0) {
    first_code_page = GetConsoleOutputCP();
    std::atexit(restore_code_page);
    // Until catch_stop_signals() adds its own handler in front of this one, Ctrl-C ends the process at once.
    SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return restore_code_page(), FALSE; }, TRUE);
  }
  SetConsoleOutputCP(CP_UTF8);
  SetConsoleMode(handle_of(handle_), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

File::~File() { close(); }

int File::open(const std::string& path, Use use) {
  // Shared for deleting, so that an unfinished file can be removed while it is open.
  const DWORD share = use == Use::lock ? FILE_SHARE_DELETE : share_all;
  const DWORD making = use == Use::create ? CREATE_NEW : use == Use::lock ? OPEN_ALWAYS : OPEN_EXISTING;
  const HANDLE file = CreateFileA(path.c_str(), use == Use::read ? GENERIC_READ : GENERIC_WRITE, share, nullptr, making,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE && use == Use::lock && GetLastError() == ERROR_SHARING_VIOLATION) return EWOULDBLOCK;
  if (file == INVALID_HANDLE_VALUE) return last_error_as_errno();
  handle_ = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY);
  owned_ = is_open();
  return errno_unless(is_open());
}

bool File::is_terminal() const {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(handle_), &mode) != 0;
}

int File::read(char* place, std::size_t room, std::size_t& count) const {
  const int got = _read(static_cast<int>(handle_), place, static_cast<unsigned>(std::min(room, most_bytes_a_call)));
  count = got > 0 ? static_cast<std::size_t>(got) : 0;
  return got <= 0 && stop_requested ? EINTR : errno_unless(got >= 0);
}

std::optional<std::uint64_t> File::remaining() const {
  if (GetFileType(handle_of(handle_)) != FILE_TYPE_DISK) return std::nullopt;
  const std::int64_t left = _filelengthi64(static_cast<int>(handle_)) - _telli64(static_cast<int>(handle_));
  return left > 0 ? std::optional<std::uint64_t>(left) : std::nullopt;
}

int File::write(std::string_view bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_a_call));
    if (WriteFile(handle_of(handle_), bytes.data(), size, &written, nullptr) == 0) return last_error_as_errno();
  }
  return 0;
}

int File::rewind() const { return errno_unless(_lseeki64(static_cast<int>(handle_), 0, SEEK_SET) == 0); }

int File::sync() const {
  return GetFileType(handle_of(handle_)) != FILE_TYPE_DISK ? 0 : errno_unless(_commit(static_cast<int>(handle_)) == 0);
}

int File::close() {
  const auto descriptor = static_cast<int>(std::exchange(handle_, -1));
  return errno_unless(!std::exchange(owned_, false) || _close(descriptor) == 0);
}

void sync_folder(const std::string& /*path*/) {}  // NTFS keeps a rename in its journal

int write_access(const std::string& path) { return errno_unless(_access(path.c_str(), W_OK) == 0); }

bool is_standard_input(const std::string& path) {
  BY_HANDLE_FILE_INFORMATION ours{};
  BY_HANDLE_FILE_INFORMATION theirs{};
  const HANDLE file = CreateFileA(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return false;
  const bool known = GetFileInformationByHandle(file, &ours) != 0 &&
                     GetFileInformationByHandle(GetStdHandle(STD_INPUT_HANDLE), &theirs) != 0;
  CloseHandle(file);
  return known && ours.dwVolumeSerialNumber == theirs.dwVolumeSerialNumber &&
         ours.nFileIndexHigh == theirs.nFileIndexHigh && ours.nFileIndexLow == theirs.nFileIndexLow;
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

void fail_writes_without_signals() {}  // Windows sends none

void catch_stop_signals() { SetConsoleCtrlHandler(on_console_event, TRUE); }

std::atomic<bool>& stop_flag() { return stop_requested; }

void request_stop(const char* cause) {
  if (!stop_requested) first_cause = cause;
  stop_requested = true;
}

const char* stop_cause() { return first_cause; }

double coarse_seconds() { return static_cast<double>(GetTickCount64()) / 1000; }

}  // namespace lightsout::io
