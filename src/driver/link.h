// Builds the link command.
#pragma once

#include "driver/invocation.h"

namespace heddle::driver {

/// The command that links `inputs`, which are files and linker flags in the user's order, with Heddle's runtime.
CommandLine link_command(const Invocation& invocation, const CommandLine& inputs);

}  // namespace heddle::driver
