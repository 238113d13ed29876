#include "compiler/input/hip/amd_builtins.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

#include "compiler/ir/helpers.h"
#include "compiler/link/device_library.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kBuiltin = "__builtin_amdgcn_";
constexpr StringLiteral kIntrinsic = "llvm.amdgcn.";

/// The suffix that a builtin has for the type, such as f32 or v2f16.
std::string suffix_for(const Type& type) {
  const auto* vector = dyn_cast<FixedVectorType>(&type);
  const Type& element = *type.getScalarType();
  return (vector != nullptr ? "v" + std::to_string(vector->getNumElements()) : "") +
         (element.isBFloatTy()    ? "bf"
          : element.isIntegerTy() ? "i"
                                  : "f") +
         std::to_string(type.getScalarSizeInBits());
}

/// The names that the intrinsic's builtin may have. Most have the same name, with a letter or a suffix for the type.
SmallVector<std::string> builtin_names(const Function& intrinsic) {
  std::string stem = Intrinsic::getBaseName(intrinsic.getIntrinsicID()).drop_front(kIntrinsic.size()).str();
  std::ranges::replace(stem, '.', '_');
  const bool gives_nothing = intrinsic.getReturnType()->isVoidTy() && !intrinsic.arg_empty();
  Type& type = gives_nothing ? *intrinsic.getArg(0)->getType() : *intrinsic.getReturnType();
  // hip/detail/math.h defines these builtins, so the library has only the functions that they call.
  const StringRef native = StringSwitch<StringRef>(stem)
                               .Case("rcp", "recip")
                               .Case("rsq", "rsqrt")
                               .Case("log", "log2")
                               .Case("exp2", "exp2")
                               .Default("");
  if (!native.empty() && type.isFloatTy()) return {("__ocml_native_" + native + "_f32").str()};

  const std::string prefix = kBuiltin.str();
  if (stem == "raw_buffer_load" || stem == "raw_buffer_store")
    return {prefix + stem + "_b" + std::to_string(type.getPrimitiveSizeInBits())};
  if (StringRef rest = stem; rest.consume_front("raw_buffer_")) stem = "raw_ptr_buffer_" + rest.str();
  if (stem == "ballot") return {prefix + "ballot_w" + std::to_string(type.getPrimitiveSizeInBits())};
  return {prefix + stem, prefix + stem + "f", prefix + stem + "h", prefix + stem + "_" + suffix_for(type)};
}

bool has_same_bits(Type* a, Type* b) {
  return a == b || (a->isPointerTy() && b->isPointerTy()) || CastInst::isBitCastable(a, b);
}

bool fits(const FunctionType& intrinsic, const FunctionType& builtin) {
  return has_same_bits(intrinsic.getReturnType(), builtin.getReturnType()) &&
         std::ranges::equal(intrinsic.params(), builtin.params(), has_same_bits);
}

void redirect(Function& intrinsic, const Function& builtin) {
  Module& module = *intrinsic.getParent();
  const FunctionCallee callee = module.getOrInsertFunction(builtin.getName(), builtin.getFunctionType());
  for (CallInst* call : calls_to(module, intrinsic.getName())) {
    IRBuilder<> builder(call);
    SmallVector<Value*> arguments;
    for (const auto& [argument, type] : zip(call->args(), builtin.getFunctionType()->params())) {
      arguments.push_back(type->isPointerTy() ? builder.CreateAddrSpaceCast(argument, type)
                                              : builder.CreateBitCast(argument, type));
    }
    CallInst* result = builder.CreateCall(callee, arguments);
    result->setConvergent();
    replace(call, builder.CreateBitCast(result, call->getType()));
  }
}

}  // namespace

bool is_amd_function(StringRef name) { return name.starts_with(kBuiltin) || name.starts_with("__ockl_"); }

std::string objection_to_amd_function(const Function& callee) {
  if (!callee.isDeclaration() || !is_amd_function(callee.getName())) return "";
  if (callee.hasFnAttribute("dontcall-error")) return callee.getFnAttribute("dontcall-error").getValueAsString().str();
  return is_in_device_library(callee.getName()) ? "" : "Heddle does not have " + callee.getName().str();
}

void lower_amd_intrinsics(Module& module) {
  std::unique_ptr<Module> library;
  for (Function& intrinsic : module) {
    if (!intrinsic.getName().starts_with(kIntrinsic) || intrinsic.getIntrinsicID() == Intrinsic::not_intrinsic)
      continue;
    if (library == nullptr) library = open_device_library(Target::cpu, module.getContext());
    for (const std::string& name : builtin_names(intrinsic)) {
      const Function* builtin = library->getFunction(name);
      if (builtin != nullptr && fits(*intrinsic.getFunctionType(), *builtin->getFunctionType())) {
        redirect(intrinsic, *builtin);
        break;
      }
    }
  }
}

}  // namespace heddle::compiler
