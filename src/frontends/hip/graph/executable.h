// Executable graphs.
#pragma once

#include "core/queue/command.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Refuses a command of another type than the node's.
void set_executable_node(hipGraphExec_t executable, hipGraphNode_t node, Command command);

}  // namespace heddle::hip
