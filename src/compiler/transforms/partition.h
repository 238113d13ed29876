#pragma once

#include <llvm/IR/Module.h>

#include <vector>

namespace heddle::compiler {

using Part = std::vector<llvm::BasicBlock*>;

/// Deals a function's blocks into parts of about `part_size` instructions, and cuts long blocks to that end. Neighbours
/// stay together, and a loop of up to `max_loop_size` instructions stays whole. The entry is first in the first part.
/// Unreachable blocks are erased.
std::vector<Part> partition_blocks(llvm::Function& function, unsigned part_size, unsigned max_loop_size);

/// Keeps the time for code generation, which must come next, from growing with the square of a block's length. It cuts
/// blocks of more than `max_block_size` instructions, which costs no jump.
void bound_code_generation(llvm::Module& module, unsigned max_block_size);

}  // namespace heddle::compiler
