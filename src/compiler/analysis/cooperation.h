// Evidence that the lanes of a warp work together on global memory, through accesses that are neither volatile nor
// atomic. Few addresses in global memory can be proved to differ between lanes, so ordering all such accesses would
// slow nearly every kernel. Lockstep covers them where these tests find that a kernel may depend on it.
#pragma once

#include <llvm/IR/Module.h>

namespace heddle::compiler {

/// Whether the code has a warp operation, or works out a thread's lane.
bool knows_its_lanes(const llvm::Module& module, unsigned warp_size);

/// Whether this is a fence or an atomic operation with that ordering, or a stronger one.
bool acquires(const llvm::Instruction& instruction);
bool releases(const llvm::Instruction& instruction);

/// Whether the instruction writes a value that is the same for the whole block, such as zero.
bool stores_default(const llvm::Instruction& instruction);

/// Whether the two addresses name a thread's own elements. They are then sums of the same terms, one of which depends
/// on the lane, and differ only in factors and offsets that all threads share:
///
///     row[lane], row[lane + 32 * k]         // own
///     row[lane], row[0]                     // not: the second is every lane's
///     row[lane], row[columns[lane]]         // not: the terms differ
///
/// A loaded index counts as the lane's own only with `trusts_loads`, since another lane may load the same one later.
bool are_own_elements(const llvm::Value& a, const llvm::Value& b, bool trusts_loads);

}  // namespace heddle::compiler
