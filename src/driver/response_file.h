// Response files (@FILE), in the syntax of GCC and clang.
#pragma once

#include <string>
#include <string_view>

#include "support/process.h"

namespace heddle::driver {

CommandLine split_response_file(std::string_view text);

/// Replaces each @FILE with the words in that file, recursively. Throws if a file cannot be read or includes itself.
CommandLine expand_response_files(const CommandLine& arguments);

/// The text of a response file that holds `arguments`.
std::string response_file_text(const CommandLine& arguments);

}  // namespace heddle::driver
