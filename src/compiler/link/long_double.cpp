#include "compiler/link/long_double.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

bool is_long(const Type* type) { return type->isFP128Ty(); }

Type* narrow_type(Type* type) {
  if (auto* results = dyn_cast<StructType>(type))
    return StructType::get(type->getContext(), map_to_vector(results->elements(), narrow_type));
  return is_long(type) ? Type::getDoubleTy(type->getContext()) : type;
}

/// Whether the instruction computes with a long double, rather than only moving one.
bool computes_with_long_double(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  const bool computes = call != nullptr ? call->getCalledFunction() != nullptr && call->getCalledFunction()->empty()
                                        : isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(instruction) &&
                                              !isa<BitCastInst>(instruction);
  return computes && (is_long(instruction.getType()) ||
                      any_of(instruction.operands(), [](const Value* value) { return is_long(value->getType()); }));
}

Value* call_converter(IRBuilder<>& builder, StringRef name, Type* result, Value* value) {
  Module& module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(module.getOrInsertFunction(name, result, value->getType()), value);
}

Value* narrow(IRBuilder<>& builder, Value* value) {
  if (!is_long(value->getType())) return value;
  if (isa<Constant>(value)) return builder.CreateFPTrunc(value, builder.getDoubleTy());
  return call_converter(builder, "__heddle_narrow_long_double", builder.getDoubleTy(),
                        builder.CreateBitCast(value, builder.getInt128Ty()));
}

Value* widen(IRBuilder<>& builder, Value* value, Type* type) {
  if (value->getType() == type) return value;
  if (is_long(type))
    return builder.CreateBitCast(call_converter(builder, "__heddle_widen_double", builder.getInt128Ty(), value), type);
  Value* results = PoisonValue::get(type);
  for (auto [index, member] : enumerate(type->subtypes()))
    results =
        builder.CreateInsertValue(results, widen(builder, builder.CreateExtractValue(value, index), member), index);
  return results;
}

/// The device library's `long double` functions take doubles, so this replaces the declaration by one with that type.
Function* narrow_declaration(Function& function, DenseMap<Function*, Function*>& narrowed) {
  Function*& narrower = narrowed[&function];
  if (narrower != nullptr) return narrower;
  auto* type = FunctionType::get(narrow_type(function.getReturnType()),
                                 map_to_vector(function.getFunctionType()->params(), narrow_type), false);
  narrower = Function::Create(type, GlobalValue::ExternalLinkage, "", function.getParent());
  narrower->takeName(&function);
  return narrower;
}

}  // namespace

void narrow_long_doubles(Module& module) {
  DenseMap<Function*, Function*> narrowed;
  for (Instruction* instruction : instructions_of(module)) {
    if (!computes_with_long_double(*instruction)) continue;
    IRBuilder<> builder(instruction);
    auto* call = dyn_cast<CallInst>(instruction);
    const auto values = map_to_vector(call != nullptr ? call->args() : instruction->operands(),
                                      [&](Value* value) { return narrow(builder, value); });
    Type* type = narrow_type(instruction->getType());
    Value* result;
    if (call != nullptr && call->getIntrinsicID() != Intrinsic::not_intrinsic) {
      result = builder.CreateIntrinsic(type, call->getIntrinsicID(), values);
    } else if (call != nullptr) {
      result = builder.CreateCall(narrow_declaration(*call->getCalledFunction(), narrowed), values);
    } else if (const auto* comparison = dyn_cast<FCmpInst>(instruction)) {
      result = builder.CreateFCmp(comparison->getPredicate(), values[0], values[1]);
    } else if (const auto* conversion = dyn_cast<CastInst>(instruction)) {
      result = builder.CreateCast(conversion->getOpcode(), values[0], type);
    } else {
      result = builder.CreateNAryOp(instruction->getOpcode(), values);
    }
    replace(instruction, widen(builder, result, instruction->getType()));
  }
}

}  // namespace heddle::compiler
