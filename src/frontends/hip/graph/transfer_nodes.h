// Copy and fill nodes. The driver-style calls ignore their context: a node belongs to the current device.
#pragma once

#include "frontends/hip/command/copy_request.h"

namespace heddle::hip {

// The commands of copy and fill nodes, with their parameters attached.
Command copy_node(const CopyRequest& request);
Command fill_node(const hipMemsetParams& fill);

}  // namespace heddle::hip
