// The command lines of clang's passes over a source file.
#pragma once

#include <string>

#include "driver/invocation.h"

namespace heddle::driver {

enum class Side { host, device };

/// The clang command for one side of `source`, without the input, the output and the stage to stop at. `unit_id` keeps
/// the file's private device symbols distinct from other files', and must be the same for both sides.
CommandLine pass_command(const Invocation& invocation, const Input& source, Side side, const std::string& unit_id);

/// The flags that make a pass write the files that it reads to `file`, as a make rule with a placeholder target.
CommandLine dependency_flags(const Invocation& invocation, Side side, const std::string& file);

/// The user's own flags for one side.
CommandLine user_flags(const Invocation& invocation, Side side);

}  // namespace heddle::driver
