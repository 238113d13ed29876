// Inserts the markers that keep a warp's accesses in lockstep order.
#pragma once

#include <llvm/IR/Function.h>

#include "abi/compile_request.h"

namespace heddle::compiler {

/// Marks a kOrderLanes that stands for a mild conflict (analysis/lockstep.h).
inline constexpr llvm::StringLiteral kMildAttribute = "heddle-mild";
/// Marks a kOrderLanes that orders no accesses, and only keeps LLVM from removing a join.
inline constexpr llvm::StringLiteral kJoinAttribute = "heddle-join";
/// Marks both writes of a mild conflict between two writes.
inline constexpr llvm::StringLiteral kOrderedWriteMetadata = "heddle.ordered";

/// Makes the lockstep model explicit: puts kOrderLanes before each access that must wait for the warp's other lanes.
/// After it, LLVM may optimise the kernel as one thread's code. It leaves an independent kernel alone.
///
/// Needs inline_into_kernel and lower_atomics, and must come before any pass that touches loads and stores.
void order_lanes(llvm::Function& kernel, const CompileOptions& options);

}  // namespace heddle::compiler
