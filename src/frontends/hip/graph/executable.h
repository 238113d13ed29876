// Executable graphs.
#pragma once

#include "core/queue/command.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Replaces a node's command in an executable graph. Refuses a command whose type differs from the node's.
void set_executable_node(hipGraphExec_t executable, hipGraphNode_t node, Command command);

}  // namespace heddle::hip
