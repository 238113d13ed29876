// Fills.
#pragma once

#include "core/queue/command.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Checked, for a stream or a graph node.
Command fill_command(const hipMemsetParams& fill);

}  // namespace heddle::hip
