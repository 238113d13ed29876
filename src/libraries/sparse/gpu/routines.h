// The routines that cuSPARSE does. Each leaves the job alone on a CPU, and for operands that cuSPARSE does not take. On
// a GPU, the CPU's body then runs on copies.
#pragma once

#include "libraries/sparse/job.h"

namespace heddle::sparse::gpu {

/// The operands of c = alpha a b + beta c, or of a c = alpha b.
struct Product {
  Slot alpha, a, b, beta, c;
  hipDataType compute;
};

struct VectorSlots {
  Slot indices, values, y;
};

// These give the job a GPU body.

void multiply(Job& job, const Product& slots);
/// `slots.c` has the values of the sparse result, and `pattern` the rest of it.
void multiply_sampled(Job& job, const Product& slots, Slot pattern);
void add_scaled(Job& job, const VectorSlots& slots, Slot alpha, Slot beta);
void dot(Job& job, const VectorSlots& slots, bool conjugates_x, Slot result);
void gather(Job& job, const VectorSlots& slots);
void scatter(Job& job, const VectorSlots& slots);
void rotate(Job& job, const VectorSlots& slots, Slot c, Slot s);
void make_dense(Job& job, Slot source, Slot target);
void sort(Job& job, Slot matrix);
void solve_banded(Job& job, const std::vector<Slot>& diagonals, Slot x);
/// Returns whether the analysis has a plan for these operands.
bool solve(Job& job, const Analysis& analysis, const Product& slots);

// These may need cuSPARSE's answers on the host. They return true if they have done all the work, in which case the
// job must not be submitted.

bool analyze_solve(Job& job, Analysis& analysis, const Matrix& a, const Matrix& b, const Matrix& x);
bool factorize(Job& job, bool is_cholesky, const Matrix& a, PivotRecord& record);
bool convert(Job& job, Slot source, Slot target);
bool count_nonzeros(Job& job, const Matrix& dense, const Matrix& target, int64_t& count);
bool count_product(Job& job, const Matrix& a, const Matrix& b, const Matrix& c, int64_t& count);
bool multiply_sparse(Job& job, Array alpha, const Matrix& a, const Matrix& b, Array beta, const Matrix& c);

}  // namespace heddle::sparse::gpu
