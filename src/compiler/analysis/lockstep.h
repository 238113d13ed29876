// Finds where the lanes of a warp must meet for their accesses to happen in lockstep order. It serves every target.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "compiler/analysis/addresses.h"

namespace heddle::compiler {

/// An access that must wait until the other lanes of its warp have made certain earlier accesses.
struct Conflict {
  /// Those earlier accesses. A null entry stands for accesses that the analysis has merged to save time.
  llvm::SmallVector<llvm::Instruction*, 2> earlier;
  /// The access is a memcpy or memmove, and one lane's source may overlap another lane's destination.
  bool is_within_copy = false;

  /// A mild conflict needs no barrier as long as the lanes run together and no compiler swaps two writes. The access is
  /// a write, and each earlier access is a write too, or a load on which it depends. Resolving a mild conflict orders
  /// only these pairs, and no other accesses.
  bool is_mild = false;
};

/// Finds the accesses before which a warp's lanes must meet, so that every pair of accesses that may conflict happens
/// in program order.
///
/// A pair may conflict unless it is proved that two lanes cannot touch the same byte through it. This covers shared
/// memory. It covers global memory if each access is volatile or atomic. It covers two accesses through the same global
/// pointer if one is volatile, or with `knows_lanes` if lanes may exchange through them (cooperation.h). A
/// plain access also conflicts with an acquire before it, and with a release after it.
///
///     if (lane == 0) s = v;   // earlier
///     x = s;                  // a conflict
///     y = s;                  // none, since the lanes have just met
///
/// It must run before LLVM's optimiser, which merges and moves accesses as if there were only one thread.
///
/// A block's terminator can have a mild conflict too, with no earlier accesses. It marks a join that must be kept.
/// Otherwise LLVM could turn `if (c) write; if (!c) read;` into the two sides of one branch, which have no order.
llvm::MapVector<llvm::Instruction*, Conflict> find_conflicts(llvm::Function& function, const MemoryAccesses& accesses,
                                                             LaneAddresses& addresses, bool knows_lanes);

}  // namespace heddle::compiler
