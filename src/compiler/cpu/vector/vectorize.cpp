#include "compiler/cpu/vector/vectorize.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/exchanges.h"
#include "compiler/analysis/lockstep.h"
#include "compiler/common/steps.h"
#include "compiler/cpu/vector/finish/blend_stores.h"
#include "compiler/cpu/vector/finish/registers.h"
#include "compiler/cpu/vector/plan/width.h"
#include "compiler/cpu/vector/prepare/group_members.h"
#include "compiler/cpu/vector/prepare/lane_loops.h"
#include "compiler/cpu/vector/prepare/prefetch.h"
#include "compiler/cpu/vector/prepare/private_memory.h"
#include "compiler/cpu/vector/prepare/streaming.h"
#include "compiler/cpu/vector/schedule/schedule.h"
#include "compiler/cpu/vector/schedule/suspension.h"
#include "compiler/cpu/vector/widen/linearize.h"
#include "compiler/ir/helpers.h"
#include "compiler/transforms/control_flow.h"
#include "compiler/transforms/inlining.h"

namespace heddle::compiler::cpu {
using namespace llvm;
namespace {

// Vector code of a longer kernel would take minutes to compile.
constexpr unsigned kMaxInstructions = 100000;

constexpr const char* kTidyChunk = "mem2reg,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,adce";
constexpr const char* kOptimizeBlock =
    "simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,sink,loop-mssa(licm<allowspeculation>),"
    "simplifycfg,adce";

// They describe one thread, and would cost a loop over the lanes. Lifetimes would let a lane loop take a local along.
void drop_hints(Function& thread) {
  for (IntrinsicInst* call : instructions_of<IntrinsicInst>(thread)) {
    if (call->isAssumeLikeIntrinsic() && call->use_empty()) call->eraseFromParent();
  }
}

Layout layout_for(Function& thread, const CompileOptions& options, const Machine& machine) {
  const Layout warp = choose_layout(options.cpu, options.warp_size, true);
  if (needs_lockstep(thread)) return warp;
  const Layout fastest = choose_layout(options.cpu, choose_width(thread, options, machine), false);
  const bool holds_whole_warps = fastest.width > warp.width && options.cpu.block[0] % fastest.padding() == 0;
  return holds_whole_warps || find_exchanges(thread).empty() ? fastest : warp;
}

}  // namespace

std::string reason_to_stay_scalar(Function& thread) {
  const std::vector<Function*> functions = callees_first(thread);
  for (Function* callee : drop_end(functions)) {
    if (has_barrier(*callee) || needs_lockstep(*callee)) {
      return "threads cooperate inside " + demangle(callee->getName()) + ", which cannot be inlined";
    }
  }
  if (thread.getInstructionCount() > kMaxInstructions)
    return "it has over " + std::to_string(kMaxInstructions) + " instructions";
  if (!all_of(instructions_of<AllocaInst>(thread), [](const AllocaInst* local) { return local->isStaticAlloca(); })) {
    return "it allocates stack memory at run time";
  }
  const LoopInfo loops{DominatorTree(thread)};
  if (any_of(loops.getLoopsInPreorder(), [](const Loop* loop) { return acquires_lock(*loop); })) {
    return "it spins on a lock that another lane of its warp may hold";
  }
  return "";
}

Function& vectorize(Function& thread, const CompileOptions& options, const Machine& whole_machine, LlvmPasses& passes,
                    CompiledKernel& compiled) {
  Module& module = *thread.getParent();
  const Machine machine = choose_registers(thread, options, whole_machine);
  machine.limit_vectors(thread);
  const Layout layout = layout_for(thread, options, machine);

  Frame frame;
  insert_yields(thread);
  expand_short_transfers(thread);
  apply_layout(thread, layout, options);
  normalize_control_flow(thread, passes);
  drop_hints(thread);
  const std::vector<Function*> lane_loops = outline_lane_loops(thread, layout, machine, passes);
  lower_private_memory(thread, layout, frame);
  passes.run(thread, "early-cse,adce");
  normalize_control_flow(thread, passes);
  group_members(thread, layout);
  mark_streaming_stores(thread);
  prefetch_next_block(thread, layout, options.cpu);
  finish_step("layout", module);

  Function& body = linearize(thread, layout, machine);
  inline_lane_loops(lane_loops);
  finish_step("linearize", module);
  passes.run(body, kTidyChunk);
  finish_step("chunk", module);

  schedule_chunks(body, layout, options.cpu, frame);
  finish_step("schedule", module);
  passes.run(body, kOptimizeBlock);
  finish_step("block", module);
  split_into_registers(body, machine);
  blend_stores(body, machine);
  finish_step("registers", module);

  compiled.width = layout.width;
  compiled.row_lanes = layout.padding();
  compiled.scratch_bytes_per_thread = divideCeil(frame.bytes(), layout.width);
  return body;
}

}  // namespace heddle::compiler::cpu
