#include "compiler/cuda/pass_gate.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

constexpr size_t kMaxIndexSteps = 300;
constexpr size_t kMaxBlocks = 600;

/// Whether straight-line strength reduction looks at the instruction. It compares each such one with all earlier ones.
bool is_index_step(const Instruction& instruction) {
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction)) return !address->hasAllConstantIndices();
  return instruction.getOpcode() == Instruction::Add || instruction.getOpcode() == Instruction::Mul;
}

}  // namespace

PassGate::PassGate(Module& module) : context_(module.getContext()), previous_(context_.getOptPassGate()) {
  size_t index_steps = 0;
  size_t blocks = 0;
  for (const Function& function : module) {
    index_steps = std::max<size_t>(index_steps, count_if(instructions(function), is_index_step));
    blocks = std::max(blocks, function.size());
  }
  if (index_steps > kMaxIndexSteps) skipped_.append({"slsr", "nary-reassociate"});
  // Early CSE runs later, and finds most of what GVN would.
  if (index_steps > kMaxIndexSteps || blocks > kMaxBlocks) skipped_.push_back("gvn");
  if (blocks > kMaxBlocks)
    skipped_.append(
        {"codegenprepare", "machine-sink", "Loop Strength Reduction", "Canonicalize Freeze Instructions in Loops"});
  context_.setOptPassGate(*this);
}

}  // namespace heddle::compiler::cuda
