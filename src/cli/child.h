// Runs the user's program under a tool, which reports once the program has ended.
#pragma once

#include "driver/workspace.h"
#include "support/process.h"

namespace heddle::cli {

[[noreturn]] void fail_to_write(const std::string& path);

/// Throws unless `path` can be written and is not `program` itself. Call it before the run, so that a long run does not
/// end in this error. It leaves the file unchanged, so a run that fails to start does not destroy an earlier result.
void check_writable(const std::string& path, const std::string& program);

/// Runs `file` as `heddle run` would, with the named observer loaded, and waits for it. Meanwhile, termination signals
/// are forwarded to the program and do not end this process. A source file is first built with -g in the workspace, and
/// driver::ToolFailure is thrown if that fails.
ExitStatus run_observed(const char* observer, const std::string& file, const CommandLine& arguments,
                        driver::Workspace& workspace);

}  // namespace heddle::cli
