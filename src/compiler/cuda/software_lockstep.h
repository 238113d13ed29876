// Lockstep in software on an NVIDIA GPU, for kernels whose lanes may wait for each other.
#pragma once

#include <llvm/IR/Function.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// Schedules the kernel's warps in software (abi/sites.h, devicelib/cuda/lockstep.cpp) if a spinning lane may wait for
/// another lane of its warp that the GPU would not run. That happens if the other lane may first reach a marker or a
/// warp operation, or if the loop polls by plain reads. The kernel then needs only NVIDIA's own execution model, so it
/// is marked independent. Any other kernel keeps its schedule.
///
/// Needs order_lanes, and primitives that are still calls.
void schedule_lanes_in_software(llvm::Function& kernel, LlvmPasses& passes);

}  // namespace heddle::compiler::cuda
