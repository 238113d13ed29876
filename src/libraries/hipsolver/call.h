// The arguments of one of hipSOLVER's routines, or of its query for a workspace's size.
#pragma once

#include <hipsolver/hipsolver.h>

#include "libraries/solver/arguments.h"

namespace heddle::hipsolver {

/// Its options hide those of Problem, since they have hipSOLVER's values and have not been checked.
struct Call : solver::Problem {
  Call(solver::Method routine, hipDataType precision);

  hipsolverStatus_t run(hipsolverHandle_t handle, const char* name) const;
  hipsolverStatus_t query(hipsolverHandle_t handle, const char* name) const;

  solver::Given<int> uplo, trans, side, jobz, jobu, jobv, range, itype;
  solver::Given<int> dataTypeA, dataTypeB, dataTypeTau, computeType;
  solver::Given<int> batch_count;
  int econ = 0;
  solver::Given<void*> syevjParams, gesvdjParams;
  void* params = nullptr;

  // Results on the host.
  solver::Given<int*> workSize;
  solver::Given<size_t*> workBytes, hostWorkBytes;
  int* niters = nullptr;

  // These are not used. The engine has workspace of its own, and ROCm does not compute hRnrmF either.
  void *work = nullptr, *rwork = nullptr, *hostWork = nullptr, *hRnrmF = nullptr;
  size_t lwork = 0, hostLwork = 0;
};

}  // namespace heddle::hipsolver
