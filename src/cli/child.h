// Runs the user's program under a tool, which reports once the program has ended.
#pragma once

#include "driver/workspace.h"
#include "support/process.h"

namespace heddle::cli {

[[noreturn]] void fail_to_write(const std::string& path);

/// Changes nothing. A long run must not end in this error, and a failed start must not cost an earlier result.
void check_writable(const std::string& path, const std::string& program);

/// Runs what `heddle run` would, with the observer of this name, and waits. Meanwhile a request to end goes to the
/// program and spares the caller. Throws driver::ToolFailure if a source file does not build; it is built with -g,
/// in the workspace.
ExitStatus run_observed(const char* observer, const std::string& file, const CommandLine& arguments,
                        driver::Workspace& workspace);

}  // namespace heddle::cli
