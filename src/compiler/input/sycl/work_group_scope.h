#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Makes the threads of a block share a hierarchical SYCL kernel. The first runs the code of work-group scope, whose
/// variables move to shared memory, and stops at each parallel_for_work_item for all of them to run that.
/// The module is linked, and has no calls through pointers.
void lower_work_group_scope(llvm::Module& module);

}  // namespace heddle::compiler
