#include "compiler/cpu/target/machine.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

#include <map>

#include "compiler/ir/llvm_options.h"
#include "compiler/transforms/partition.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Longer code takes seconds to generate. Skipping the optional passes nearly halves that time.
constexpr size_t kMaxInstructionsToPolish = 25000;

// Longer code is cut into shorter blocks, and skips tail merging, which only saves bytes.
constexpr size_t kMaxOrdinaryInstructions = 4000;
constexpr unsigned kMaxOrdinaryBlock = 1000;
constexpr unsigned kMaxBlockOfLongCode = 300;

std::string cpu_name(CpuIsa isa) {
  switch (isa) {
    case CpuIsa::sse2:
      return "x86-64";
    case CpuIsa::avx2:
      return "x86-64-v3";
    case CpuIsa::avx512:
      return "x86-64-v4";
    case CpuIsa::native:
      break;
  }
  const StringRef host = sys::getHostCPUName();
  return host == "generic" ? "x86-64" : host.str();
}

std::string features(CpuIsa isa) {
  SubtargetFeatures list;
  if (isa == CpuIsa::native) {
    for (const auto& feature : sys::getHostCPUFeatures()) list.AddFeature(feature.first(), feature.second);
  }
  // Otherwise LLVM turns a gather into a branch for each lane, which is slower on every CPU.
  list.AddFeature("fast-gather");
  list.AddFeature("cx16");  // For atomics on 16 bytes. Only the very first x86-64 processors lack it.
  return list.getString();
}

TargetMachine* make_target(CpuIsa isa) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  const Triple triple("x86_64-unknown-linux-gnu");
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;  // fuse_multiply_adds has decided, for both modes alike.
  std::string unused;
  return TargetRegistry::lookupTarget(triple, unused)
      ->createTargetMachine(triple, cpu_name(isa), features(isa), options, Reloc::PIC_);
}

}  // namespace

const Machine& Machine::get(CpuIsa isa) {
  static std::map<CpuIsa, Machine> machines;
  const auto known = machines.find(isa);
  return (known != machines.end() ? known : machines.emplace(isa, Machine(isa)).first)->second;
}

Machine::Machine(CpuIsa isa)
    : target_(make_target(isa)),
      isa_(InstructionSet::of(*target_->getMCSubtargetInfo())),
      tuning_(Tuning::of(*target_->getMCSubtargetInfo(), isa_)),
      lanes_(isa_.max_lanes) {}

Machine Machine::with_half_registers() const {
  Machine narrow = *this;
  narrow.lanes_ = isa_.max_lanes / 2;
  return narrow;
}

Machine Machine::for_function(const Function& function) const {
  const bool is_halved = isa_.max_lanes == 16 && function.getFnAttributeAsParsedInteger("prefer-vector-width") == 256;
  return is_halved ? with_half_registers() : *this;
}

void Machine::limit_vectors(Function& function) const {
  const std::string bits = std::to_string(32 * lanes_);
  function.addFnAttr("prefer-vector-width", bits);
  function.addFnAttr("min-legal-vector-width", bits);
}

Value* Machine::permute(IRBuilderBase& builder, Value* values, Value* indices) const {
  return builder.CreateIntrinsic(lanes_ == 16 ? Intrinsic::x86_avx512_permvar_si_512 : Intrinsic::x86_avx2_permd,
                                 {values, indices});
}

Value* Machine::estimate_rsqrt(IRBuilderBase& builder, Value* x) const {
  const unsigned width = cast<FixedVectorType>(x->getType())->getNumElements();
  if (width > lanes_) {
    SmallVector<Value*> pieces;
    for (unsigned first = 0; first < width; first += lanes_)
      pieces.push_back(estimate_rsqrt(builder, builder.CreateShuffleVector(x, createSequentialMask(first, lanes_, 0))));
    return concatenateVectors(builder, pieces);
  }
  if (!isa_.has_mask_registers)
    return builder.CreateIntrinsic(width == 8 ? Intrinsic::x86_avx_rsqrt_ps_256 : Intrinsic::x86_sse_rsqrt_ps, {x});
  const Intrinsic::ID id = width == 16  ? Intrinsic::x86_avx512_rsqrt14_ps_512
                           : width == 8 ? Intrinsic::x86_avx512_rsqrt14_ps_256
                                        : Intrinsic::x86_avx512_rsqrt14_ps_128;
  return builder.CreateIntrinsic(id, {x, x, builder.getInt(APInt::getAllOnes(std::max(width, 8U)))});
}

void Machine::configure_code_generator(Module& module) const {
  const auto set = [](const char* option, bool value) { set_llvm_option(option, value ? "true" : "false"); };
  set("x86-branches-within-32B-boundaries", tuning_.has_slow_jumps_at_boundaries);
  // The processor reorders instructions anyway, and post-RA scheduling takes a seventh of the time where LLVM runs it.
  set("disable-post-ra", true);

  const size_t instructions = module.getInstructionCount();
  const bool is_huge = instructions > kMaxInstructionsToPolish;
  set("enable-misched", !is_huge);
  set("disable-cgp", is_huge);
  set("disable-lsr", is_huge);
  const bool is_ordinary = instructions <= kMaxOrdinaryInstructions;
  set("enable-tail-merge", is_ordinary);
  bound_code_generation(module, is_ordinary ? kMaxOrdinaryBlock : kMaxBlockOfLongCode);
}

void Machine::adopt(Module& module) const {
  module.setTargetTriple(target_->getTargetTriple());
  module.setDataLayout(target_->createDataLayout());
  for (Function& function : module) {
    if (function.isIntrinsic()) continue;
    function.setCallingConv(CallingConv::C);
    for (User* user : function.users()) cast<CallInst>(user)->setCallingConv(CallingConv::C);
    if (function.isDeclaration()) {
      function.setVisibility(GlobalValue::DefaultVisibility);
      function.setDSOLocal(false);
      continue;
    }
    limit_vectors(function);
    // Under fast-math LLVM would divide by refining an estimate, which turns x / infinity into NaN. A GPU gives 0
    // there, and programs rely on it.
    function.addFnAttr("reciprocal-estimates", "none");
    function.addFnAttr("probe-stack", "inline-asm");  // So that a large frame cannot step over a guard page.
    function.setUWTableKind(UWTableKind::Async);      // For debuggers and profilers.
  }
}

}  // namespace heddle::compiler::cpu
