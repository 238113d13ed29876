// The vectoriser's cost model. Above all it decides which loops run lane by lane (prepare/lane_loops.h).
#pragma once

#include "compiler/cpu/target/machine.h"
#include "compiler/cpu/vector/analysis/divergence.h"

namespace heddle::compiler::cpu {

/// Estimated cycles for each thread in vector mode, divided into the work that is vectorised and the work that runs
/// lane by lane. Every loop is assumed to run a fixed number of iterations.
struct Cost {
  double as_vector = 0;
  double by_lane = 0;
};

Cost estimate_cost(const Divergence& divergence, const Layout& layout, const Machine& machine);

/// The most active lanes for which the loop is quicker lane by lane than as a vector. 0 means never, and the layout's
/// width or more means always.
unsigned most_lanes_to_run_alone(const llvm::Loop& loop, const Divergence& divergence, const Layout& layout,
                                 const Machine& machine);

/// The loops that always run lane by lane, and those inside them.
llvm::DenseSet<const llvm::Loop*> find_lane_loops(const Divergence& divergence, const Layout& layout,
                                                  const Machine& machine);

/// Whether `value` is a counter of `loop` with a small step, or such a counter scaled a little and added to an
/// invariant.
bool advances_slowly(const llvm::Value* value, const llvm::Loop& loop);

}  // namespace heddle::compiler::cpu
