#include "driver/response_file.h"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

#include "support/error.h"
#include "support/files.h"

namespace heddle::driver {
namespace {

// Limits for one command. Without them, a chain of files that each name the next twice would grow exponentially.
constexpr size_t kMaxFiles = 1024;
constexpr size_t kMaxBytes = 16 << 20;

class Expansion {
 public:
  CommandLine take() { return std::move(words_); }

  void add(const CommandLine& arguments) {
    for (const std::string& argument : arguments) {
      if (argument.size() >= 2 && argument[0] == '@') {
        add_file(argument.substr(1));
      } else {
        words_.push_back(argument);
      }
    }
  }

 private:
  void add_file(const std::string& path) {
    if (std::ranges::count(open_files_, path) > 0)
      fail(Status::invalid_value, "the response file {} includes itself", path);
    const std::string text = read_file(path, kMaxBytes);
    if (text.find('\0') != std::string::npos)
      fail(Status::invalid_value, "the response file {} is binary or UTF-16, and must be UTF-8 text", path);
    bytes_ += text.size();
    if (++files_ > kMaxFiles || bytes_ > kMaxBytes) {
      fail(Status::invalid_value, "at {}, the response files pass the limit of {} files or {} MiB", path, kMaxFiles,
           kMaxBytes >> 20);
    }
    open_files_.push_back(path);
    add(split_response_file(text));
    open_files_.pop_back();
  }

  CommandLine words_;
  std::vector<std::string> open_files_;
  size_t files_ = 0;
  size_t bytes_ = 0;
};

}  // namespace

CommandLine split_response_file(std::string_view text) {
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

CommandLine expand_response_files(const CommandLine& arguments) {
  Expansion expansion;
  expansion.add(arguments);
  return expansion.take();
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
