#include "compiler/cpu/scalar/fibers.h"

#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/sites.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

/// The lanes without which the operation would give another result. In lockstep, a mask of 0 awaits every lane.
Value* awaited_lanes(IRBuilderBase& builder, const Site& site) {
  Value* mask = site.instruction->getOperand(0);
  if (asks_for_active_lanes(*site.instruction) || (site.number & kMeetsByMask) != 0) return mask;
  return builder.CreateSelect(builder.CreateIsNull(mask), builder.getInt64(-1), mask);
}

void lower(const Site& site) {
  Instruction& instruction = *site.instruction;
  IRBuilder<> builder(&instruction);
  Value* number = builder.getInt32(site.number);
  const StringRef name = callee_name(instruction);
  const auto become = [&](StringRef service, ArrayRef<Value*> arguments) {
    replace(&instruction, call_service(builder, service, instruction.getType(), arguments));
  };
  if (name == kShuffle) {
    become("heddle_cpu_shuffle",
           {number, awaited_lanes(builder, site), instruction.getOperand(1), instruction.getOperand(2)});
  } else if (name == kBallot) {
    become("heddle_cpu_ballot", {number, awaited_lanes(builder, site), instruction.getOperand(1)});
  } else if (name == kWarpBarrier) {
    become("heddle_cpu_step", {number, awaited_lanes(builder, site)});
  } else if (name == kGiveWay) {
    become("heddle_cpu_give_way", {number});
  } else if (name == kOrderLanes) {
    become("heddle_cpu_step", {number, builder.getInt64(0)});
  } else {
    call_service(builder, "heddle_cpu_step", builder.getVoidTy(), {number, builder.getInt64(0)});
  }
}

}  // namespace

bool lower_to_fibers(Function& thread) {
  const std::vector<Site> sites = find_sites(thread);
  for (const Site& site : sites) lower(site);
  bool has_barrier = false;
  for (Function* function : callees_first(thread)) {
    for (CallInst* call : instructions_of<CallInst>(*function)) {
      if (!is_barrier(callee_name(*call))) continue;
      has_barrier = true;
      IRBuilder<> builder(call);
      Value* vote = call->arg_empty() ? builder.getInt32(0) : call->getArgOperand(0);
      replace(call, call_service(builder, "heddle_cpu_barrier", builder.getInt32Ty(), {vote}));
    }
  }
  return has_barrier || !sites.empty();
}

}  // namespace heddle::compiler::cpu
