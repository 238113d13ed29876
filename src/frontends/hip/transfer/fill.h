// Memory fills (hipMemset*).
#pragma once

#include "core/queue/command.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Validates `fill` and makes its command.
Command fill_command(const hipMemsetParams& fill);

}  // namespace heddle::hip
