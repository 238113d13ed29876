// The values of operations that depend on their operands alone.
// Every value is held in 64 bits: a signed one extended by its sign, and a float as its bits.
#pragma once

#include <array>

#include "tree.h"

namespace random_kernels {

using Operands = std::array<uint64_t, 4>;

/// Wraps a number into the range of a type.
uint64_t wrap(Type type, uint64_t value);

/// Throws Undefined where C++ leaves the result undefined.
uint64_t compute(const Expr& expr, const Operands& operands);

/// What an atomic operation leaves in a cell that held `old`.
uint64_t atomic_update(Op op, uint64_t old, const Operands& operands);

}  // namespace random_kernels
