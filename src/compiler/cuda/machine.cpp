#include "compiler/cuda/machine.h"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include "abi/cuda_kernel.h"
#include "compiler/cuda/narrow_stores.h"
#include "compiler/cuda/pass_gate.h"
#include "compiler/ir/llvm_options.h"
#include "compiler/transforms/partition.h"
#include "support/error.h"

namespace heddle::compiler::cuda {
using namespace llvm;

namespace {

namespace abi = heddle::cuda;

constexpr std::pair<const char*, const char*> kLlvmOptions[] = {
    // A GPU gains more from unrolling than LLVM expects: it hides latency, and keeps local arrays in registers.
    {"unroll-threshold", "800"},
    {"unroll-partial-threshold", "300"},
    // There is no library to convert between __int128 and floating point.
    {"expand-fp-convert-bits", "64"},
};

// The driver compiles the PTX for the actual GPU, and later architectures add nothing that a kernel can use.
constexpr uint32_t kArchitectures[] = {90, 89, 86, 80, 75, abi::kMinArchitecture};

// Longer basic blocks are cut, to bound compile time. Loads and stores are not merged across a cut.
constexpr unsigned kMaxBlockSize = 1000;

// PTX 8.1 raised the limit on a kernel's arguments from 4 KiB to almost 32.
constexpr uint32_t kDriverForPtx81 = 12010;

const char* ptx_version(uint32_t driver) {
  if (driver >= abi::kDriverForPtx84) return "+ptx84";
  return driver >= kDriverForPtx81 ? "+ptx81" : "+ptx80";
}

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
  return std::unique_ptr<TargetMachine>(TargetRegistry::lookupTarget(triple, unused)
                                            ->createTargetMachine(triple, format("sm_{}", *architecture),
                                                                  ptx_version(options.driver_version), choices, {}, {},
                                                                  CodeGenOptLevel::Aggressive));
}

}  // namespace

Machine::Machine(const CompileOptions& options) : target_(create_machine(options.cuda)) {
  for (const auto& [name, value] : kLlvmOptions) set_llvm_option(name, value);
}

Machine::~Machine() {
  for (const auto& [name, value] : kLlvmOptions) set_llvm_option(name, "");
}

std::string Machine::emit_ptx(Module& module) const {
  SmallString<0> text;
  raw_svector_ostream stream(text);
  bound_code_generation(module, kMaxBlockSize);
  const PassGate gate(module);
  legacy::PassManager passes;
  target_->addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile);
  passes.run(module);
  return truncate_before_stores(text);
}

}  // namespace heddle::compiler::cuda
