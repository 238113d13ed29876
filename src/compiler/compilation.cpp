#include "compiler/compilation.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/PrettyStackTrace.h>

#include "compiler/check/instrument.h"
#include "compiler/cpu/common/context.h"
#include "compiler/cpu/common/entry.h"
#include "compiler/cpu/common/estimates.h"
#include "compiler/cpu/common/fusion.h"
#include "compiler/cpu/common/long_functions.h"
#include "compiler/cpu/common/thread_function.h"
#include "compiler/cpu/common/traps.h"
#include "compiler/cpu/common/turns.h"
#include "compiler/cpu/scalar/fibers.h"
#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/target/shared_object.h"
#include "compiler/cpu/vector/analysis/divergence.h"
#include "compiler/cpu/vector/analysis/printers.h"
#include "compiler/cpu/vector/finish/blend_stores.h"
#include "compiler/cpu/vector/finish/registers.h"
#include "compiler/cpu/vector/layout.h"
#include "compiler/cpu/vector/plan/mode.h"
#include "compiler/cpu/vector/plan/plan.h"
#include "compiler/cpu/vector/prepare/group_members.h"
#include "compiler/cpu/vector/prepare/hints.h"
#include "compiler/cpu/vector/prepare/lane_loops.h"
#include "compiler/cpu/vector/prepare/prefetch.h"
#include "compiler/cpu/vector/prepare/private_memory.h"
#include "compiler/cpu/vector/prepare/streaming.h"
#include "compiler/cpu/vector/prepare/yields.h"
#include "compiler/cpu/vector/schedule/schedule.h"
#include "compiler/cpu/vector/widen/lanes.h"
#include "compiler/cpu/vector/widen/linearize.h"
#include "compiler/cuda/allowed_error.h"
#include "compiler/cuda/atomics.h"
#include "compiler/cuda/convergence.h"
#include "compiler/cuda/global_offsets.h"
#include "compiler/cuda/indices.h"
#include "compiler/cuda/lane_order.h"
#include "compiler/cuda/legalize.h"
#include "compiler/cuda/machine.h"
#include "compiler/cuda/memory.h"
#include "compiler/cuda/restrict.h"
#include "compiler/cuda/services.h"
#include "compiler/cuda/small_copies.h"
#include "compiler/cuda/software_lockstep.h"
#include "compiler/cuda/wide_warps.h"
#include "compiler/debug/describe.h"
#include "compiler/debug/information.h"
#include "compiler/input/assembly/assembly.h"
#include "compiler/input/hip/attributes.h"
#include "compiler/input/hip/calls.h"
#include "compiler/input/hip/cleanups.h"
#include "compiler/input/hip/unsupported.h"
#include "compiler/input/sycl/device_code.h"
#include "compiler/input/sycl/local_memory.h"
#include "compiler/input/sycl/traits.h"
#include "compiler/input/sycl/work_group_scope.h"
#include "compiler/ir/arguments.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/kernel.h"
#include "compiler/ir/llvm_passes.h"
#include "compiler/ir/refusals.h"
#include "compiler/link/device_library.h"
#include "compiler/link/function_pointers.h"
#include "compiler/link/intrinsics.h"
#include "compiler/link/long_double.h"
#include "compiler/transforms/address_tables.h"
#include "compiler/transforms/alignment.h"
#include "compiler/transforms/atomics.h"
#include "compiler/transforms/constrained.h"
#include "compiler/transforms/control_flow.h"
#include "compiler/transforms/inlining.h"
#include "compiler/transforms/large_values.h"
#include "compiler/transforms/order_lanes.h"
#include "compiler/transforms/outlining.h"
#include "compiler/transforms/promotion.h"
#include "compiler/transforms/subnormals.h"
#include "compiler/transforms/total_arithmetic.h"
#include "compiler/transforms/wide_integers.h"
#include "support/error.h"

namespace heddle::compiler {
using namespace llvm;

namespace {

constexpr StringLiteral kStageAttribute = "heddle-stage";

// LLVM's -O2, without the passes that tangle control flow or form vectors, which would hide which values are uniform.
// indvars is left out too, since it widens counters to 64 bits, and a vector holds twice as many 32-bit ones.
constexpr const char* kOptimizeThread =
    "function(sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,correlated-propagation,"
    "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm<allowspeculation>),"
    "simplifycfg,instcombine<no-verify-fixpoint>,loop(loop-deletion,loop-unroll-full),sroa<modify-"
    "cfg>,"
    "memcpyopt,gvn,sccp,instcombine<no-verify-fixpoint>,loop(loop-unroll-full),sroa<modify-cfg>,dse,"
    "scalarizer<load-store>,adce,loop-mssa(licm<allowspeculation>),simplifycfg,instcombine<no-verify-fixpoint>)";

constexpr const char* kTidyKernel =
    "function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>,sroa<modify-cfg>,simplifycfg,loop(loop-rotate),"
    "instsimplify,loop-simplify)";

// These run after inline_regions, for the simplifications that span regions.
constexpr const char* kJoinThread =
    "function(sroa<modify-cfg>,scalarizer<load-store>,early-cse,instsimplify,dce,simplifycfg)";
constexpr const char* kJoinVectorCode = "mem2reg,early-cse,dce,simplifycfg";
constexpr const char* kJoinForGpu = "function(sroa<modify-cfg>,early-cse,instsimplify,dce,simplifycfg)";

constexpr const char* kTidyChunk = "early-cse,instcombine<no-verify-fixpoint>,simplifycfg,adce";
constexpr const char* kOptimizeBlock =
    "simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,sink,loop-mssa(licm<allowspeculation>),"
    "simplifycfg,adce";

}  // namespace

void Compilation::run(std::initializer_list<Pass> passes) {
  for (const Pass pass : passes) {
    const PassInfo& info = info_of(pass);
    const std::string where = "In the pass " + std::string(info.name);
    const PrettyStackTraceString crash_note(where.c_str());
    if (observer_.before) observer_.before(info.name);
    run_one(pass);
    if (info.makes != Stage::same) write_numbers(kernel(), kStageAttribute, {static_cast<uint64_t>(info.makes)});
    if (observer_.after) observer_.after(info.name, module_);
  }
}

void Compilation::run_one(Pass pass) {
  switch (pass) {
#define PASS(name, needs, makes, ...) \
  case Pass::name:                    \
    __VA_ARGS__;                      \
    break;
#include "compiler/passes.def"
#undef PASS
  }
}

CompiledKernel Compilation::emit(Output output) {
  const PrettyStackTraceString crash_note("In the pass emit");
  if (observer_.before) observer_.before("emit");
  verify(module_, "the last pass");
  if (options().target == Target::cuda) {
    if (!gpu_) gpu_.emplace(options());
    result_.code = gpu_->emit_ptx(module_);
  } else {
    result_.code = (output == Output::text ? cpu::emit_assembly : cpu::emit_shared_object)(module_, machine());
  }
  return std::move(result_);
}

Function& Compilation::kernel() const {
  Function* found = find_kernel(module_);
  require(found != nullptr, Status::invalid_value, "error: the module has no kernel");
  return *found;
}

CompileOptions Compilation::options() const {
  const Function* found = find_kernel(module_);
  return found != nullptr ? read_options(*found) : CompileOptions();
}

Stage Compilation::stage() const {
  const Function* found = find_kernel(module_);
  if (found == nullptr) return Stage::any;
  const auto numbers = read_numbers(*found, kStageAttribute);
  return numbers.empty() ? Stage::kernel : static_cast<Stage>(numbers.front());
}

void Compilation::for_each_function(function_ref<void(Function&)> transform) {
  for (Function& function : module_) {
    if (!function.isDeclaration()) transform(function);
  }
}

void Compilation::optimize_vector_code(const char* pipeline) {
  for (Function* region : outline_regions(kernel(), kLongVectorCode)) llvm().run(*region, pipeline);
  llvm().run(kernel(), pipeline);
  if (inline_regions(module_)) llvm().run(kernel(), kJoinVectorCode);
}

cpu::Machine Compilation::machine() const {
  const cpu::Machine& whole = cpu::Machine::get(options().cpu.isa);
  const Function* found = find_kernel(module_);
  return found != nullptr ? whole.for_function(*found) : whole;
}

LlvmPasses& Compilation::llvm() {
  if (llvm_) return *llvm_;
  if (options().target == Target::cuda) return llvm_.emplace(&gpu_.emplace(options()).target());
  return llvm_.emplace(&machine().target());
}

}  // namespace heddle::compiler
