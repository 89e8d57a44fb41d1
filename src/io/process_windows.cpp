// For Windows. The program's manifest makes UTF-8 its code page, so the command needs no converting.
#include <windows.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <system_error>

#include "io/process.hpp"

namespace lightsout::io {

namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

constexpr DWORD pipe_bytes = 1 << 16;

void throw_last_error_unless(bool succeeded) {
  if (succeeded) return;
  const DWORD error = GetLastError();
  if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND) {
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  }
  // Windows's own text for this one has a blank to fill in, so the library shows none.
  if (error == ERROR_BAD_EXE_FORMAT) throw std::system_error(std::make_error_code(std::errc::executable_format_error));
  throw std::system_error(static_cast<int>(error), std::system_category());
}

OwnedHandle owned_handle(HANDLE handle) {
  throw_last_error_unless(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return {handle, CloseHandle};
}

HANDLE inheritable(const OwnedHandle& handle) {
  throw_last_error_unless(SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != 0);
  return handle.get();
}

// From a file, as judges give it: the program may then read as little as it likes.
OwnedHandle file_holding(std::string_view input) {
  char folder[MAX_PATH + 1];
  char path[MAX_PATH];
  throw_last_error_unless(GetTempPathA(sizeof folder, folder) != 0 && GetTempFileNameA(folder, "lo", 0, path) != 0);
  OwnedHandle file = owned_handle(CreateFileA(path, GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  DWORD written = 0;
  throw_last_error_unless(WriteFile(file.get(), input.data(), static_cast<DWORD>(input.size()), &written, nullptr) &&
                          SetFilePointerEx(file.get(), {}, nullptr, FILE_BEGIN));
  return file;
}

struct ChildPipe {
  ChildPipe() {
    HANDLE ends[2];
    throw_last_error_unless(CreatePipe(&ends[0], &ends[1], nullptr, pipe_bytes) != 0);
    ours.reset(ends[0]);
    theirs.reset(ends[1]);
  }

  // Never waits. Returns whether anything was there; past `limit` it is thrown away.
  bool read_into(std::string& text, std::size_t limit) const {
    DWORD count = 0;
    if (PeekNamedPipe(ours.get(), nullptr, 0, nullptr, &count, nullptr) == 0 || count == 0) return false;
    char piece[pipe_bytes];
    if (ReadFile(ours.get(), piece, std::min(count, pipe_bytes), &count, nullptr) == 0) return false;
    if (text.size() <= limit) text.append(piece, count);
    return true;
  }

  OwnedHandle ours{nullptr, CloseHandle};
  OwnedHandle theirs{nullptr, CloseHandle};
};

// A program gets one line, which its C library cuts into words again. There a backslash is special only in a run of
// them that ends at a quote, so the word  a\b"c\  is written  "a\b\"c\\".
std::string command_line_of(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == word.npos) {
      line += word;
      continue;
    }
    line += '"';
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

// Closing the job ends the program and all that it started. A crash in it opens no dialog, which would look like a
// hang.
OwnedHandle new_job() {
  OwnedHandle job = owned_handle(CreateJobObjectA(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  throw_last_error_unless(
      SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
  return job;
}

// It starts suspended, so that it can start nothing outside the job, and in a group that Ctrl-C does not reach.
OwnedHandle spawn_in(const OwnedHandle& job, std::string command_line, HANDLE input, HANDLE output, HANDLE errors) {
  STARTUPINFOA startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = input;
  startup.hStdOutput = output;
  startup.hStdError = errors;
  PROCESS_INFORMATION started{};
  // The child inherits this mode: a missing DLL then ends it, with no dialog.
  SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
  throw_last_error_unless(CreateProcessA(nullptr, command_line.data(), nullptr, nullptr, TRUE,
                                         CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &startup,
                                         &started));
  OwnedHandle child = owned_handle(started.hProcess);
  const OwnedHandle thread = owned_handle(started.hThread);
  try {
    throw_last_error_unless(AssignProcessToJobObject(job.get(), child.get()) != 0);
  } catch (const std::system_error&) {
    TerminateProcess(child.get(), 1);
    throw;
  }
  ResumeThread(thread.get());
  return child;
}

ProcessRun::End collect_output(HANDLE job, HANDLE child, const ChildPipe& output, const ChildPipe& errors,
                               const ProcessLimits& limits, ProcessRun& run) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(limits.seconds);
  bool busy = false;
  while (true) {
    // Asked before reading, so that nothing that it wrote is missed.
    const bool ended = WaitForSingleObject(child, busy ? 0 : 1) != WAIT_TIMEOUT;
    busy = output.read_into(run.output, limits.output_bytes);
    if (errors.read_into(run.errors, limits.output_bytes)) busy = true;
    if (limits.cancel != nullptr && limits.cancel->load()) return ProcessRun::End::cancelled;
    if (run.output.size() > limits.output_bytes) return ProcessRun::End::too_much_output;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION used{};
    QueryInformationJobObject(job, JobObjectExtendedLimitInformation, &used, sizeof used, nullptr);
    if (used.PeakJobMemoryUsed > limits.memory_bytes) return ProcessRun::End::too_much_memory;
    if (ended && !busy) return ProcessRun::End::exited;
    if (std::chrono::steady_clock::now() > deadline) return ProcessRun::End::too_slow;
  }
}

// A crash leaves the code of its exception as the exit status. Those codes start with C, while `return -1` gives F.
bool is_exception(DWORD status) { return status >> 28 == 0xC; }

std::string exception_name(DWORD status) {
  if (status == STATUS_ACCESS_VIOLATION) return "Access violation";
  if (status == STATUS_STACK_OVERFLOW) return "Stack overflow";
  if (status == STATUS_INTEGER_DIVIDE_BY_ZERO) return "Division by zero";
  if (status == STATUS_DLL_NOT_FOUND) return "A DLL was not found";
  char code[sizeof "0xC0000000"];
  std::snprintf(code, sizeof code, "0x%08lX", status);
  return code;
}

}  // namespace

ProcessRun run_process(const std::vector<std::string>& words, std::string_view input, const ProcessLimits& limits) {
  const OwnedHandle file = file_holding(input);
  ChildPipe output;
  ChildPipe errors;
  const OwnedHandle job = new_job();
  const OwnedHandle child =
      spawn_in(job, command_line_of(words), inheritable(file), inheritable(output.theirs), inheritable(errors.theirs));
  output.theirs.reset();
  errors.theirs.reset();

  ProcessRun run;
  run.end = collect_output(job.get(), child.get(), output, errors, limits, run);
  TerminateJobObject(job.get(), 1);
  WaitForSingleObject(child.get(), INFINITE);
  DWORD status = 0;
  if (run.end != ProcessRun::End::exited || GetExitCodeProcess(child.get(), &status) == 0) return run;
  if (is_exception(status)) {
    run.end = ProcessRun::End::crashed;
    run.crash = exception_name(status);
  } else {
    run.exit_status = static_cast<int>(status);
  }
  return run;
}

}  // namespace lightsout::io
