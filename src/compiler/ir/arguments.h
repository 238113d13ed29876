#pragma once

#include <llvm/IR/Function.h>

#include <vector>

#include "support/container.h"

namespace heddle::compiler {

/// Where a launch packs each of the kernel's arguments.
std::vector<ParameterInfo> parameter_layout(const llvm::Function& kernel);

/// Makes each of these pointer parameters stand for an offset into dynamic shared memory.
void bind_shared_parameters(llvm::Function& kernel, const std::vector<uint32_t>& indices);

}  // namespace heddle::compiler
