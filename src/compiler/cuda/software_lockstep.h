#pragma once

#include <llvm/IR/Function.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// If a lane may wait for another of its warp, and that one may come to a marker or a warp operation first, schedules
/// the kernel's warps in software (abi/sites.h). All that it then needs of the GPU is NVIDIA's own model, so the kernel
/// is marked independent. Any other kernel is left alone.
///
/// Needs order_lanes, and primitives that are still calls.
void schedule_lanes_in_software(llvm::Function& kernel, LlvmPasses& passes);

}  // namespace heddle::compiler::cuda
