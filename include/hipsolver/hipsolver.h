// hipSOLVER: LAPACK's factorisations and eigensolvers on device memory, in a stream's order. Matrices are stored by
// columns. Link with -lhipsolver.
#ifndef HIPSOLVER_H
#define HIPSOLVER_H

#include <heddle/parameter_list.h>
#include <hipsolver/detail/routines.h>
#include <hipsolver/detail/types.h>
#include <hipsolver/internal/hipsolver-version.h>

// The parameters of the Jacobi routines, and what their last call reports.
#define HEDDLE_SOLVER_JACOBI(P, Name, name)                                                                      \
  __HEDDLE_API hipsolverStatus_t P##Create##Name##Info(hipsolver##Name##Info_t* info);                           \
  __HEDDLE_API hipsolverStatus_t P##Destroy##Name##Info(hipsolver##Name##Info_t info);                           \
  __HEDDLE_API hipsolverStatus_t P##X##name##SetMaxSweeps(hipsolver##Name##Info_t info, int max_sweeps);         \
  __HEDDLE_API hipsolverStatus_t P##X##name##SetSortEig(hipsolver##Name##Info_t info, int sort_eig);             \
  __HEDDLE_API hipsolverStatus_t P##X##name##SetTolerance(hipsolver##Name##Info_t info, double tolerance);       \
  __HEDDLE_API hipsolverStatus_t P##X##name##GetResidual(hipsolverHandle_t handle, hipsolver##Name##Info_t info, \
                                                         double* residual);                                      \
  __HEDDLE_API hipsolverStatus_t P##X##name##GetSweeps(hipsolverHandle_t handle, hipsolver##Name##Info_t info,   \
                                                       int* executed_sweeps);

// The regular interface has the prefix hipsolver, and the one that follows cuSOLVER has hipsolverDn. They share
// handles.
#define HEDDLE_SOLVER_INTERFACE(P)                                                                                     \
  __HEDDLE_API hipsolverStatus_t P##Create(hipsolverHandle_t* handle);                                                 \
  __HEDDLE_API hipsolverStatus_t P##Destroy(hipsolverHandle_t handle);                                                 \
  __HEDDLE_API hipsolverStatus_t P##SetStream(hipsolverHandle_t handle, hipStream_t streamId);                         \
  __HEDDLE_API hipsolverStatus_t P##GetStream(hipsolverHandle_t handle, hipStream_t* streamId);                        \
  __HEDDLE_API hipsolverStatus_t P##SetDeterministicMode(hipsolverHandle_t handle, hipsolverDeterministicMode_t mode); \
  __HEDDLE_API hipsolverStatus_t P##GetDeterministicMode(hipsolverHandle_t handle,                                     \
                                                         hipsolverDeterministicMode_t* mode);                          \
  HEDDLE_SOLVER_JACOBI(P, Gesvdj, gesvdj)                                                                              \
  HEDDLE_SOLVER_JACOBI(P, Syevj, syevj)
HEDDLE_SOLVER_INTERFACE(hipsolver)
HEDDLE_SOLVER_INTERFACE(hipsolverDn)
#undef HEDDLE_SOLVER_INTERFACE
#undef HEDDLE_SOLVER_JACOBI

__HEDDLE_API hipsolverStatus_t hipsolverDnCreateParams(hipsolverDnParams_t* params);
__HEDDLE_API hipsolverStatus_t hipsolverDnDestroyParams(hipsolverDnParams_t params);
__HEDDLE_API hipsolverStatus_t hipsolverDnSetAdvOptions(hipsolverDnParams_t params, hipsolverDnFunction_t func,
                                                        hipsolverAlgMode_t alg);

#define HEDDLE_SOLVER_DECLARE(name, routine, T, pairs) \
  __HEDDLE_API hipsolverStatus_t name(hipsolverHandle_t handle __HEDDLE_PARAMETERS(pairs));
HEDDLE_SOLVER_ROUTINES(HEDDLE_SOLVER_DECLARE, HEDDLE_SOLVER_DECLARE)
#undef HEDDLE_SOLVER_DECLARE

#endif
