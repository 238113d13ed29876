// The BLAS routines. Each takes its arguments in the vendors' order, in any of the types that it supports, and does the
// same to each item of the call's batch.
#pragma once

#include "libraries/blas/arguments.h"

namespace heddle::blas {

class Call;

// level1.cpp

void amax(Call& call, int64_t n, Array x, Scalar index);
void amin(Call& call, int64_t n, Array x, Scalar index);
void asum(Call& call, int64_t n, Array x, Scalar sum);
void nrm2(Call& call, int64_t n, Array x, Scalar norm);
void dot(Call& call, int64_t n, Array x, Array y, Scalar product);
void dotc(Call& call, int64_t n, Array x, Array y, Scalar product);
void axpy(Call& call, int64_t n, Scalar alpha, Array x, Array y);
void copy(Call& call, int64_t n, Array x, Array y);
void swap(Call& call, int64_t n, Array x, Array y);
void scal(Call& call, int64_t n, Scalar alpha, Array x);
void rot(Call& call, int64_t n, Array x, Array y, Scalar cosine, Scalar sine);
void rotm(Call& call, int64_t n, Array x, Array y, Array parameters);
/// The arguments of these two are on the host or the device, as the pointer mode says.
void rotg(Call& call, Array a, Array b, Array cosine, Array sine);
void rotmg(Call& call, Array d1, Array d2, Array x1, Array y1, Array parameters);

// level2.cpp

void gemv(Call& call, Operation operation, int64_t m, int64_t n, Scalar alpha, Array a, Array x, Scalar beta, Array y);
void gbmv(Call& call, Operation operation, int64_t m, int64_t n, int64_t below, int64_t above, Scalar alpha, Array a,
          Array x, Scalar beta, Array y);
void ger(Call& call, int64_t m, int64_t n, Scalar alpha, Array x, Array y, Array a);
void gerc(Call& call, int64_t m, int64_t n, Scalar alpha, Array x, Array y, Array a);

using SymmetricProduct = void(Call&, Fill, int64_t n, Scalar alpha, Array a, Array x, Scalar beta, Array y);
SymmetricProduct symv, hemv, spmv, hpmv;
/// This is sbmv for real types.
void hbmv(Call& call, Fill fill, int64_t n, int64_t k, Scalar alpha, Array a, Array x, Scalar beta, Array y);

using Triangular = void(Call&, Fill, Operation, Diagonal, int64_t n, Array a, Array x);
Triangular trmv, trsv, tpmv, tpsv;
using TriangularBand = void(Call&, Fill, Operation, Diagonal, int64_t n, int64_t k, Array a, Array x);
TriangularBand tbmv, tbsv;

using RankOneUpdate = void(Call&, Fill, int64_t n, Scalar alpha, Array x, Array a);
RankOneUpdate syr, her, spr, hpr;
using RankTwoUpdate = void(Call&, Fill, int64_t n, Scalar alpha, Array x, Array y, Array a);
RankTwoUpdate syr2, her2, hpr2;  // hpr2 is spr2 for real types.

// gemm.cpp

void gemm(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k, Scalar alpha, Array a,
          Array b, Scalar beta, Array c);
/// C = alpha A B + beta C in mixed types. The scalars have the type that `compute` implies.
void gemm_ex(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k, const void* alpha, Array a,
             Array b, const void* beta, Array c, Compute compute);
/// The same, with the result in D.
void gemm_into(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k, const void* alpha,
               Array a, Array b, const void* beta, Array c, Array d, Compute compute);

// level3.cpp

using SidedProduct = void(Call&, Side, Fill, int64_t m, int64_t n, Scalar alpha, Array a, Array b, Scalar beta,
                          Array c);
SidedProduct symm, hemm;
using RankKUpdate = void(Call&, Fill, Operation, int64_t n, int64_t k, Scalar alpha, Array a, Scalar beta, Array c);
RankKUpdate syrk, herk;
using RankKPair = void(Call&, Fill, Operation, int64_t n, int64_t k, Scalar alpha, Array a, Array b, Scalar beta,
                       Array c);
RankKPair syr2k, her2k, syrkx, herkx;

/// A general product, of which only one triangle is computed.
void gemmt(Call& call, Fill fill, Operation first, Operation second, int64_t n, int64_t k, Scalar alpha, Array a,
           Array b, Scalar beta, Array c);
void trmm(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, int64_t m, int64_t n, Scalar alpha,
          Array a, Array b, Array c);
void trsm(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, int64_t m, int64_t n, Scalar alpha,
          Array a, Array b);
void trtri(Call& call, Fill fill, Diagonal diagonal, int64_t n, Array a, Array inverse);

// elementwise.cpp

void dgmm(Call& call, Side side, int64_t m, int64_t n, Array a, Array x, Array c);
void geam(Call& call, Operation first, Operation second, int64_t m, int64_t n, Scalar alpha, Array a, Scalar beta,
          Array b, Array c);

/// Products in which a minimum takes the place of the sum or of the multiplication.
enum class Semiring : uint32_t { min_plus, plus_min };
void semiring_product(Call& call, Operation first, Operation second, int64_t m, int64_t n, int64_t k, Scalar alpha,
                      Array a, Array b, Scalar beta, Array c, Array d, Semiring semiring);

// solvers.cpp. `status` is on the host, and is set to 0 or to minus the position of the first bad argument. `outcomes`
// is on the device, and gets LAPACK's `info` for each item.

void gels(Call& call, Operation operation, int64_t m, int64_t n, int64_t sides, Array a, Array b, int* status,
          int* outcomes);
void geqrf(Call& call, int64_t m, int64_t n, Array a, Array tau, int* status);
void getrf(Call& call, int64_t n, Array a, Array pivots, int* outcomes);
void getri(Call& call, int64_t n, Array a, Array pivots, Array inverse, int* outcomes);
void getrs(Call& call, Operation operation, int64_t n, int64_t sides, Array a, Array pivots, Array b, int* status);

}  // namespace heddle::blas
