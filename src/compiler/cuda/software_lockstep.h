#pragma once

#include <llvm/IR/Function.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// Schedules the kernel's warps in software (abi/sites.h) if a lane may wait for another of its warp, and the GPU would
/// not let that one run: it may come to a marker or a warp operation first, or the loop polls by plain reads. All that
/// the kernel then needs is NVIDIA's own model, so it is marked independent. Any other is left alone.
///
/// Needs order_lanes, and primitives that are still calls.
void schedule_lanes_in_software(llvm::Function& kernel, LlvmPasses& passes);

}  // namespace heddle::compiler::cuda
