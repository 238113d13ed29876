#pragma once

#include <string>

#include "driver/invocation.h"
#include "driver/workspace.h"

namespace heddle::driver {

/// Takes one source file as far as the invocation's stage, or to an object if it links, and writes its dependency file.
/// `output` is "-" for standard output. Throws ToolFailure once the diagnostics have been shown.
void compile(const Invocation& invocation, const Input& source, const std::string& output, Workspace& workspace);

}  // namespace heddle::driver
