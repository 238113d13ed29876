#include "compiler/cpu/vector/analysis/printers.h"

#include <llvm/IR/ModuleSlotTracker.h>

#include "compiler/cpu/vector/analysis/divergence.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

constexpr const char* kKinds[] = {"unknown", "uniform", "strided", "varying"};

raw_ostream& start_line(const Value& value, ModuleSlotTracker& names, raw_ostream& output) {
  output << "; ";
  value.printAsOperand(output, /*PrintType=*/false, names);
  return output << ": ";
}

}  // namespace

void print_shapes(Function& thread, const Layout& layout, raw_ostream& output) {
  const Divergence divergence(thread, layout);
  ModuleSlotTracker names(thread.getParent());
  names.incorporateFunction(thread);
  for (const BasicBlock* block : divergence.order().blocks()) {
    for (const Instruction& value : *block) {
      if (value.getType()->isVoidTy()) continue;
      const Shape shape = divergence.shape(&value);
      start_line(value, names, output) << kKinds[shape.kind];
      if (shape.kind == Shape::strided) output << " " << shape.stride;
      if (shape.is_checked) output << ", checked";
      if (shape.has_scalars() && shape.aligned_bits != 0) output << ", aligned " << unsigned(shape.aligned_bits);
      output << "\n";
    }
  }
}

void print_divergence(Function& thread, const Layout& layout, raw_ostream& output) {
  const Divergence divergence(thread, layout);
  const LoopInfo& loops = divergence.order().loops();
  ModuleSlotTracker names(thread.getParent());
  names.incorporateFunction(thread);
  DenseSet<const BasicBlock*> with_all_lanes;
  for (const BasicBlock* block : divergence.order().blocks()) {
    if (block->isEntryBlock() ||
        (divergence.keeps_origin_lanes(block) && with_all_lanes.contains(divergence.common_origin(block))))
      with_all_lanes.insert(block);
    start_line(*block, names, output) << (with_all_lanes.contains(block) ? "all lanes" : "some lanes");
    if (divergence.is_join(block)) output << ", join";
    if (loops.isLoopHeader(block))
      output << (divergence.is_divergent(loops.getLoopFor(block)) ? ", divergent loop" : ", uniform loop");
    if (succ_size(block) > 1) output << (divergence.branches_apart(block) ? ", divergent branch" : ", uniform branch");
    output << "\n";
  }
}

}  // namespace heddle::compiler::cpu
