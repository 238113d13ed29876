// SYCL's group_local_memory, which declares work-group memory by calling a function.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Gives each call of __heddle_declare_local_memory(size, alignment) a __shared__ variable of its own. Functions marked
/// always_inline that make such a call are inlined first, so that two uses of one template stay apart.
void declare_local_memory(llvm::Module& module);

}  // namespace heddle::compiler
