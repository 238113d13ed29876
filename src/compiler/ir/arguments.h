// How a kernel's arguments reach it.
#pragma once

#include <llvm/IR/Function.h>

#include <vector>

#include "support/container.h"

namespace heddle::compiler {

/// The offset and size of each parameter in a launch's packed arguments. Throws compile_failed if they take over 1 MiB.
std::vector<ParameterInfo> parameter_layout(const llvm::Function& kernel);

/// The pointer parameters at `indices` are passed an offset into dynamic shared memory. This makes the kernel turn each
/// offset into an address.
void bind_shared_parameters(llvm::Function& kernel, const std::vector<uint32_t>& indices);

}  // namespace heddle::compiler
