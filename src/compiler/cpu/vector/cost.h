#pragma once

#include "compiler/cpu/machine.h"
#include "compiler/cpu/vector/divergence.h"

namespace heddle::compiler::cpu {

/// Rough cycles for each thread in vector mode, taking it that every loop runs a few times.
struct Cost {
  double as_vector = 0;
  double by_lane = 0;
};

Cost estimate_cost(const Divergence& divergence, const Machine& machine);

}  // namespace heddle::compiler::cpu
