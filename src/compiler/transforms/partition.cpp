#include "compiler/transforms/partition.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/analysis/block_order.h"
#include "compiler/ir/llvm_options.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

// In a module with more instructions than this, CodeGenPrepare is told to treat every function as huge.
constexpr unsigned kMaxToReadAgain = 1500;

/// Splits `block` and returns the new blocks. Allocas stay in it, since only those of the entry block get fixed stack
/// slots.
SmallVector<BasicBlock*> cut_block(BasicBlock& block, unsigned max_size) {
  SmallVector<BasicBlock*> pieces;
  SmallVector<Instruction*> body;
  for (Instruction& instruction : block) {
    body.push_back(&instruction);
    if (isa<PHINode, AllocaInst>(instruction)) body.clear();
  }
  // From the end, so that each instruction moves once.
  for (size_t end = body.size(); end > max_size; end -= max_size)
    pieces.push_back(block.splitBasicBlock(body[end - max_size]));
  return pieces;
}

}  // namespace

std::vector<Part> partition_blocks(Function& function, unsigned part_size, unsigned max_loop_size) {
  EliminateUnreachableBlocks(function);
  for (BasicBlock& block : make_early_inc_range(function)) cut_block(block, part_size / 4);

  const BlockOrder order(function);
  const std::vector<BasicBlock*>& blocks = order.blocks();
  std::vector<size_t> size_before{0};
  for (const BasicBlock* block : blocks) size_before.push_back(size_before.back() + block->size());

  std::vector<Part> parts;
  size_t part_start = 0;
  for (size_t first = 0, end = 0; first < blocks.size(); first = end) {
    end = first + 1;
    if (order.loops().isLoopHeader(blocks[first])) {
      const size_t loop_end = order.last_index(order.loops().getLoopFor(blocks[first])) + 1;
      if (size_before[loop_end] - size_before[first] <= max_loop_size) end = loop_end;
    }
    if (parts.empty() || size_before[end] - size_before[part_start] > part_size) {
      parts.emplace_back();
      part_start = first;
    }
    append_range(parts.back(), ArrayRef(blocks).slice(first, end - first));
  }
  return parts;
}

void bound_code_generation(Module& module, unsigned max_block_size) {
  // CodeGenPrepare rescans a whole function after each change, unless it considers the function huge.
  set_llvm_option("cgpp-huge-func", module.getInstructionCount() > kMaxToReadAgain ? "1" : "");
  for (Function& function : module) {
    for (BasicBlock& block : make_early_inc_range(function)) {
      if (block.size() <= max_block_size) continue;
      // CodeGenPrepare would merge the pieces again, unless their addresses are taken.
      for (BasicBlock* piece : cut_block(block, max_block_size / 2)) BlockAddress::get(piece);
    }
  }
}

}  // namespace heddle::compiler
