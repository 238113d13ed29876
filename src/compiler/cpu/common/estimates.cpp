#include "compiler/cpu/common/estimates.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// From an estimate with this many correct bits, one Newton step reaches a float's full precision.
constexpr unsigned kBitsForOneStep = 14;

Value* call_estimate(IRBuilder<>& builder, Value* x) {
  Module& module = *builder.GetInsertBlock()->getModule();
  auto* function = cast<Function>(module.getOrInsertFunction(kEstimateRsqrt, x->getType(), x->getType()).getCallee());
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  function->setSpeculatable();
  return builder.CreateCall(function, x);
}

// Inputs that have no good estimate fall back to 1 / sqrt(x): zero, infinity, NaN, negative numbers, and on some CPUs
// subnormals.
void refine_rsqrt(CallInst& call, const Machine& machine) {
  IRBuilder<> builder(&call);
  const auto constant = [&](double value) { return ConstantFP::get(call.getType(), value); };
  Value* x = call.getArgOperand(0);
  Value* guess = call_estimate(builder, x);
  Value* miss = builder.CreateFMA(builder.CreateFNeg(builder.CreateFMul(x, guess)), guess, constant(1));
  const bool is_fine = machine.isa().rsqrt_estimate_bits >= kBitsForOneStep;
  Value* slope = constant(0.5);
  if (!is_fine) slope = builder.CreateFMA(miss, constant(0.375), slope);
  Value* refined = builder.CreateFMA(builder.CreateFMul(guess, slope), miss, guess);

  // The coarse instruction treats a subnormal as zero, which makes `miss` an infinity of either sign.
  Value* is_bad =
      builder.CreateFCmpUGT(is_fine ? miss : builder.CreateUnaryIntrinsic(Intrinsic::fabs, miss), constant(1));
  BasicBlock* usual = call.getParent();
  Instruction* unusual =
      SplitBlockAndInsertIfThen(is_bad, &call, false, MDBuilder(call.getContext()).createUnlikelyBranchWeights());
  builder.SetInsertPoint(&call);
  PHINode* result = builder.CreatePHI(call.getType(), 2);
  call.replaceAllUsesWith(result);
  call.eraseFromParent();
  builder.SetInsertPoint(unusual);
  result->addIncoming(builder.CreateFDiv(constant(1), builder.CreateUnaryIntrinsic(Intrinsic::sqrt, x)),
                      unusual->getParent());
  result->addIncoming(refined, usual);
}

}  // namespace

void refine_estimates(Module& module, const Machine& machine) {
  if (!machine.isa().has_fma) return;
  for (const char* name : {"__ocml_rsqrt_f32", "__ocml_native_rsqrt_f32"}) {
    for (CallInst* call : calls_to(module, name)) refine_rsqrt(*call, machine);
  }
}

void lower_estimates(Module& module, const Machine& machine) {
  for (CallInst* call : calls_to(module, kEstimateRsqrt)) {
    IRBuilder<> builder(call);
    Value* estimates = machine.estimate_rsqrt(builder, builder.CreateVectorSplat(4, call->getArgOperand(0)));
    replace(call, builder.CreateExtractElement(estimates, uint64_t{0}));
  }
}

}  // namespace heddle::compiler::cpu
