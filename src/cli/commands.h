// The subcommands of `heddle`. Each reports a failure by throwing.
#pragma once

#include <string>

#include "support/process.h"

namespace heddle::cli {

/// Becomes the program, after building it if `file` is a source file. Throws driver::ToolFailure if it does not build.
[[noreturn]] void run_file(const std::string& file, const CommandLine& arguments);

void list_devices();

void describe_cache();
void clear_cache();

}  // namespace heddle::cli
