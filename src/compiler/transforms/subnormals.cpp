#include "compiler/transforms/subnormals.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kMode = "denormal-fp-math";
constexpr StringLiteral kFloatMode = "denormal-fp-math-f32";

bool flushes(const Function& function, const fltSemantics& format) {
  const DenormalMode mode = function.getDenormalMode(format);
  return mode.inputsAreZero() || mode.outputsAreZero();
}

bool flushes_floats(const Function& function) { return flushes(function, APFloat::IEEEsingle()); }
bool flushes_doubles(const Function& function) { return flushes(function, APFloat::IEEEdouble()); }

bool is_library_call(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  // Heddle's primitives only move values, so they must not flush.
  return !name.empty() && !name.starts_with("__heddle_") && cast<CallInst>(instruction).getCalledFunction()->empty();
}

/// Moving a value, classifying it and changing its sign do not count as arithmetic.
bool is_arithmetic(const Instruction& instruction) {
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) {
    return call->doesNotAccessMemory() &&
           !is_contained({Intrinsic::fabs, Intrinsic::copysign, Intrinsic::is_fpclass, Intrinsic::is_constant,
                          Intrinsic::arithmetic_fence, Intrinsic::experimental_vector_compress},
                         call->getIntrinsicID());
  }
  return isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst>(instruction) || is_library_call(instruction);
}

/// In flushing mode, NVIDIA's instructions would flush 16-bit values too, which must keep their subnormals.
bool computes_with_halves(const Instruction& instruction) {
  const auto is_half = [](const Value* value) { return value->getType()->getScalarType()->is16bitFPTy(); };
  return is_arithmetic(instruction) && (is_half(&instruction) || any_of(instruction.operands(), is_half));
}

bool gpu_can_flush_floats(Module& module) {
  return all_of(module, [](const Function& function) {
    return function.empty() || (flushes_floats(function) && none_of(instructions(function), computes_with_halves));
  });
}

void mark(Instruction& operation, bool floats, bool doubles) {
  const auto is_flushed_type = [&](const Value* value) {
    const Type* type = value->getType()->getScalarType();
    return (floats && type->isFloatTy()) || (doubles && type->isDoubleTy());
  };
  IRBuilder<> builder(&operation);
  for (Use& operand : operation.operands()) {
    if (is_flushed_type(operand)) operand.set(builder.CreateUnaryIntrinsic(Intrinsic::canonicalize, operand));
  }
  if (!is_flushed_type(&operation) || isa<FPExtInst>(operation)) return;
  builder.SetInsertPoint(operation.getNextNode());
  Value* flushed = builder.CreateUnaryIntrinsic(Intrinsic::canonicalize, &operation);
  operation.replaceUsesWithIf(flushed, [&](const Use& use) { return use.getUser() != flushed; });
}

bool is_flush(const Value* value) {
  const auto* call = dyn_cast<IntrinsicInst>(value);
  return call != nullptr && call->getIntrinsicID() == Intrinsic::canonicalize;
}

/// Whether `value` is known not to be subnormal. A value that is seen again, round a loop, counts as flushed.
bool is_flushed(const Value* value, SmallPtrSetImpl<const Value*>& seen) {
  constexpr size_t kMaxSeen = 32;
  if (is_flush(value) || isa<SIToFPInst, UIToFPInst>(value) || !seen.insert(value).second) return true;
  if (const auto* constant = dyn_cast<ConstantFP>(value)) return !constant->getValue().isDenormal();
  if (!isa<PHINode, SelectInst, UnaryOperator>(value) || seen.size() > kMaxSeen) return false;
  return all_of(cast<User>(value)->operands(), [&](const Value* operand) {
    return operand->getType() != value->getType() || is_flushed(operand, seen);
  });
}

bool may_fuse(const Value* product, const Value* sum) {
  const auto is_loose = [](const Value* value, unsigned opcode) {
    return Operator::getOpcode(value) == opcode && cast<FPMathOperator>(value)->hasAllowContract();
  };
  return is_loose(product, Instruction::FMul) && (is_loose(sum, Instruction::FAdd) || is_loose(sum, Instruction::FSub));
}

Value* build_flush(IRBuilder<>& builder, Value* x) {
  Type* type = x->getType();
  Type* word = type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits()));
  Value* bits = builder.CreateBitCast(x, word);
  Value* exponent = builder.CreateAnd(bits, builder.CreateBitCast(ConstantFP::getInfinity(type), word));
  Value* sign = builder.CreateAnd(bits, APInt::getSignMask(type->getScalarSizeInBits()));
  return builder.CreateBitCast(builder.CreateSelect(builder.CreateIsNull(exponent), sign, bits), type);
}

}  // namespace

void mark_flushes(Module& module, const CompileOptions& options) {
  const bool is_wanted = any_of(module, [](const Function& function) {
    return !function.empty() && (flushes_floats(function) || flushes_doubles(function));
  });
  if (!is_wanted) return;
  const bool by_hardware = options.target == Target::cuda && !options.portable_math && gpu_can_flush_floats(module);
  for (Function& function : module) {
    if (function.empty()) continue;
    const bool floats = flushes_floats(function);
    const bool doubles = flushes_doubles(function);
    for (Instruction* instruction : instructions_of(function)) {
      if (!is_arithmetic(*instruction)) continue;
      // These need marks even where the hardware flushes. The library, which frem also calls, may build a subnormal
      // from its bits, and LLVM's conversions to and from double do not flush.
      const bool needs_marks =
          isa<CallInst, FPTruncInst, FPExtInst>(instruction) || instruction->getOpcode() == Instruction::FRem;
      mark(*instruction, floats && (!by_hardware || needs_marks), doubles);
    }
    // The "dynamic" mode keeps LLVM from folding llvm.canonicalize by its own idea of the mode.
    function.addFnAttr(kMode, DenormalMode::getDynamic().str());
    function.addFnAttr(kFloatMode, (by_hardware ? DenormalMode::getPreserveSign() : DenormalMode::getDynamic()).str());
  }
}

void lower_flushes(Module& module) {
  std::vector<CallInst*> marks = instructions_of<CallInst>(module);
  erase_if(marks, [](const CallInst* call) { return !is_flush(call); });
  // Two marks could each make the other look redundant, so each one is removed before the next is examined.
  for (CallInst*& call : marks) {
    SmallPtrSet<const Value*, 8> seen;
    Value* x = call->getArgOperand(0);
    if (is_flushed(x, seen)) replace(std::exchange(call, nullptr), x);
  }
  for (CallInst* call : marks) {
    if (call == nullptr) continue;
    Value* x = call->getArgOperand(0);
    call->replaceUsesWithIf(x, [&](const Use& use) { return may_fuse(x, use.getUser()); });
    IRBuilder<> builder(call);
    replace(call, call->use_empty() ? nullptr : build_flush(builder, x));
  }
}

}  // namespace heddle::compiler
