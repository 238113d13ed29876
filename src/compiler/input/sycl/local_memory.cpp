#include "compiler/input/sycl/local_memory.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/ir/helpers.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

constexpr StringLiteral kDeclare = "__heddle_declare_local_memory";

// How many levels of wrappers to inline. The headers need two, and the limit stops a recursion.
constexpr int kMostWrappers = 4;

void inline_wrappers(Module& module) {
  SetVector<Function*> wrappers;
  for (CallInst* call : calls_to(module, kDeclare)) {
    if (call->getFunction()->hasFnAttribute(Attribute::AlwaysInline)) wrappers.insert(call->getFunction());
  }
  for (Function* wrapper : wrappers) {
    for (CallInst* call : calls_to(module, wrapper->getName())) {
      InlineFunctionInfo unused;
      InlineFunction(*call, unused);
    }
  }
}

uint64_t constant_argument(const CallInst& call, unsigned index) {
  const auto* constant = dyn_cast<ConstantInt>(call.getArgOperand(index));
  if (constant == nullptr) reject(call, "the size and alignment of work-group memory must be constants");
  return constant->getZExtValue();
}

}  // namespace

void declare_local_memory(Module& module) {
  for (int level = 0; level < kMostWrappers; ++level) inline_wrappers(module);
  for (CallInst* call : calls_to(module, kDeclare)) {
    Type* bytes = ArrayType::get(Type::getInt8Ty(module.getContext()), constant_argument(*call, 0));
    auto* variable = new GlobalVariable(module, bytes, false, GlobalValue::InternalLinkage, UndefValue::get(bytes),
                                        "local_memory", nullptr, GlobalValue::NotThreadLocal, kSharedAddressSpace);
    variable->setAlignment(Align(constant_argument(*call, 1)));
    replace(call, ConstantExpr::getAddrSpaceCast(variable, call->getType()));
  }
}

}  // namespace heddle::compiler
