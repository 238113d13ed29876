// Compiles one source file, by running clang's device and host passes.
#pragma once

#include <string>

#include "driver/invocation.h"
#include "driver/workspace.h"

namespace heddle::driver {

/// Compiles one source file up to the invocation's stage, or to an object if the invocation links, and writes its
/// dependency file. An `output` of "-" means standard output. On failure, throws ToolFailure after showing the
/// diagnostics.
void compile(const Invocation& invocation, const Input& source, const std::string& output, Workspace& workspace);

}  // namespace heddle::driver
