#pragma once

#include <string>

#include "jit/descriptor.h"

namespace heddle::jit {

/// Starts `program serve` as no child of this process, and returns a socket joined to its standard input and output.
/// It inherits standard error and no other descriptor. Throws compile_failed if it cannot start.
Descriptor start_detached_server(const std::string& program);

}  // namespace heddle::jit
