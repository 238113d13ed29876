#include "compiler/cpu/common/entry.h"

#include "abi/cpu_kernel.h"
#include "compiler/analysis/call_graph.h"
#include "compiler/ir/helpers.h"
#include "support/demangle.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

// Room for saved registers, spills and the services.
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
  // The function keeps the kernel's name, for profilers. Of two symbols for one address, perf shows the strong one.
  if (entry.getName().starts_with(kSyclKernelPrefix)) entry.setName(kernel_label(entry.getName().str()));
  entry.setLinkage(GlobalValue::InternalLinkage);
  GlobalAlias::create(GlobalValue::WeakODRLinkage, heddle::cpu::kEntryName, &entry);
  compiled.is_recursive = !recursive_functions(*entry.getParent()).empty();
  compiled.stack_bytes = fixed_stack_bytes(*entry.getParent());
}

}  // namespace heddle::compiler::cpu
