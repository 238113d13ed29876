#include "compiler/analysis/sites.h"

#include "compiler/analysis/block_order.h"
#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/progress.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

bool is_meeting(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  return name == kOrderLanes || name == kGiveWay || is_warp_operation(name);
}

bool has_own_sites(const Function& function, const Progress& progress) {
  return any_of(function, [&](const BasicBlock& block) {
    return progress.waiting_loop(&block) != nullptr || any_of(block, is_meeting);
  });
}

}  // namespace

std::vector<Site> find_sites(Function& kernel) {
  const Progress progress(*kernel.getParent());
  const bool is_independent = execution_model(kernel) == ExecutionModel::independent;
  const std::vector<Function*> functions = callees_first(kernel);
  if (none_of(functions, [&](Function* function) { return has_own_sites(*function, progress); })) return {};

  std::vector<Site> sites;
  uint32_t positions = 0;
  const auto add = [&](Instruction& instruction, Overtaking overtaking, uint32_t flags) -> Site& {
    return sites.emplace_back(Site{&instruction, make_site(positions++, overtaking, flags)});
  };
  // Callees get the lower numbers, so that lanes inside a call finish it before the lanes that are past it go on.
  const DenseSet<Function*> recursive = recursive_functions(*kernel.getParent());
  DenseSet<const Function*> with_sites;
  for (Function* function : functions) {
    if (recursive.contains(function) &&
        any_of(callees_first(*function), [&](Function* reached) { return has_own_sites(*reached, progress); }))
      with_sites.insert(function);
  }
  for (Function* function : functions) {
    const size_t sites_before_function = sites.size();
    const BlockOrder order(*function);
    DenseMap<const Loop*, size_t> sites_before;
    DenseMap<const Loop*, uint32_t> entry_numbers;
    for (BasicBlock* block : order.blocks()) {
      const Loop* loop = order.loops().getLoopFor(block);
      sites_before.try_emplace(loop, sites.size());
      if (progress.waiting_loop(block) != nullptr)
        entry_numbers[loop] = make_site(positions++, progress.overtaking_before(block->front()));
      for (Instruction& instruction : *block) {
        if (!is_meeting(instruction) && !with_sites.contains(defined_callee(instruction))) continue;
        const bool by_mask = is_independent && is_warp_operation(callee_name(instruction));
        add(instruction, progress.overtaking_before(instruction), by_mask ? kMeetsByMask : 0);
      }
      // Every block of a loop leads to the latch, so the latch is the loop's last block in this order.
      if (loop == nullptr || block != loop->getLoopLatch()) continue;
      Instruction& end = *block->getTerminator();
      if (const WaitingLoop* waiting = progress.waiting_loop(loop->getHeader())) {
        Site& site = add(end, waiting->overtaking, kEndsWaitingLoop);
        site.preheader = loop->getLoopPreheader();
        site.entry_number = entry_numbers[loop];
        site.is_lock = waiting->is_lock;
      } else if (sites.size() != sites_before[loop]) {
        add(end, progress.overtaking_before(end), 0);
      }
    }
    if (sites.size() != sites_before_function) with_sites.insert(function);
  }
  return sites;
}

}  // namespace heddle::compiler
