#pragma once

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/analysis/divergence.h"

namespace heddle::compiler::cpu {

/// Rough cycles for each thread in vector mode, taking it that every loop runs a few times.
struct Cost {
  double as_vector = 0;
  double by_lane = 0;
};

Cost estimate_cost(const Divergence& divergence, const Layout& layout, const Machine& machine);

/// With this many active lanes or fewer, the loop is quicker lane by lane than as a vector.
unsigned most_lanes_to_run_alone(const llvm::Loop& loop, const Divergence& divergence, const Layout& layout,
                                 const Machine& machine);

/// The loops that always run lane by lane, and those inside them.
llvm::DenseSet<const llvm::Loop*> find_lane_loops(const Divergence& divergence, const Layout& layout,
                                                  const Machine& machine);

/// Whether `value` is a counter of `loop` with a short step, or such a counter plus something fixed.
bool advances_slowly(const llvm::Value* value, const llvm::Loop& loop);

}  // namespace heddle::compiler::cpu
