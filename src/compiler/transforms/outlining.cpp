#include "compiler/transforms/outlining.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

#include "compiler/ir/helpers.h"
#include "compiler/transforms/partition.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kRegionAttribute = "heddle-region";

// In instructions.
constexpr unsigned kRegionSize = 500;
constexpr unsigned kMaxWholeLoopSize = 2000;
constexpr unsigned kMinRegionSize = 50;  // A smaller region is outlined only if it has a loop.

bool must_stay(const BasicBlock& block) {
  return block.isEntryBlock() || any_of(block, IsaPred<AllocaInst, LifetimeIntrinsic, ReturnInst>);
}

struct Region {
  ArrayRef<BasicBlock*> blocks;
  bool is_worth_outlining = false;
};

/// The longest prefix of `blocks` that is entered only at its first block, and exits to only one block.
Region leading_region(ArrayRef<BasicBlock*> blocks) {
  SmallPtrSet<const BasicBlock*, 32> inside;
  SmallPtrSet<const BasicBlock*, 8> side_entries;
  SmallPtrSet<const BasicBlock*, 8> exits;
  size_t size = 0;
  bool has_loop = false;
  Region longest{blocks.take_front()};
  for (const BasicBlock* block : blocks) {
    if (must_stay(*block)) break;
    inside.insert(block);
    side_entries.erase(block);
    exits.erase(block);
    size += block->size();
    for (const BasicBlock* from : predecessors(block)) {
      if (block != blocks.front() && !inside.contains(from)) side_entries.insert(from);
    }
    for (const BasicBlock* to : successors(block)) {
      has_loop |= inside.contains(to);
      if (!inside.contains(to)) exits.insert(to);
    }
    if (side_entries.empty() && exits.size() == 1)
      longest = {blocks.take_front(inside.size()), has_loop || size >= kMinRegionSize};
  }
  return longest;
}

}  // namespace

std::vector<Function*> outline_regions(Function& function, LengthLimit limit) {
  const bool is_long = function.size() > limit.blocks || function.getInstructionCount() > limit.instructions;
  if (!is_long || function.hasOptNone()) return {};
  const std::vector<Part> parts = partition_blocks(function, kRegionSize, kMaxWholeLoopSize);
  std::vector<ArrayRef<BasicBlock*>> regions;
  for (ArrayRef<BasicBlock*> rest : parts) {
    while (!rest.empty()) {
      const Region region = leading_region(rest);
      if (region.is_worth_outlining) regions.push_back(region.blocks);
      rest = rest.drop_front(region.blocks.size());
    }
  }
  std::vector<Function*> functions;
  const CodeExtractorAnalysisCache cache(function);
  for (const ArrayRef<BasicBlock*> blocks : regions) {
    Function* outlined = CodeExtractor(blocks).extractCodeRegion(cache);
    if (outlined == nullptr) continue;
    outlined->addFnAttr(kRegionAttribute);
    // The region may contain a barrier, so LLVM must not move, duplicate or inline the call.
    outlined->removeFnAttr(Attribute::AlwaysInline);
    for (const auto kind : {Attribute::Convergent, Attribute::NoDuplicate, Attribute::NoInline})
      outlined->addFnAttr(kind);
    functions.push_back(outlined);
  }
  return functions;
}

void outline_regions(Module& module, LengthLimit limit) {
  for (Function* function : SmallVector<Function*>(make_pointer_range(module))) outline_regions(*function, limit);
}

bool inline_regions(Module& module) {
  bool found = false;
  // In reverse order, since inlining a call moves all the instructions after it in its block.
  for (Function& region : make_early_inc_range(reverse(module))) {
    if (!region.hasFnAttribute(kRegionAttribute)) continue;
    found = true;
    // The assumptions are no longer needed, and would slow down every later query about the values that they mention.
    for (AssumeInst* assumption : instructions_of<AssumeInst>(region)) assumption->eraseFromParent();
    // Otherwise the inliner would copy the attributes that were deduced for the region onto every call inside it.
    region.setAttributes({});
    for (User* user : make_early_inc_range(region.users())) {
      cast<CallInst>(user)->setAttributes({});
      InlineFunctionInfo unused;
      InlineFunction(*cast<CallInst>(user), unused);
    }
    region.eraseFromParent();
  }
  return found;
}

}  // namespace heddle::compiler
