// hipconfig: tells build systems where HIP is and how to use it.

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "driver/toolchain.h"
#include "support/format.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

struct Fact {
  std::string_view short_flag;
  std::string_view long_flag;
  std::string_view meaning;
  std::string value;
};

std::vector<Fact> facts() {
  const std::string& prefix = install_prefix();
  return {
      {"-v", "--version", "HIP version", hip_version_with_build()},
      {"-p", "--path", "HIP's prefix", prefix},
      {"-R", "--rocmpath", "ROCm's prefix", prefix},
      {"-l", "--hipclangpath", "Folder of HIP's clang++", prefix + "/lib/heddle/bin"},
      {"-P", "--platform", "Platform", "amd"},
      {"-c", "--compiler", "Compiler", "clang"},
      {"-r", "--runtime", "Runtime", "rocclr"},
      {"-C", "--cpp_config", "Flags for a host compiler", display_command(platform_flags())},
  };
}

std::string help() {
  std::string text = "Usage: hipconfig [FLAG...]\n\nPrints what build systems need to know about Heddle's HIP.\n\n";
  for (const Fact& fact : facts()) text += format("  {}, {:<16}{}\n", fact.short_flag, fact.long_flag, fact.meaning);
  return text +
         "  -f, --full          All of these, with labels (the default)\n"
         "  -n, --newline       Ends the answer with a newline, as on a terminal\n";
}

std::string summary() {
  std::string text;
  for (const Fact& fact : facts()) text += format("{}: {}\n", fact.meaning, fact.value);
  return text;
}

int run(const std::vector<std::string_view>& arguments) {
  const std::vector<Fact> known = facts();
  bool newline = isatty(STDOUT_FILENO) != 0;
  std::string answer;
  for (const std::string_view flag : arguments) {
    const auto fact = std::ranges::find_if(
        known, [&](const Fact& each) { return flag == each.short_flag || flag == each.long_flag; });
    if (!answer.empty() && !answer.ends_with('\n') && flag != "-n" && flag != "--newline") answer += '\n';
    if (fact != known.end()) {
      answer += fact->value;
    } else if (flag == "-f" || flag == "--full") {
      answer += summary();
    } else if (flag == "-h" || flag == "--help") {
      answer += help();
    } else if (flag == "-n" || flag == "--newline") {
      newline = true;
    } else {
      std::fputs(format("hipconfig: error: unknown argument '{}'; --help lists them\n", flag).c_str(), stderr);
      return 1;
    }
  }
  if (answer.empty()) answer = summary();
  if (newline && !answer.ends_with('\n')) answer += '\n';
  std::fputs(answer.c_str(), stdout);
  return 0;
}

}  // namespace
}  // namespace heddle::driver

int main(int count, char** arguments) { return heddle::driver::run({arguments + 1, arguments + count}); }
