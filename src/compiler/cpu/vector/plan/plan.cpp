#include "compiler/cpu/vector/plan/plan.h"

#include "compiler/analysis/exchanges.h"
#include "compiler/analysis/lockstep.h"
#include "compiler/cpu/vector/layout.h"
#include "compiler/cpu/vector/plan/width.h"

namespace heddle::compiler::cpu {
using namespace llvm;

namespace {

Layout layout_for(Function& thread, const CompileOptions& options, const Machine& machine) {
  const Layout warp = choose_layout(options.cpu, options.warp_size, true);
  if (needs_lockstep(thread)) return warp;
  const Layout fastest = choose_layout(options.cpu, choose_width(thread, options, machine), false);
  const bool holds_whole_warps = fastest.width > warp.width && options.cpu.block[0] % fastest.padding() == 0;
  return holds_whole_warps || find_exchanges(thread).empty() ? fastest : warp;
}

}  // namespace

void plan_layout(Function& thread, const CompileOptions& options, const Machine& machine) {
  const Machine chosen = choose_registers(thread, options, machine);
  chosen.limit_vectors(thread);
  write_layout(thread, layout_for(thread, options, chosen));
}

}  // namespace heddle::compiler::cpu
