#include "compiler/link/device_library.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

#include "compiler/ir/bitcode.h"
#include "compiler/ir/helpers.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// The function's name between "__ocml_" and its type, or empty.
StringRef library_name(const Instruction& instruction) {
  if (instruction.getOpcode() == Instruction::FRem) return "fmod";
  const auto* call = dyn_cast<CallInst>(&instruction);
  switch (call != nullptr ? call->getIntrinsicID() : Intrinsic::not_intrinsic) {
    case Intrinsic::acos:
    case Intrinsic::asin:
    case Intrinsic::atan:
    case Intrinsic::atan2:
    case Intrinsic::cos:
    case Intrinsic::cosh:
    case Intrinsic::exp:
    case Intrinsic::exp10:
    case Intrinsic::exp2:
    case Intrinsic::ldexp:
    case Intrinsic::log:
    case Intrinsic::log10:
    case Intrinsic::log2:
    case Intrinsic::pow:
    case Intrinsic::sin:
    case Intrinsic::sinh:
    case Intrinsic::tan:
    case Intrinsic::tanh:
      return Intrinsic::getBaseName(call->getIntrinsicID()).drop_front(StringRef("llvm.").size());
    case Intrinsic::powi:
      return "pown";
    default:
      return "";
  }
}

Value* saturate_to_int(IRBuilder<>& builder, Value* exponent) {
  Type* type = exponent->getType();
  if (type->getIntegerBitWidth() > 32) {
    exponent = builder.CreateBinaryIntrinsic(Intrinsic::smin, exponent, ConstantInt::getSigned(type, INT32_MAX));
    exponent = builder.CreateBinaryIntrinsic(Intrinsic::smax, exponent, ConstantInt::getSigned(type, INT32_MIN));
  }
  return builder.CreateSExtOrTrunc(exponent, builder.getInt32Ty());
}

/// The maths of devicelib/common, for any target. The CPU's library overrides none of it, so this is that library
/// without its services.
std::unique_ptr<Module> open_common_maths(LLVMContext& context) {
  std::unique_ptr<Module> library = open_device_library(Target::cpu, context);
  for (Function& function : *library) {
    const StringRef name = function.getName();
    if (!name.starts_with("__heddle_") && !is_contained({"vprintf", "malloc", "free"}, name)) continue;
    materialize(function);
    function.deleteBody();
  }
  return library;
}

/// Removes fast-math's promise that no argument or result is NaN or infinite, from a function or a call.
template <class Signature>
void drop_finite_promises(Signature& signature) {
  signature.removeRetAttr(Attribute::NoFPClass);
  for (unsigned index = 0; index < signature.arg_size(); ++index)
    signature.removeParamAttr(index, Attribute::NoFPClass);
}

/// Makes every llvm.fmuladd a real FMA, allows no other fusion, and removes all permission to approximate.
void settle_arithmetic(Module& module) {
  for (Function& function : module) drop_finite_promises(function);
  for (Instruction* instruction : instructions_of(module)) {
    if (isa<FPMathOperator>(instruction)) instruction->copyFastMathFlags(FastMathFlags());
    instruction->setMetadata(LLVMContext::MD_fpmath, nullptr);
    auto* call = dyn_cast<CallInst>(instruction);
    if (call == nullptr) continue;
    drop_finite_promises(*call);
    if (call->getIntrinsicID() == Intrinsic::fmuladd)
      call->setCalledFunction(Intrinsic::getOrInsertDeclaration(&module, Intrinsic::fma, call->getType()));
  }
}

}  // namespace

std::unique_ptr<Module> open_device_library(Target target, LLVMContext& context) {
  static std::map<Target, std::string> libraries;
  std::string& bitcode = libraries[target];
  if (bitcode.empty())
    bitcode = read_file(install_prefix() + "/lib/heddle/" + (target == Target::cpu ? "cpu.bc" : "cuda.bc"));
  return open_bitcode(bitcode, context);
}

bool is_in_device_library(StringRef name) {
  static const StringSet<> names = [] {
    LLVMContext context;
    StringSet<> found;
    for (const std::unique_ptr<Module> library = open_device_library(Target::cpu, context);
         const GlobalValue& global : library->global_values())
      found.insert(global.getName());
    return found;
  }();
  return names.contains(name);
}

Value* call_maths(IRBuilder<>& builder, StringRef name, Type* result, SmallVector<Value*> arguments) {
  if (auto* vector = dyn_cast<FixedVectorType>(result)) {
    Value* all = PoisonValue::get(vector);
    for (unsigned index = 0; index < vector->getNumElements(); ++index) {
      SmallVector<Value*> elements = map_to_vector(arguments, [&](Value* argument) {
        return argument->getType()->isVectorTy() ? builder.CreateExtractElement(argument, index) : argument;
      });
      all = builder.CreateInsertElement(all, call_maths(builder, name, vector->getElementType(), elements), index);
    }
    return all;
  }
  Type* real = result->isFloatTy() || result->is16bitFPTy() ? builder.getFloatTy() : builder.getDoubleTy();
  SmallVector<Type*> types;
  for (Value*& argument : arguments) {
    if (argument->getType()->isFloatingPointTy()) argument = builder.CreateFPCast(argument, real);
    if (argument->getType()->isIntegerTy()) argument = saturate_to_int(builder, argument);
    types.push_back(argument->getType());
  }
  FunctionCallee function = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      ("__ocml_" + name + (real->isFloatTy() ? "_f32" : "_f64")).str(), FunctionType::get(real, types, false));
  return builder.CreateFPCast(builder.CreateCall(function, arguments), result);
}

void redirect_math_intrinsics(Module& module) {
  for (Instruction* instruction : instructions_of(module)) {
    const StringRef name = library_name(*instruction);
    if (name.empty()) continue;
    IRBuilder<> builder(instruction);
    SmallVector<Value*> arguments(instruction->operands());
    if (isa<CallInst>(instruction)) arguments.pop_back();
    replace(instruction, call_maths(builder, name, instruction->getType(), arguments));
  }
}

void link_device_library(Module& module, const CompileOptions& options) {
  redirect_math_intrinsics(module);
  if (options.portable_math && options.target != Target::cpu)
    link_into(module, open_common_maths(module.getContext()), /*only_needed=*/true);
  link_into(module, open_device_library(options.target, module.getContext()), /*only_needed=*/true);
  if (options.portable_math) settle_arithmetic(module);
}

}  // namespace heddle::compiler
