#include "compiler/cuda/generate.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include "abi/cuda_kernel.h"
#include "compiler/common/steps.h"
#include "compiler/cuda/atomics.h"
#include "compiler/cuda/convergence.h"
#include "compiler/cuda/global_offsets.h"
#include "compiler/cuda/memory.h"
#include "compiler/cuda/restrict.h"
#include "compiler/cuda/small_copies.h"
#include "compiler/cuda/warp_exchanges.h"
#include "compiler/ir/helpers.h"
#include "compiler/transforms/atomics.h"
#include "compiler/transforms/inlining.h"
#include "compiler/transforms/total_arithmetic.h"
#include "support/error.h"

namespace heddle::compiler::cuda {
using namespace llvm;
namespace abi = heddle::cuda;
namespace {

// The driver compiles PTX for its own GPU, and later architectures add nothing that kernels can ask for.
constexpr uint32_t kArchitectures[] = {90, 89, 86, 80, 75, abi::kMinArchitecture};

// PTX 8.1 raised the limit on a kernel's arguments from 4 KiB to almost 32.
constexpr uint32_t kDriverForPtx81 = 12010;

std::unique_ptr<TargetMachine> create_machine(const CudaOptions& options) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  const auto* architecture = find_if(kArchitectures, [&](uint32_t known) { return known <= options.architecture; });
  if (architecture == std::end(kArchitectures))
    fail(Status::not_supported, "error: sm_{} is too old", options.architecture);
  const Triple triple("nvptx64-nvidia-cuda");
  std::string unused;
  TargetOptions choices;
  choices.MCOptions.AsmVerbose = false;
  return std::unique_ptr<TargetMachine>(
      TargetRegistry::lookupTarget(triple, unused)
          ->createTargetMachine(triple, format("sm_{}", *architecture),
                                options.driver_version >= kDriverForPtx81 ? "+ptx81" : "+ptx80", choices, {}, {},
                                CodeGenOptLevel::Aggressive));
}

/// PTX allows few characters in a name, and reserves some names. Only the entry's and the driver's matter outside.
void settle_names(Function& kernel) {
  unsigned count = 0;
  for (GlobalObject& object : kernel.getParent()->global_objects()) {
    object.setComdat(nullptr);
    object.setSection("");
    if (&object == &kernel || (isa<Function>(object) && object.isDeclaration())) continue;
    // The optimiser would split or drop an internal variable, of which the runtime holds the real one.
    const auto* variable = dyn_cast<GlobalVariable>(&object);
    const bool is_outside = object.isDeclaration() || (variable != nullptr && variable->isExternallyInitialized());
    object.setLinkage(is_outside ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage);
    object.setName(format("heddle_{}_{}", count++, abi::entry_name(object.getName().str())));
  }
  kernel.setName(abi::entry_name(kernel.getName().str()));
}

/// PTX has no parameter of size 0.
void widen_empty_parameters(Function& kernel) {
  for (Argument& parameter : kernel.args()) {
    if (!parameter.hasByValAttr() || !parameter.getParamByValType()->isEmptyTy()) continue;
    LLVMContext& context = kernel.getContext();
    parameter.removeAttr(Attribute::ByVal);
    parameter.addAttr(Attribute::getWithByValType(context, ArrayType::get(Type::getInt8Ty(context), 1)));
  }
}

/// Clang takes all assembly to be a meeting of threads, which no pass may move. The device library's reads are not.
void free_pure_assembly(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (!call->isInlineAsm() || !call->doesNotAccessMemory()) continue;
    call->setNotConvergent();
    call->addFnAttr(Attribute::WillReturn);
  }
}

/// Choices that LLVM takes only from the process's options, so they go back before a CPU kernel is compiled.
class LlvmOptions {
 public:
  LlvmOptions() {
    for (const auto& [name, value] : kValues) cl::getRegisteredOptions()[name]->addOccurrence(0, name, value);
  }
  ~LlvmOptions() {
    for (const auto& [name, value] : kValues) cl::getRegisteredOptions()[name]->reset();
  }

 private:
  static constexpr std::pair<const char*, const char*> kValues[] = {
      // A GPU gains more from unrolling than LLVM expects: it hides latency, and keeps local arrays in registers.
      {"unroll-threshold", "800"},
      {"unroll-partial-threshold", "300"},
      // There is no library to convert between __int128 and floating point.
      {"expand-fp-convert-bits", "64"},
  };
};

std::string emit_ptx(Module& module, TargetMachine& machine) {
  SmallString<0> text;
  raw_svector_ostream stream(text);
  legacy::PassManager passes;
  machine.addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile);
  passes.run(module);
  return std::string(text);
}

}  // namespace

CompiledKernel generate(Function& original, const CompileOptions& options) {
  if (options.warp_size != abi::kWarpSize) {
    fail(Status::not_supported, "error: it was built for warps of {}, and an NVIDIA GPU's have {}", options.warp_size,
         abi::kWarpSize);
  }
  Module& module = *original.getParent();
  const std::unique_ptr<TargetMachine> machine = create_machine(options.cuda);
  const LlvmOptions llvm_options;
  LlvmPasses passes(machine.get());
  CompiledKernel compiled;

  inline_into_kernel(original, passes);
  lower_atomics(module);
  StripDebugInfo(module);  // The driver would not optimise.
  Function& kernel = lower_global_offsets(original, compiled.uses_global_offset);
  leave_constant_space(module);
  weaken_restrict(module, passes);
  settle_names(kernel);
  widen_empty_parameters(kernel);
  free_pure_assembly(module);

  // Until this, the address of a shared variable may lie in a lambda's captures.
  passes.run(module, "function(instcombine<no-verify-fixpoint>,sroa<modify-cfg>,early-cse)");
  order_warp_exchanges(module);
  passes.run(module, "default<O3>");
  widen_small_copies(module);
  if (options.portable_math) for_each(module, make_arithmetic_total);  // NVIDIA turns a NaN into the lowest long.
  finish_step("optimize", module);

  compiled.variables = lower_variable_table(module);
  compiled.static_shared_bytes = place_shared_memory(module);
  expand_pointer_masks(module);
  order_and_scope_atomics(module);
  for (Function& function : module) converge_warp_operations(function);
  finish_step("lower", module);
  verify(module, "lowering for NVIDIA GPUs");
  compiled.code = emit_ptx(module, *machine);
  return compiled;
}

}  // namespace heddle::compiler::cuda
