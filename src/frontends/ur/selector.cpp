#include "frontends/ur/selector.h"

#include <algorithm>
#include <cctype>

#include "frontends/ur/api.h"

namespace heddle::ur {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

bool is_number(std::string_view word) { return !word.empty() && word.find_first_not_of("0123456789") == word.npos; }

void need_syntax(bool condition, std::string_view part) {
  if (!condition) refuse(UR_RESULT_ERROR_INVALID_VALUE, format("ONEAPI_DEVICE_SELECTOR is malformed at '{}'", part));
}

/// A filter has the form device[.sub-device[.sub-sub-device]].
bool filter_matches(std::string_view filter, uint32_t device) {
  const std::vector<std::string_view> levels = split(filter, '.');
  need_syntax(levels.size() <= 3 && (is_number(levels[0]) || is_among(levels[0], {"*", "gpu", "cpu", "fpga"})), filter);
  for (size_t level = 1; level < levels.size(); ++level) {
    need_syntax(levels[level] == "*" || (is_number(levels[level]) && levels[level - 1] != "*"), filter);
  }
  // A selector's sub-devices are affinity domains, which no Heddle device has, so such a filter matches nothing.
  return levels.size() == 1 && is_among(filter, {"*", "gpu", std::to_string(device)});
}

bool term_matches(std::string_view term, uint32_t device) {
  const std::vector<std::string_view> sides = split(term, ':');
  const bool is_ours = is_among(sides[0], {"*", "heddle"});
  const bool is_another = is_among(sides[0], {"level_zero", "opencl", "cuda", "hip", "native_cpu", "offload"});
  need_syntax(sides.size() == 2 && (is_ours || is_another), term);
  bool matches = false;
  for (const std::string_view filter : split(sides[1], ',')) matches |= filter_matches(filter, device);
  return is_ours && matches;
}

}  // namespace

bool selects(std::string_view selector, uint32_t device) {
  std::string lower(selector);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  bool only_discards = true;
  bool is_accepted = false;
  bool is_discarded = false;
  for (const std::string_view term : split(lower, ';')) {
    if (term.starts_with('!')) {
      is_discarded |= term_matches(term.substr(1), device);
    } else if (!term.empty()) {
      only_discards = false;
      is_accepted |= term_matches(term, device);
    }
  }
  return (is_accepted || only_discards) && !is_discarded;
}

}  // namespace heddle::ur
