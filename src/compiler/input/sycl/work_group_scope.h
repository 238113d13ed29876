// SYCL's hierarchical parallelism: parallel_for_work_group and parallel_for_work_item.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Makes a block's threads run a hierarchical kernel together. The first thread runs the code at work-group scope,
/// whose variables move to shared memory. It pauses at each parallel_for_work_item, and all threads run that:
///
///     int x = f();                         =>   if (first thread) shared_x = f();
///     g.parallel_for_work_item(use(x));         barrier; use(shared_x); barrier;
///
/// The module must be linked, and have no calls through pointers.
void lower_work_group_scope(llvm::Module& module);

}  // namespace heddle::compiler
