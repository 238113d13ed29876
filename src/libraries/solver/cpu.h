// The solvers on a CPU, through OpenBLAS's LAPACK.
#pragma once

#include "libraries/solver/problem.h"

namespace heddle::solver {

/// Solves one item of a batch, whose arrays the host can use. It returns LAPACK's `info`, and does not store that.
int solve_on_cpu(const Problem& item);

}  // namespace heddle::solver
