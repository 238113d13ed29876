#include "compiler/cpu/common/entry.h"

#include "abi/cpu_kernel.h"
#include "compiler/analysis/call_graph.h"
#include "compiler/ir/helpers.h"
#include "support/demangle.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

// Stack for saved registers, spills and calls of the runtime's services.
constexpr uint64_t kFrameAllowance = 16 << 10;

uint64_t fixed_stack_bytes(Module& module) {
  uint64_t bytes = kFrameAllowance;
  for (const AllocaInst* local : instructions_of<AllocaInst>(module)) {
    bytes += local->getAllocationSize(module.getDataLayout()).value_or(TypeSize::getZero()) + local->getAlign().value();
  }
  return bytes;
}

}  // namespace

void export_entry(Function& entry, CompiledKernel& compiled) {
  // The function keeps the kernel's name for profilers, and the entry is a weak alias of it. When two symbols have one
  // address, perf shows the one that is not weak.
  if (entry.getName().starts_with(kSyclKernelPrefix)) entry.setName(kernel_label(entry.getName().str()));
  entry.setLinkage(GlobalValue::InternalLinkage);
  GlobalAlias::create(GlobalValue::WeakODRLinkage, heddle::cpu::kEntryName, &entry);
  compiled.is_recursive = !recursive_functions(*entry.getParent()).empty();
  compiled.stack_bytes = fixed_stack_bytes(*entry.getParent());
}

}  // namespace heddle::compiler::cpu
