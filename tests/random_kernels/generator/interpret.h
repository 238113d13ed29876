// The oracle: it runs a kernel's tree directly, and shares no code with Heddle's kernel compiler.
#pragma once

#include "tree.h"

namespace random_kernels {

/// Returns the bytes of global memory after a launch. Throws Undefined if they could rightly be any others.
///
/// All threads of a block take each statement together, under a mask. That is one order which lockstep allows, and
/// races.h makes sure that no other would give another result.
std::vector<uint8_t> interpret(const Kernel& kernel, Shape shape, unsigned warp_size);

}  // namespace random_kernels
