// The arguments of one of rocSOLVER's routines.
#pragma once

#include <rocsolver/rocsolver.h>

#include "libraries/solver/arguments.h"

namespace heddle::rocsolver {

/// Its options hide those of Problem, since they have rocSOLVER's values and have not been checked.
struct Call : solver::Problem {
  Call(solver::Method routine, hipDataType precision);

  rocblas_status run(rocblas_handle handle, const char* name) const;

  solver::Given<int> uplo, trans, side, diag, storev, direct, jobz, jobu, jobv, range, srange, itype, esort, fast_alg;
  int max_sweeps = 1;
  double abstol = 0;  // Every result is computed to working precision.
};

}  // namespace heddle::rocsolver
