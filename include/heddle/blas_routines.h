// The BLAS routines that hipBLAS and rocBLAS have in common, as tables from which both declare and define them.
//
// Each row is ROW(X, name, routine, signature, T, R), and stands for a routine's plain, batched and strided forms. The
// library's ROW makes the names of those forms, and gives each to X. `routine` names the library's implementation, and
// blas_signatures.h explains the rest. P is a precision's prefix, such as hipblasS or rocblas_s.
#pragma once

#include <heddle/blas_signatures.h>

// clang-format off

#define HEDDLE_BLAS_EVERY_PRECISION(ROW, X, P, T, R, finder, measure)                                                  \
  ROW(X, finder##amax, amax, amax, T, R)                                                                               \
  ROW(X, finder##amin, amin, amax, T, R)                                                                               \
  ROW(X, measure##asum, asum, asum, T, R)                                                                              \
  ROW(X, measure##nrm2, nrm2, asum, T, R)                                                                              \
  ROW(X, P##axpy, axpy, axpy, T, R)                                                                                    \
  ROW(X, P##copy, copy, copy, T, R)                                                                                    \
  ROW(X, P##rot, rot, rot, T, R)                                                                                       \
  ROW(X, P##rotg, rotg, rotg, T, R)                                                                                    \
  ROW(X, P##scal, scal, scal, T, T)                                                                                    \
  ROW(X, P##swap, swap, swap, T, R)                                                                                    \
  ROW(X, P##gbmv, gbmv, gbmv, T, R)                                                                                    \
  ROW(X, P##gemv, gemv, gemv, T, R)                                                                                    \
  ROW(X, P##spr, spr, spr, T, T)                                                                                       \
  ROW(X, P##symv, symv, symv, T, R)                                                                                    \
  ROW(X, P##syr, syr, syr, T, T)                                                                                       \
  ROW(X, P##syr2, syr2, syr2, T, R)                                                                                    \
  ROW(X, P##tbmv, tbmv, tbmv, T, R)                                                                                    \
  ROW(X, P##tbsv, tbsv, tbmv, T, R)                                                                                    \
  ROW(X, P##tpmv, tpmv, tpmv, T, R)                                                                                    \
  ROW(X, P##tpsv, tpsv, tpmv, T, R)                                                                                    \
  ROW(X, P##trmv, trmv, trmv, T, R)                                                                                    \
  ROW(X, P##trsv, trsv, trmv, T, R)                                                                                    \
  ROW(X, P##dgmm, dgmm, dgmm, T, R)                                                                                    \
  ROW(X, P##geam, geam, geam, T, R)                                                                                    \
  ROW(X, P##gemm, gemm, gemm, T, R)                                                                                    \
  ROW(X, P##symm, symm, symm, T, R)                                                                                    \
  ROW(X, P##syr2k, syr2k, syr2k, T, T)                                                                                 \
  ROW(X, P##syrk, syrk, syrk, T, T)                                                                                    \
  ROW(X, P##syrkx, syrkx, syr2k, T, T)                                                                                 \
  ROW(X, P##trmm, trmm, trmm, T, R)                                                                                    \
  ROW(X, P##trsm, trsm, trsm, T, R)                                                                                    \
  ROW##_32(X, P##trtri, trtri, trtri, T, R)

#define HEDDLE_BLAS_REAL(ROW, X, P, T, finder)                                                                         \
  ROW(X, P##dot, dot, dot, T, T)                                                                                       \
  ROW(X, P##rotm, rotm, rotm, T, T)                                                                                    \
  ROW(X, P##rotmg, rotmg, rotmg, T, T)                                                                                 \
  ROW(X, P##ger, ger, ger, T, T)                                                                                       \
  ROW(X, P##sbmv, hbmv, sbmv, T, T)                                                                                    \
  ROW(X, P##spmv, spmv, spmv, T, T)                                                                                    \
  ROW(X, P##spr2, hpr2, spr2, T, T)                                                                                    \
  HEDDLE_BLAS_EVERY_PRECISION(ROW, X, P, T, T, finder, P)

// `mixed` is the prefix of the routines that take a real scalar, such as hipblasCs.
#define HEDDLE_BLAS_COMPLEX(ROW, X, P, T, R, finder, measure, mixed)                                                   \
  ROW(X, P##dotc, dotc, dot, T, R)                                                                                     \
  ROW(X, P##dotu, dot, dot, T, R)                                                                                      \
  ROW(X, mixed##rot, rot, real_rot, T, R)                                                                              \
  ROW(X, mixed##scal, scal, scal, T, R)                                                                                \
  ROW(X, P##gerc, gerc, ger, T, R)                                                                                     \
  ROW(X, P##geru, ger, ger, T, R)                                                                                      \
  ROW(X, P##hbmv, hbmv, sbmv, T, R)                                                                                    \
  ROW(X, P##hemv, hemv, symv, T, R)                                                                                    \
  ROW(X, P##her, her, syr, T, R)                                                                                       \
  ROW(X, P##her2, her2, syr2, T, R)                                                                                    \
  ROW(X, P##hpmv, hpmv, spmv, T, R)                                                                                    \
  ROW(X, P##hpr, hpr, spr, T, R)                                                                                       \
  ROW(X, P##hpr2, hpr2, spr2, T, R)                                                                                    \
  ROW(X, P##hemm, hemm, symm, T, R)                                                                                    \
  ROW(X, P##her2k, her2k, syr2k, T, R)                                                                                 \
  ROW(X, P##herk, herk, syrk, T, R)                                                                                    \
  ROW(X, P##herkx, herkx, syr2k, T, R)                                                                                 \
  HEDDLE_BLAS_EVERY_PRECISION(ROW, X, P, T, R, finder, measure)

#define HEDDLE_BLAS_16_BIT(ROW, X, half_prefix, Half, bfloat16_prefix, Bfloat16)                                       \
  ROW(X, half_prefix##axpy, axpy, axpy, Half, Half)                                                                    \
  ROW(X, half_prefix##dot, dot, dot, Half, Half)                                                                       \
  ROW(X, half_prefix##gemm, gemm, gemm, Half, Half)                                                                    \
  ROW(X, bfloat16_prefix##dot, dot, dot, Bfloat16, Bfloat16)

#define HEDDLE_BLAS_DECLARE(L, name, wide, F, I, routine, signature, T, R)                                             \
  __HEDDLE_API L##_status name##wide(L##_handle handle, HEDDLE_BLAS_##signature(HEDDLE_DECLARE, L, F, I, T, R));

// clang-format on
