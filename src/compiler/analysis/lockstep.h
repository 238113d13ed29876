// The analysis behind the lockstep model, for every target.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "compiler/analysis/addresses.h"

namespace heddle::compiler {

/// An access that must wait until the other lanes of its warp have made some earlier ones.
struct Conflict {
  /// Those earlier ones. Null stands for any that the analysis no longer tells apart.
  llvm::SmallVector<llvm::Instruction*, 2> earlier;
  /// It is a copy whose own reads may meet its writes.
  bool is_within_copy = false;

  /// Whether the order would hold anyway as long as the lanes run together, and no compiler swaps two writes: the
  /// earlier accesses are all writes, or reads that this one depends on. Such a conflict orders only those pairs.
  bool is_mild = false;
};

/// Finds enough accesses that, if a warp's lanes meet before each, all pairs that matter happen in program order.
///
/// A pair matters unless it is proved that two lanes cannot touch the same byte in it. That holds for shared memory,
/// and for global memory where both sides are volatile or atomic, or one is volatile and they use the same pointer.
///
///     if (lane == 0) s = v;   // earlier
///     x = s;                  // a conflict
///     y = s;                  // none, since the lanes have just met
///
/// It must see the accesses as the source has them: LLVM's passes merge and move them as if there were one thread.
///
/// The end of a block may have a mild conflict too, with no earlier accesses. Paths join before it, and that must stay
/// so: LLVM would turn `if (c) write; if (!c) read;` into the two sides of one branch, which have no order.
llvm::MapVector<llvm::Instruction*, Conflict> find_conflicts(llvm::Function& function, const MemoryAccesses& accesses,
                                                             LaneAddresses& addresses);

}  // namespace heddle::compiler
