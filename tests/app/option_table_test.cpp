// The man page and the completions each hold a passage that is made from the table of options. With LIGHTSOUT_REWRITE
// set, this test writes those passages, and otherwise it checks them.
#include "app/option_table.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace lightsout::io {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
  std::string safe;
  for (const char letter : text)
    safe += special.find(letter) == special.npos ? std::string{letter} : std::string{'\\', letter};
  return safe;
}

std::string man_passage() {
  std::string text = ".SH COMMANDS\n";
  for (const CommandRow& command : command_table()) {
    text += fmt::format(".TP\n.BI {} \" {}\"\n{}.\n", command.name, command.operands, command.summary);
  }
  text += ".SH OPTIONS\n";
  for (const OptionGroup& group : option_table()) {
    const auto own =
        std::ranges::find_if(command_table(), [&](const CommandRow& row) { return group.verbs.has(row.verb); });
    text += group.title.empty() ? fmt::format(".SS {}\n", own->name)
                                : fmt::format(".SS {} (every command but judge)\n", group.title);
    for (const OptionRow& option : group.options) {
      text += fmt::format(".TP\n.BI \\-\\-{} \" {}\"\n{}.\n", escaped(option.name, "-"), option.value,
                          escaped(option.help, "-"));
    }
  }
  return text;
}

std::string bash_passage() {
  std::string names;
  std::string text;
  for (const CommandRow& command : command_table()) {
    names += fmt::format("{} ", command.name);
    if (!command.choices.empty()) text += fmt::format("    {}) echo {} ;;\n", command.name, command.choices);
  }
  for (const OptionGroup& group : option_table()) {
    for (const OptionRow& option : group.options) {
      const std::string label = fmt::format("    --{})", option.name);
      if (!option.choices.empty() && text.find(label) == text.npos)
        text += fmt::format("{} echo {} ;;\n", label, option.choices);
    }
  }
  return fmt::format("    lightsout) echo {}--help --version ;;\n{}", names, text);
}

std::string zsh_passage() {
  std::string text;
  for (const CommandRow& command : command_table()) {
    text += fmt::format("actions+=(\"{}:{}\")\n", command.name, command.summary);
    text += fmt::format("[[ $verb == {} ]] && own+=('{}')\n", command.name,
                        command.choices.empty() ? "*:file:_files" : fmt::format("1:dialect:({})", command.choices));
  }
  for (const OptionGroup& group : option_table()) {
    std::string verbs;
    for (const CommandRow& row : command_table())
      verbs += group.verbs.has(row.verb) ? fmt::format("|{}", row.name) : "";
    text += fmt::format("[[ $verb == ({}) ]] && own+=(\n", verbs.substr(1));
    for (const OptionRow& option : group.options) {
      const std::string action = !option.choices.empty()  ? fmt::format("({})", option.choices)
                                 : option.value == "FILE" ? "_files"
                                                          : " ";
      text += fmt::format("  \"{}--{}{}[{}]{}\"\n", option.value == "FAULT" ? "*" : "", option.name,
                          option.value.empty() ? "" : "=", escaped(option.help, ":[]"),
                          option.value.empty() ? "" : fmt::format(":{}:{}", option.value, action));
    }
    text += ")\n";
  }
  return text;
}

void expect_passage(const char* name, const std::string& passage) {
  const std::filesystem::path path = std::filesystem::path(LIGHTSOUT_SOURCE) / "packaging" / name;
  std::ostringstream stream;
  stream << std::ifstream(path).rdbuf();
  std::string text = stream.str();
  const std::size_t first = text.find('\n', text.find("From the table of options")) + 1;
  const std::size_t end = text.rfind('\n', text.find("End of the table")) + 1;
  ASSERT_TRUE(first != 0 && first <= end) << name;
  if (std::getenv("LIGHTSOUT_REWRITE") != nullptr) {
    std::ofstream(path) << text.replace(first, end - first, passage);
  } else {
    EXPECT_EQ(text.substr(first, end - first), passage) << "run this test with LIGHTSOUT_REWRITE=1 to renew " << name;
  }
}

TEST(OptionTable, GivesTheManPageAndTheCompletions) {
  expect_passage("lightsout.1.in", man_passage());
  expect_passage("completion.bash", bash_passage());
  expect_passage("completion.zsh", zsh_passage());
}

}  // namespace
}  // namespace lightsout::io
