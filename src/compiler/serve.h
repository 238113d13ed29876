#pragma once

#include "abi/compile_request.h"

namespace heddle::compiler {

/// Never throws: a failure comes back in the reply.
CompileReply compile(const CompileRequest& request);

/// Answers requests on the standard streams until the input ends (abi/compile_request.h).
void serve();

}  // namespace heddle::compiler
