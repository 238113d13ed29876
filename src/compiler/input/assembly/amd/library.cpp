#include "compiler/input/assembly/amd/library.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include "compiler/input/assembly/statement.h"
#include "compiler/ir/helpers.h"
#include "compiler/link/device_library.h"

namespace heddle::compiler::assembly::amd {
using namespace llvm;
namespace {

std::string full_name(const Twine& name) {
  const std::string given = name.str();
  return given.starts_with("__") ? given : "__builtin_amdgcn_" + given;
}

Type* same_type_in(LLVMContext& context, Type* type) {
  if (const auto* vector = dyn_cast<FixedVectorType>(type))
    return FixedVectorType::get(same_type_in(context, vector->getElementType()), vector->getNumElements());
  if (type->isIntegerTy()) return IntegerType::get(context, type->getIntegerBitWidth());
  return type->isPointerTy() ? PointerType::getUnqual(context) : Type::getPrimitiveType(context, type->getTypeID());
}

}  // namespace

FunctionType* builtin_type(LLVMContext& context, const Twine& name) {
  // The library is opened once, in a context that outlives the modules.
  static const Module& library = *open_device_library(Target::cpu, *new LLVMContext).release();
  const Function* function = library.getFunction(full_name(name));
  if (function == nullptr) return nullptr;
  const auto convert = [&](Type* type) { return same_type_in(context, type); };
  return FunctionType::get(convert(function->getReturnType()),
                           map_to_vector(function->getFunctionType()->params(), convert), false);
}

Value* call_builtin(IRBuilderBase& builder, const Twine& name, ArrayRef<Value*> arguments) {
  FunctionType* type = builtin_type(builder.getContext(), name);
  if (type == nullptr || type->getNumParams() != arguments.size()) refuse("Heddle lacks {}", full_name(name));
  SmallVector<Value*> converted;
  for (const auto [argument, parameter] : zip(arguments, type->params()))
    converted.push_back(reinterpret(builder, argument, parameter));
  return call_primitive(builder, full_name(name), type->getReturnType(), converted);
}

Value* call_primitive(IRBuilderBase& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  CallInst* call = call_service(builder, name, result, arguments);
  // Clang declares every device function so.
  if (Function* callee = call->getCalledFunction(); callee != nullptr && callee->isDeclaration()) {
    callee->setConvergent();
    callee->setDoesNotThrow();
  }
  return call;
}

}  // namespace heddle::compiler::assembly::amd
