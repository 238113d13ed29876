#include "compiler/input/hip/unsupported.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/input/assembly/assembly.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

void check_call(CallInst& call) {
  if (call.isInlineAsm()) return lower_assembly(call);
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr) return;
  if (callee->getName().starts_with("llvm.nvvm.texsurf.handle")) {
    // Clang copies a texture reference so. To Heddle it is an ordinary variable.
    return replace(&call, IRBuilder<>(&call).CreateLoad(call.getType(), call.getArgOperand(0)));
  }
  if (callee->isTargetIntrinsic())
    reject(call, "the vendor's intrinsic " + callee->getName().str() + " is not portable");
  if (is_kernel(*callee)) reject(call, "a kernel cannot launch another kernel");
  if (callee->isVarArg() && !callee->isIntrinsic())
    reject(call, "a kernel cannot call a variadic function of another file");
  if (callee->getIntrinsicID() == Intrinsic::threadlocal_address) reject(call, "a kernel cannot use thread_local");
}

/// Every thread of a block may need its own copy at once.
void check_frame(Function& function) {
  constexpr uint64_t kMaxBytes = 16 << 20;
  uint64_t bytes = 0;
  for (const AllocaInst* local : instructions_of<AllocaInst>(function)) {
    bytes += local->getAllocationSize(function.getDataLayout()).value_or(TypeSize::getZero());
    if (bytes > kMaxBytes) {
      fail(Status::compile_failed, "error: the local variables of {} take more than {} MiB",
           demangle(function.getName()), kMaxBytes >> 20);
    }
  }
}

bool is_resolved_later(const GlobalValue& global) {
  const StringRef name = global.getName();
  // The first two are a CPU device's services and what NVIDIA's driver provides.
  return name.starts_with("heddle_cpu_") || is_contained({"vprintf", "malloc", "free", "__assertfail"}, name) ||
         name.starts_with("llvm.") || is_primitive(name) || global.getAddressSpace() == kSharedAddressSpace;
}

}  // namespace

void reject_unsupported(Function& function) {
  check_frame(function);
  for (Instruction* instruction : instructions_of(function)) {
    if (isa<InvokeInst, ResumeInst>(instruction)) reject(*instruction, "a kernel cannot use exceptions");
    if (isa<IndirectBrInst, CallBrInst>(instruction)) reject(*instruction, "a kernel cannot use a computed goto");
    if (auto* call = dyn_cast<CallInst>(instruction)) check_call(*call);
  }
}

void reject_undefined(Module& module) {
  for (GlobalValue& global : module.global_values()) {
    if (!global.isDeclaration() || global.use_empty() || is_resolved_later(global)) continue;
    const std::string problem = demangle(global.getName()) + " has no definition in device code";
    if (const auto* user = dyn_cast<Instruction>(global.user_back())) reject(*user, problem);
    fail(Status::compile_failed, "error: {}", problem);
  }
}

}  // namespace heddle::compiler
