#include "cli/inputs.hpp"

#include <utility>

#include "formats/json/json_writer.hpp"
#include "io/atomic_file.hpp"
#include "io/words.hpp"
#include "messages/running.hpp"

namespace lightsout::cli {

Inputs::Inputs(const io::Request& request, std::vector<std::string> files, Console& console)
    : Puzzles(request, files.empty() ? std::nullopt : std::optional<Message::Argument>(io::quote(files[0]))),
      options_(request.puzzle_options()),
      files_(std::move(files)),
      rules_file_(request.flags().value("rules")),
      console_(console) {
  if (!from_input()) {
    reader_.emplace(options_);
  } else if (files_.empty()) {
    files_.emplace_back("-");
  }
}

void Inputs::run(const Step& work, const Step& failed) {
  for_each(work, [&](io::Record& record) {
    console_.error(*record.failure);
    failed(record);
  });
}

Inputs::Step Inputs::error_lines() {
  return [this](const io::Record& record) {
    io::write_error_json(console_.out(), record);
    console_.out() << '\n';
  };
}

void Inputs::protect_from(std::string_view option, const std::string& path) const {
  std::vector<std::string> all = files_;
  if (rules_file_) all.push_back(*rules_file_);
  for (const std::string& file : all) {
    if (io::would_replace(path, file)) throw Refusal(say::would_overwrite_input, option, io::quote(path));
  }
}

bool Inputs::next(io::Record& record) {
  console_.keep_up();
  try {
    while (!reader_ || !reader_->next(record)) {
      if (next_file_ == files_.size()) return false;
      reader_.emplace(console_.open(files_[next_file_++]), options_);
    }
    if (Console::interrupted()) throw Interrupted{};
  } catch (const Interrupted&) {
    console_.note(Message(say::stopped_in_input, io::stop_cause()));
    console_.report(Outcome::unproven);
    return false;
  }
  return true;
}

}  // namespace lightsout::cli
