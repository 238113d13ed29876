// The order in which the passes run, for each target.
#pragma once

#include "compiler/compilation.h"

namespace heddle::compiler {

/// Runs all the passes between link_kernel and Compilation::emit.
void run_pipeline(Compilation& compilation);

/// Runs one pass, after any that must come first to bring the IR to the stage that it needs.
/// Throws invalid_value if the IR is already past that stage.
void run_alone(Compilation& compilation, Pass pass);

}  // namespace heddle::compiler
