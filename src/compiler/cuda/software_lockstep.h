// Lockstep in software on an NVIDIA GPU, for kernels whose lanes may wait for each other, and for warps of 64.
#pragma once

#include <llvm/IR/Function.h>

#include "compiler/ir/llvm_passes.h"

namespace heddle::compiler::cuda {

/// Schedules the kernel's warps in software (abi/sites.h, devicelib/cuda/scheduler.h) if a spinning lane may wait for
/// another lane of its warp that the GPU would not run. That happens if the other lane may first reach a marker or a
/// warp operation, or if the loop polls by plain reads. The kernel then needs only NVIDIA's own execution model, so it
/// is marked independent.
///
/// A kernel for warps of 64 is also scheduled in software if it has any marker or warp operation, since each of its
/// warps is two of the GPU's (devicelib/cuda/wide_warps.cpp). Any other kernel keeps its schedule.
///
/// Needs order_lanes, and primitives that are still calls.
void schedule_lanes_in_software(llvm::Function& kernel, unsigned warp_size, LlvmPasses& passes);

}  // namespace heddle::compiler::cuda
