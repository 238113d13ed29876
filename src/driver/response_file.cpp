#include "driver/response_file.h"

#include <algorithm>
#include <cctype>
#include <string_view>

#include "support/error.h"
#include "support/files.h"

namespace heddle::driver {
namespace {

CommandLine split_words(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  CommandLine words;
  bool in_word = false;
  char open_quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (open_quote == 0 && std::isspace(static_cast<unsigned char>(character))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (character == '\\' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (open_quote != 0 && character == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (character == '"' || character == '\'')) {
      open_quote = character;
    } else {
      words.back() += character;
    }
  }
  return words;
}

void expand(const CommandLine& arguments, std::vector<std::string>& open_files, CommandLine& expanded) {
  for (const std::string& argument : arguments) {
    if (argument.size() < 2 || argument[0] != '@') {
      expanded.push_back(argument);
      continue;
    }
    const std::string path = argument.substr(1);
    if (std::ranges::count(open_files, path) > 0) {
      fail(Status::invalid_value, "the response file {} includes itself", path);
    }
    open_files.push_back(path);
    expand(split_words(read_file(path)), open_files, expanded);
    open_files.pop_back();
  }
}

}  // namespace

CommandLine expand_response_files(const CommandLine& arguments) {
  std::vector<std::string> open_files;
  CommandLine expanded;
  expand(arguments, open_files, expanded);
  return expanded;
}

std::string response_file_text(const CommandLine& arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    text += '"';
    for (const char character : argument) {
      if (character == '"' || character == '\\') text += '\\';
      text += character;
    }
    text += "\"\n";
  }
  return text;
}

}  // namespace heddle::driver
