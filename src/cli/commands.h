// The subcommands of `heddle`. Each reports a failure by throwing.
#pragma once

#include <string>

#include "driver/workspace.h"
#include "support/process.h"

namespace heddle::cli {

/// Replaces this process with the program, after building it if `file` is a source file. Throws driver::ToolFailure if
/// the build fails.
[[noreturn]] void run_file(const std::string& file, const CommandLine& arguments);

/// The command that runs `file`. A source file is first built in the workspace, with `flags`. Throws as run_file does.
CommandLine prepare_program(const std::string& file, const CommandLine& arguments, const CommandLine& flags,
                            driver::Workspace& workspace);

void list_devices();

void describe_cache();
void clear_cache();

}  // namespace heddle::cli
