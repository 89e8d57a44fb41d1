#include "io/atomic_file.hpp"

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>

#include "messages/running.hpp"

namespace lightsout::io {

namespace {

namespace fs = std::filesystem;

void check_write(const std::string& name, int error_number) {
  if (error_number != 0) throw Refusal(say::cannot_write_file, name, std::generic_category().message(error_number));
}

// Our strings are UTF-8 on every system.
fs::path path_from(const std::string& text) { return std::u8string(text.begin(), text.end()); }

std::string path_text(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::file_status status_of(const fs::path& path) {
  std::error_code missing;
  return fs::status(path, missing);
}

// Renaming over a symbolic link would replace the link, not the file that it names.
fs::path link_target(const std::string& name) {
  constexpr int most_links = 40;  // as Linux allows
  fs::path path = path_from(name);
  for (int links = 0; links <= most_links; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / next;
  }
  check_write(name, ELOOP);
  return path;
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

}  // namespace

void AtomicFile::check_writable(const std::string& path) {
  const fs::file_status status = status_of(path_from(path));
  if (fs::is_directory(status)) check_write(path, EISDIR);
  if (fs::exists(status)) check_write(path, write_access(path));
  // The system lets root write anywhere, but a file that nobody may write was meant to stay as it is.
  constexpr auto writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(status) && (status.permissions() & writable) == fs::perms::none) check_write(path, EACCES);
  if (!fs::is_other(status)) check_write(path, write_access(path_text(folder_of(link_target(path)))));
}

AtomicFile::AtomicFile(const std::string& path) : name_(path) {
  const fs::file_status status = status_of(path_from(path));
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    check_write(name_, file_.open(path, File::Use::write));
    return;
  }
  const fs::path target = link_target(path);
  target_ = path_text(target);
  std::random_device random;
  temporary_ = path_text(folder_of(target) / (".lightsout-" + std::to_string(random()) + std::to_string(random())));
  guard_.emplace(temporary_);
  check_write(name_, file_.open(temporary_, File::Use::create));
  std::error_code unsupported;  // as on a memory stick
  if (fs::exists(status)) fs::permissions(path_from(temporary_), status.permissions() & fs::perms::all, unsupported);
}

AtomicFile::~AtomicFile() {
  file_.close();
  std::error_code ignored;
  if (guard_) fs::remove(path_from(temporary_), ignored);
}

void AtomicFile::write(std::string_view bytes) { check_write(name_, file_.write(bytes)); }

void AtomicFile::write_over_start(std::string_view bytes) {
  check_write(name_, file_.rewind());
  write(bytes);
}

void AtomicFile::commit() {
  check_write(name_, file_.close());
  if (!guard_) return;
  std::error_code error;
  fs::rename(path_from(temporary_), path_from(target_), error);
  if (error) throw Refusal(say::cannot_write_file, name_, error.message());
  guard_.reset();
}

void AtomicFile::commit_durably() {
  check_write(name_, file_.sync());
  commit();
  sync_folder(path_text(folder_of(path_from(target_))));
}

FileLock::FileLock(const std::string& path, const Message& in_use) {
  const fs::path target = link_target(path);
  lock_path_ = path_text(folder_of(target) / path_from('.' + path_text(target.filename()) + ".lock"));
  const int error = file_.open(lock_path_, File::Use::lock);
  if (error == EWOULDBLOCK) throw Refusal(in_use);
  check_write(path, error);
  guard_.emplace(lock_path_);
}

FileLock::~FileLock() {
  std::error_code ignored;
  fs::remove(path_from(lock_path_), ignored);
}

bool would_replace(const std::string& path, const std::string& other) {
  if (other == "-") return is_standard_input(path);
  if (fs::is_other(status_of(path_from(path)))) return false;
  const fs::path ours = link_target(path);
  const fs::path theirs = link_target(other);
  std::error_code missing;
  return fs::equivalent(ours, theirs, missing) ||
         (ours.filename() == theirs.filename() && fs::equivalent(folder_of(ours), folder_of(theirs), missing));
}

}  // namespace lightsout::io
