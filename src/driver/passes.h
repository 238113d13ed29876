// The command lines of clang's passes over a source file.
#pragma once

#include <string>

#include "driver/invocation.h"

namespace heddle::driver {

enum class Side { host, device };

/// Clang with the flags for one side of `source`, lacking only the input, the output and the stage to stop at.
/// `unit_id` sets the file's private device symbols apart from those of other files, and is the same for both sides.
CommandLine pass_command(const Invocation& invocation, const Input& source, Side side, const std::string& unit_id);

/// Makes a pass list what it reads in `file`, as a rule for a target with a plain name.
CommandLine dependency_flags(const Invocation& invocation, Side side, const std::string& file);

/// The user's own flags for one side.
CommandLine user_flags(const Invocation& invocation, Side side);

}  // namespace heddle::driver
