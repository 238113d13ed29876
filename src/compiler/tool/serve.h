#pragma once

namespace heddle::compiler {

/// Answers requests on the standard streams until the input ends (abi/compile_request.h).
void serve();

}  // namespace heddle::compiler
