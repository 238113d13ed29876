// Exports the finished kernel to the CPU back end.
#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"

namespace heddle::compiler::cpu {

/// Exports `entry` under the name that the back end looks for, and notes in `compiled` how much stack it needs. Needs
/// bind_context.
void export_entry(llvm::Function& entry, CompiledKernel& compiled);

}  // namespace heddle::compiler::cpu
