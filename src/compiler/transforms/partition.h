// Cuts long functions and basic blocks into pieces, to avoid LLVM's quadratic compile times.
#pragma once

#include <llvm/IR/Module.h>

#include <vector>

namespace heddle::compiler {

using Part = std::vector<llvm::BasicBlock*>;

/// Groups a function's blocks into parts of about `part_size` instructions, splitting long blocks first. Each part is
/// consecutive in BlockOrder, and a loop of up to `max_loop_size` instructions stays in one part. The entry block
/// starts the first part. Unreachable blocks are erased.
std::vector<Part> partition_blocks(llvm::Function& function, unsigned part_size, unsigned max_loop_size);

/// Splits basic blocks of more than `max_block_size` instructions, since code generation takes time quadratic in a
/// block's length. The pieces fall through to each other, so this adds no jump. Run it just before code generation.
void bound_code_generation(llvm::Module& module, unsigned max_block_size);

}  // namespace heddle::compiler
