#include "compiler/input/hip/unsupported.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>

#include "abi/cuda_kernel.h"
#include "compiler/debug/describe.h"
#include "compiler/input/hip/amd_builtins.h"
#include "compiler/input/hip/intrinsics.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"
#include "compiler/ir/refusals.h"
#include "compiler/transforms/alignment.h"
#include "compiler/transforms/atomics.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;
namespace {

/// Reports the error at the nearest line of the user's code that leads to `instruction`, which may itself be deep in a
/// library's header.
[[noreturn]] void reject_at_user(const Instruction& instruction, const std::string& problem) {
  SetVector<const Instruction*> places;
  places.insert(&instruction);
  for (size_t next = 0; next < places.size(); ++next) {
    const Instruction& place = *places[next];
    if (place.getDebugLoc() && !is_in_library(*place.getDebugLoc()->getScope())) reject(place, problem);
    for (const User* user : place.getFunction()->users()) {
      if (const auto* call = dyn_cast<CallInst>(user)) places.insert(call);
    }
  }
  reject(instruction, problem);
}

/// Rejects atomics of other sizes than the hardware's. They would need a lock, which other kernels and the host would
/// not know of.
void check_atomic(const Instruction& instruction) {
  const bool calls_library =
      is_contained({"__atomic_load", "__atomic_store", "__atomic_exchange", "__atomic_compare_exchange"},
                   callee_name(instruction)) &&
      cast<CallInst>(instruction).getCalledFunction()->empty();
  if (calls_library || atomic_bytes(instruction) > 16)
    reject_at_user(instruction, "an atomic operation must be on 1, 2, 4, 8 or 16 bytes");
}

/// Clang accepts any number in the address_space attribute. Only NVPTX's are valid: generic, global, shared, constant
/// and local.
void check_address_space(const Instruction& instruction) {
  for (const Value* operand : instruction.operands()) {
    const auto* pointer = dyn_cast<PointerType>(operand->getType());
    if (pointer != nullptr && !is_contained({0U, 1U, kSharedAddressSpace, 4U, 5U}, pointer->getAddressSpace()))
      reject_at_user(instruction, heddle::format("there is no address space {}", pointer->getAddressSpace()));
  }
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) &&
      instruction.getOperand(0)->getType()->getPointerAddressSpace() == 4)
    reject_at_user(instruction, "an atomic operation cannot change constant memory");
}

void check_alignment(const Instruction& instruction) {
  for (const Value* operand : instruction.operands()) {
    if (!operand->getType()->isPointerTy()) continue;
    const Value* object = operand->stripInBoundsConstantOffsets();
    const auto* parameter = dyn_cast<Argument>(object);
    const bool is_limited =
        isa<AllocaInst>(object) || (parameter != nullptr && parameter->hasByValAttr()) ||
        (isa<GlobalVariable>(object) && cast<GlobalVariable>(object)->getAddressSpace() == kSharedAddressSpace);
    if (is_limited && object->getPointerAlignment(instruction.getDataLayout()) > kMaxAlignment) {
      reject_at_user(instruction,
                     heddle::format("a local, a parameter or a shared variable can be aligned to {} bytes at most",
                                    kMaxAlignment.value()));
    }
  }
}

void check_call(CallInst& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr) return;
  if (callee->getName().starts_with("llvm.nvvm.texsurf.handle")) {
    // Clang emits this intrinsic to copy a texture reference, which in Heddle is an ordinary variable.
    return replace(&call, IRBuilder<>(&call).CreateLoad(call.getType(), call.getArgOperand(0)));
  }
  if (callee->isTargetIntrinsic())
    reject_at_user(call, "the vendor's intrinsic " + callee->getName().str() + " is not portable");
  if (const std::string objection = objection_to_amd_function(*callee); !objection.empty())
    mark_refused(call, objection);
  if (is_kernel(*callee)) reject(call, "a kernel cannot launch another kernel");
  if (callee->isVarArg() && !callee->isIntrinsic())
    reject(call, "a kernel cannot call a variadic function of another file");
  if (callee->getIntrinsicID() == Intrinsic::threadlocal_address) reject(call, "a kernel cannot use thread_local");
  if (callee->isIntrinsic() && !is_portable_intrinsic(call))
    reject_at_user(call, "a kernel cannot use the built-in operation " + callee->getName().str());
}

/// Limits the size of a function's locals, since every thread of a block may need its own copy at once.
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
  // The first two tests are for a CPU device's services, and for the functions that NVIDIA's driver provides.
  return name.starts_with("heddle_cpu_") || is_contained({"vprintf", "malloc", "free", "__assertfail"}, name) ||
         name.starts_with("llvm.") || is_primitive(name) || global.getAddressSpace() == kSharedAddressSpace;
}

}  // namespace

void reject_unsupported(Function& function) {
  check_frame(function);
  for (Instruction* instruction : instructions_of(function)) {
    if (isa<InvokeInst, ResumeInst>(instruction)) reject(*instruction, "a kernel cannot use exceptions");
    if (isa<IndirectBrInst, CallBrInst>(instruction)) reject(*instruction, "a kernel cannot use a computed goto");
    check_atomic(*instruction);
    check_address_space(*instruction);
    check_alignment(*instruction);
    if (auto* call = dyn_cast<CallInst>(instruction)) check_call(*call);
  }
}

void reject_refusals(Module& module, unsigned warp_size) {
  const std::optional<Refusal> refusal = find_reached_refusal(module, warp_size);
  if (!refusal) return;
  try {
    reject_at_user(*refusal->call, refusal->reason);
  } catch (const heddle::Error& error) {
    fail(error.status(), "{}\nnote: the kernel {} needs it", error.what(), demangle(refusal->kernel->getName()));
  }
}

void reject_wide_atomics(Module& module, const CudaOptions& options) {
  if (options.architecture >= 90 && options.driver_version >= heddle::cuda::kDriverForPtx84) return;
  for (const Instruction* instruction : instructions_of(module)) {
    if (atomic_bytes(*instruction) > sizeof(uint64_t))
      reject_at_user(*instruction, "an atomic operation on 16 bytes needs an sm_90 GPU and a driver for CUDA 12.4");
  }
}

void reject_undefined(Module& module) {
  for (GlobalValue& global : module.global_values()) {
    if (!global.isDeclaration() || global.use_empty() || is_resolved_later(global)) continue;
    const std::string problem = demangle(global.getName()) + " has no definition in device code";
    if (const auto* user = dyn_cast<Instruction>(global.user_back())) reject_at_user(*user, problem);
    fail(Status::compile_failed, "error: {}", problem);
  }
}

}  // namespace heddle::compiler
