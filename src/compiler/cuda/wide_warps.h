// Warps of 64 lanes on an NVIDIA GPU, whose own have 32.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// If the kernel's warps are wider than the GPU's, this redefines the warp size and the lane id, which the device
/// library gave the GPU's values. It must run before anything is inlined or optimised. schedule_lanes_in_software
/// replaces the warp operations later.
void bind_wide_warps(llvm::Module& module, unsigned warp_size);

}  // namespace heddle::compiler::cuda
