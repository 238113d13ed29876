#include "driver/dependencies.h"

#include <unordered_set>

namespace heddle::driver {
namespace {

/// Splits at white space and line continuations, and keeps the escapes inside words.
std::vector<std::string> split_rule(std::string_view rule) {
  std::vector<std::string> words(1);
  for (size_t at = 0; at < rule.size(); ++at) {
    const bool is_escape = rule[at] == '\\' && at + 1 < rule.size();
    if (is_escape && rule[at + 1] != '\n') {
      words.back() += rule.substr(at++, 2);
    } else if (is_escape || rule[at] == ' ' || rule[at] == '\n') {
      if (!words.back().empty()) words.emplace_back();
    } else {
      words.back() += rule[at];
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

}  // namespace

std::string quote_for_make(std::string_view path) {
  std::string quoted;
  for (const char character : path) {
    if (character == ' ' || character == '\t' || character == '#') quoted += '\\';
    if (character == '$') quoted += '$';
    quoted += character;
  }
  return quoted;
}

void DependencyList::add_rule(std::string_view rule, const std::string& own_folder) {
  const std::string excluded = quote_for_make(own_folder);
  std::unordered_set<std::string> known(prerequisites_.begin(), prerequisites_.end());
  for (std::string& word : split_rule(rule.substr(rule.find(':') + 1))) {
    if (!word.starts_with(excluded) && known.insert(word).second) prerequisites_.push_back(std::move(word));
  }
}

std::string DependencyList::rule(const std::vector<std::string>& targets, bool with_phony_targets) const {
  std::string text;
  for (const std::string& target : targets) text += (text.empty() ? "" : " ") + target;
  text += ':';
  for (size_t index = 0; index < prerequisites_.size(); ++index) {
    text += (index == 0 ? " " : " \\\n  ") + prerequisites_[index];
  }
  text += '\n';
  for (size_t index = 1; with_phony_targets && index < prerequisites_.size(); ++index) {
    text += "\n" + prerequisites_[index] + ":\n";
  }
  return text;
}

}  // namespace heddle::driver
