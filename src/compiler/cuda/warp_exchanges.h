#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler::cuda {

/// Puts a warp barrier wherever lanes may pass values through shared memory with none, as AMD's lockstep lets them.
/// Code that runs between the same block barriers as a loop in which a lane may wait for another gets none, since
/// the two might then wait for each other.
///
/// Run it before the optimiser, which would move such accesses past each other.
void order_warp_exchanges(llvm::Module& module);

}  // namespace heddle::compiler::cuda
