#include "support/demangle.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace heddle {
namespace {

/// Where `text` first has one of `stops` outside all brackets, or its size.
size_t find_outside_brackets(std::string_view text, std::string_view stops) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && stops.find(text[at]) != std::string_view::npos) return at;
    if (text[at] == '<' || text[at] == '(' || text[at] == '{') ++depth;
    if (text[at] == '>' || text[at] == ')' || text[at] == '}') --depth;
  }
  return text.size();
}

}  // namespace

std::string demangle(const std::string& name) {
  // Clang sets the private kernels of relocatable code apart with a suffix, which the library cannot read.
  const std::string symbol = name.substr(0, name.find(".intern."));
  const std::unique_ptr<char, decltype(&std::free)> text(
      name.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
  return text != nullptr ? text.get() : name;
}

std::string kernel_label(const std::string& name) {
  std::string text = demangle(name);
  const size_t first_comma = text.find(", ");
  if (!name.starts_with(kSyclKernelPrefix) || first_comma == std::string::npos) return text;

  std::string_view type = std::string_view(text).substr(first_comma + 2);
  type = type.substr(0, find_outside_brackets(type, ","));
  // A type that is declared in a command group has the group's lambda in its name.
  const size_t lambda = find_outside_brackets(type, "{$");
  if (lambda == type.size() || lambda < 2) return std::string(type);
  std::string_view last = type;
  for (size_t at = 0; (at = find_outside_brackets(last, ":")) + 2 < last.size();) last.remove_prefix(at + 2);
  if (!last.starts_with('{') && !last.starts_with('$')) return std::string(last);
  const long line = std::strtol(name.c_str() + kSyclKernelPrefix.size(), nullptr, 10);
  return std::string(type.substr(0, lambda - 2)) + ": line " + std::to_string(line);
}

}  // namespace heddle
