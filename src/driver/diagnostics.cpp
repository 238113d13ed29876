#include "driver/diagnostics.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace heddle::driver {
namespace {

std::string without_colours(std::string_view line) {
  std::string plain;
  bool in_escape = false;
  for (const char character : line) {
    if (character == '\x1b') in_escape = true;
    if (!in_escape) plain += character;
    if (character == 'm') in_escape = false;
  }
  return plain;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool is_count(std::string_view line) {
  return contains(line, " generated when compiling for ") && std::isdigit(static_cast<unsigned char>(line[0]));
}

bool starts_diagnostic(std::string_view line) {
  // Quoted source is indented, or starts with a line number and a bar.
  const size_t after_number = line.find_first_not_of("0123456789");
  if (after_number == std::string_view::npos || line[0] == ' ' || line.substr(after_number).starts_with(" |")) {
    return false;
  }
  const size_t severity = std::min({line.find("warning: "), line.find("error: "), line.find("remark: ")});
  return severity < line.find("note: ");
}

}  // namespace

std::string DiagnosticFilter::unseen(std::string_view output) {
  const std::unordered_set<std::string> earlier = seen_;
  std::string kept;
  std::string include_stack;  // The "In file included from" lines, which belong to the diagnostic after them.
  bool keeping = true;
  while (!output.empty()) {
    const std::string_view line = output.substr(0, std::min(output.find('\n'), output.size() - 1) + 1);
    output.remove_prefix(line.size());
    const std::string plain = without_colours(line);
    if (plain.starts_with("In file included from ")) {
      include_stack += line;
      continue;
    }
    if (is_count(plain)) continue;
    if (starts_diagnostic(plain)) {
      keeping = !earlier.contains(plain);
      seen_.insert(plain);
    }
    if (keeping) kept.append(include_stack).append(line);
    include_stack.clear();
  }
  // Reset the colour, in case the escape code that did so was at the start of a dropped line.
  return contains(kept, "\x1b") ? kept + "\x1b[0m" : kept;
}

}  // namespace heddle::driver
