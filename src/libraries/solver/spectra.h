// Eigenvalues and singular values on a CPU. Both functions are as solve_on_cpu.
#pragma once

#include "libraries/solver/problem.h"

namespace heddle::solver {

int find_eigenvalues(const Problem& item);
int find_singular_values(const Problem& item);

}  // namespace heddle::solver
