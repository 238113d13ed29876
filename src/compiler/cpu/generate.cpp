#include "compiler/cpu/generate.h"

#include <llvm/IR/IRBuilder.h>

#include "compiler/check/instrument.h"
#include "compiler/common/steps.h"
#include "compiler/cpu/common/context.h"
#include "compiler/cpu/common/estimates.h"
#include "compiler/cpu/common/fusion.h"
#include "compiler/cpu/common/reused_buffers.h"
#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/scalar/fibers.h"
#include "compiler/cpu/target/shared_object.h"
#include "compiler/cpu/vector/vectorize.h"
#include "compiler/ir/helpers.h"
#include "compiler/transforms/atomics.h"
#include "compiler/transforms/control_flow.h"
#include "compiler/transforms/inlining.h"
#include "compiler/transforms/total_arithmetic.h"
#include "support/demangle.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// LLVM's -O2 without the passes that tangle control flow or form vectors, which would hide what threads share.
// Nor is there indvars: a vector holds twice as many counters if they keep their 32 bits.
constexpr const char* kOptimizeThread =
    "function(sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,correlated-propagation,"
    "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm<allowspeculation>),"
    "simplifycfg,instcombine<no-verify-fixpoint>,loop(loop-deletion,loop-unroll-full),sroa<modify-"
    "cfg>,"
    "memcpyopt,gvn,sccp,instcombine<no-verify-fixpoint>,loop(loop-unroll-full),sroa<modify-cfg>,dse,"
    "scalarizer<load-store>,adce,loop-mssa(licm<allowspeculation>),simplifycfg,instcombine<no-verify-fixpoint>)";

// Room for saved registers, spills and the services.
constexpr uint64_t kFrameAllowance = 16 << 10;

void lower_traps(Module& module) {
  for (CallInst* call : instructions_of<CallInst>(module)) {
    if (!is_contained({Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap}, call->getIntrinsicID())) continue;
    IRBuilder<> builder(call);
    builder.CreateCall(module.getOrInsertFunction("heddle_cpu_abort", builder.getVoidTy(), builder.getPtrTy()),
                       ConstantPointerNull::get(builder.getPtrTy()));
    call->eraseFromParent();
  }
}

uint64_t fixed_stack_bytes(Module& module) {
  uint64_t bytes = kFrameAllowance;
  for (const AllocaInst* local : instructions_of<AllocaInst>(module)) {
    bytes += local->getAllocationSize(module.getDataLayout()).value_or(TypeSize::getZero()) + local->getAlign().value();
  }
  return bytes;
}

/// The steps that both modes share. After them, nothing changes a result.
Function& optimize_thread(Function& kernel, const CompileOptions& options, const Machine& machine, LlvmPasses& passes) {
  Module& module = *kernel.getParent();
  Function& thread = make_thread_function(kernel, options);
  machine.adopt(module);
  inline_into_kernel(thread, passes);
  lower_atomics(module);
  finish_step("inline", module);

  if (!thread.hasOptNone()) passes.run(module, kOptimizeThread);
  lower_traps(module);
  keep_only_reachable(thread);
  pass_position_to_callees(thread);
  protect_reused_buffers(thread);
  for (Function* function : callees_first(thread)) {
    make_arithmetic_total(*function);
    fuse_multiply_adds(*function, machine.has_fma());
    normalize_control_flow(*function, passes);
  }
  finish_step("optimize", module);
  return thread;
}

}  // namespace

CompiledKernel generate(Function& kernel, const CompileOptions& options, Output output) {
  Module& module = *kernel.getParent();
  const Machine& machine = Machine::get(options.cpu.isa);
  LlvmPasses passes(&machine.target());
  if (!options.portable_math) refine_estimates(module, machine);
  const Checking checking = options.cpu.checking;
  std::string check_notes = checking != Checking::none ? instrument(kernel, checking, passes) : "";
  const bool is_debugged = kernel.hasOptNone();
  Function* body = &optimize_thread(kernel, options, machine, passes);

  CompiledKernel compiled{
      .mode = options.cpu.mode, .is_recursive = has_recursion(module), .check_notes = std::move(check_notes)};
  if (compiled.mode == CpuMode::vector) {
    compiled.scalar_reason = is_debugged ? "it was built with -g -O0" : reason_to_stay_scalar(*body);
    if (!compiled.scalar_reason.empty()) compiled.mode = CpuMode::scalar;
  }
  if (compiled.mode == CpuMode::vector) {
    body = &vectorize(*body, options, machine, passes, compiled);
  } else {
    compiled.needs_fibers = lower_to_fibers(*body);
    finish_step("fibers", module);
  }

  if (options.kernel.starts_with(kSyclKernelPrefix)) body->setName(kernel_label(options.kernel));  // For profilers.
  lower_estimates(module, machine);
  bind_context(*body, compiled);
  passes.run(module, is_debugged ? "globaldce" : "function(adce,early-cse),globaldce");
  finish_step("bind", module);
  verify(module, "lowering");
  compiled.stack_bytes = fixed_stack_bytes(module);
  compiled.code = output == Output::assembly ? emit_assembly(module, machine) : emit_shared_object(module, machine);
  return compiled;
}

}  // namespace heddle::compiler::cpu
