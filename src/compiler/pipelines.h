#pragma once

#include "compiler/compilation.h"

namespace heddle::compiler {

/// Runs all the passes that take a module from link_kernel to where Compilation::emit can make code of it.
void run_pipeline(Compilation& compilation);

/// Runs one pass, after any that must come first to bring the IR to the stage that it needs.
/// Throws invalid_value if the IR is already past that stage.
void run_alone(Compilation& compilation, Pass pass);

}  // namespace heddle::compiler
