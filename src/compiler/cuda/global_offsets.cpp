#include "compiler/cuda/global_offsets.h"

#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace {

const std::string kAdded[] = {along(kGlobalOffset, 0), along(kGlobalOffset, 1), along(kGlobalOffset, 2),
                              kGridState.str()};
constexpr unsigned kAddedCount = std::extent_v<decltype(kAdded)>;

Function& with_more_parameters(Function& kernel) {
  SmallVector<Type*> types(kernel.getFunctionType()->params());
  types.append(kAddedCount, Type::getInt64Ty(kernel.getContext()));
  Function* wider = Function::Create(FunctionType::get(kernel.getReturnType(), types, false), kernel.getLinkage(), "",
                                     kernel.getParent());
  wider->copyAttributesFrom(&kernel);
  wider->takeName(&kernel);
  wider->splice(wider->begin(), &kernel);
  for (Argument& parameter : kernel.args()) parameter.replaceAllUsesWith(wider->getArg(parameter.getArgNo()));
  kernel.eraseFromParent();
  return *wider;
}

/// Copies the parameter to shared memory, for functions that were not inlined. Every thread stores the same value, so
/// no barrier is needed.
GlobalVariable* share(Argument& offset) {
  Function& kernel = *offset.getParent();
  auto* copy = new GlobalVariable(*kernel.getParent(), offset.getType(), false, GlobalValue::InternalLinkage,
                                  UndefValue::get(offset.getType()), "global_offset", nullptr,
                                  GlobalValue::NotThreadLocal, kSharedAddressSpace);
  IRBuilder<>(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()).CreateStore(&offset, copy);
  return copy;
}

}  // namespace

Function& lower_global_offsets(Function& kernel, bool& is_used) {
  std::vector<CallInst*> reads[kAddedCount];
  for (unsigned index = 0; index < kAddedCount; ++index) reads[index] = calls_to(*kernel.getParent(), kAdded[index]);
  is_used = any_of(reads, [](const auto& calls) { return !calls.empty(); });
  if (!is_used) return kernel;

  Function& wider = with_more_parameters(kernel);
  for (unsigned index = 0; index < kAddedCount; ++index) {
    Argument* offset = wider.getArg(wider.arg_size() - kAddedCount + index);
    GlobalVariable* copy = nullptr;
    for (CallInst* read : reads[index]) {
      if (read->getFunction() == &wider) {
        replace(read, offset);
        continue;
      }
      if (copy == nullptr) copy = share(*offset);
      replace(read, IRBuilder<>(read).CreateLoad(offset->getType(), copy));
    }
  }
  return wider;
}

}  // namespace heddle::compiler::cuda
