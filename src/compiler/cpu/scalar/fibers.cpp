#include "compiler/cpu/scalar/fibers.h"

#include <llvm/IR/IRBuilder.h>

#include "compiler/analysis/block_order.h"
#include "compiler/analysis/call_graph.h"
#include "compiler/analysis/exchanges.h"
#include "compiler/analysis/lockstep.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

class FiberLowering {
 public:
  explicit FiberLowering(bool in_lockstep) : in_lockstep_(in_lockstep) {}

  void lower(Function& function) {
    const BlockOrder order(function);
    exchanges_ = find_exchanges(function);
    DenseSet<const Loop*> spinning;
    for (const Loop* loop : order.loops().getLoopsInPreorder()) {
      if (may_spin(*loop)) spinning.insert(loop);
    }
    DenseMap<const Loop*, unsigned> sites_before;
    for (BasicBlock* block : order.blocks()) {
      const Loop* loop = order.loops().getLoopFor(block);
      sites_before.try_emplace(loop, sites_);
      for (Instruction& instruction : make_early_inc_range(*block)) lower(instruction);
      // Each block of a loop leads to its latch, which is therefore the last.
      if (loop == nullptr || block != loop->getLoopLatch()) continue;
      if (spinning.contains(loop)) {
        call_service(*block->getTerminator(), "heddle_cpu_spin", nullptr, {next_site(*block)});
      } else if (sites_ != sites_before[loop]) {
        step(*block->getTerminator());
      }
    }
  }

  bool suspends() const { return suspends_; }

 private:
  void lower(Instruction& instruction) {
    const StringRef name = callee_name(instruction);
    IntegerType* word = Type::getInt32Ty(instruction.getContext());
    const auto become = [&](const char* service, Type* result, ArrayRef<Value*> arguments) {
      replace(&instruction, call_service(instruction, service, result, arguments));
    };
    if (is_barrier(name)) {
      become("heddle_cpu_barrier", word, {name == kBarrier ? ConstantInt::get(word, 0) : instruction.getOperand(0)});
    } else if (name == kShuffle) {
      become("heddle_cpu_shuffle", word,
             {next_site(instruction), instruction.getOperand(1), instruction.getOperand(2)});
    } else if (name == kBallot) {
      become("heddle_cpu_ballot", instruction.getType(), {next_site(instruction), instruction.getOperand(1)});
    } else if (name == kWarpBarrier) {
      become("heddle_cpu_step", nullptr, {next_site(instruction)});
    } else if (exchanges_.contains(&instruction) ||
               (in_lockstep_ &&
                (instruction.isVolatile() || instruction.isAtomic() || calls_definition(instruction)))) {
      step(instruction);
    }
  }

  static bool calls_definition(const Instruction& instruction) {
    return isa<CallInst>(instruction) && !cast<CallInst>(instruction).getCalledFunction()->isDeclaration();
  }

  void step(Instruction& before) { call_service(before, "heddle_cpu_step", nullptr, {next_site(before)}); }

  Value* next_site(const Value& near) { return ConstantInt::get(Type::getInt32Ty(near.getContext()), sites_++); }

  Value* call_service(Instruction& before, const char* name, Type* result, ArrayRef<Value*> arguments) {
    suspends_ = true;
    IRBuilder<> builder(&before);
    const SmallVector<Type*> parameters(arguments.size(), builder.getInt32Ty());
    FunctionType* type = FunctionType::get(result != nullptr ? result : builder.getVoidTy(), parameters, false);
    return builder.CreateCall(before.getModule()->getOrInsertFunction(name, type), arguments);
  }

  bool in_lockstep_;
  DenseSet<const Instruction*> exchanges_;
  bool suspends_ = false;
  unsigned sites_ = 0;
};

}  // namespace

bool lower_to_fibers(Function& thread) {
  // Callees get the lower sites, so that lanes inside a call finish it before those behind it go on.
  const std::vector<Function*> functions = callees_first(thread);
  FiberLowering lowering(any_of(functions, [](Function* function) { return needs_lockstep(*function); }));
  for (Function* function : functions) lowering.lower(*function);
  return lowering.suspends();
}

}  // namespace heddle::compiler::cpu
