// `heddle-kernelc serve`, the compiler process that the runtime talks to.
#pragma once

namespace heddle::compiler {

/// Answers requests on the standard streams until the input ends (abi/compile_request.h).
void serve();

/// The same for the requests of jit/background_request.h.
void serve_in_background();

}  // namespace heddle::compiler
