#include "compiler/cpu/vector/plan/plan.h"

#include "compiler/analysis/progress.h"
#include "compiler/cpu/vector/layout.h"
#include "compiler/cpu/vector/plan/width.h"
#include "compiler/ir/execution.h"
#include "compiler/ir/helpers.h"
#include "compiler/ir/primitives.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

/// Whether each chunk must be exactly one warp. Warp operations number lanes from the start of the chunk, and a warp
/// that spins must not hold up another warp in its chunk.
bool needs_chunks_to_be_warps(Function& thread) {
  return any_of(instructions(thread), [](const Instruction& call) { return is_warp_operation(callee_name(call)); }) ||
         any_of(make_second_range(Progress(*thread.getParent()).waiting_loops()),
                [](const WaitingLoop& loop) { return !loop.has_barrier; });
}

/// Whether no warp is split between chunks. A chunk runs in lockstep, so a warp that lies within one does too.
bool keeps_warps_whole(const Layout& layout, const CompileOptions& options) {
  const auto [x, y, z] = options.cpu.block;
  if (x == 0) return false;
  if (alignTo(x, layout.padding()) * y * z <= layout.width) return true;
  return layout.width >= options.warp_size && (x % layout.padding() == 0 || y * z == 1);
}

Layout layout_for(Function& thread, const CompileOptions& options, const Machine& machine) {
  const Layout warp = choose_layout(options.cpu, options.warp_size, true);
  if (needs_chunks_to_be_warps(thread)) return warp;
  const Layout fastest = choose_layout(options.cpu, choose_width(thread, options, machine), false);
  return calls_to(*thread.getParent(), kOrderLanes).empty() || keeps_warps_whole(fastest, options) ? fastest : warp;
}

}  // namespace

void plan_layout(Function& thread, const CompileOptions& options, const Machine& machine) {
  const Machine chosen = choose_registers(thread, options, machine);
  chosen.limit_vectors(thread);
  write_layout(thread, layout_for(thread, options, chosen));
}

}  // namespace heddle::compiler::cpu
