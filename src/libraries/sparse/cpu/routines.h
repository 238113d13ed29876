// The arithmetic, on operands in the host's memory whose sizes and types agree. Each function throws
// Error(illegal_address) for a bad index, and never reaches outside its operands.
#pragma once

#include <span>

#include "libraries/sparse/cpu/rows.h"

namespace heddle::sparse::cpu {

// products.cpp

/// c = alpha a b + beta c, for a sparse a. As in BLAS, c is not read if beta is 0.
void multiply(hipDataType compute, Number alpha, const Matrix& a, const Matrix& b, Number beta, const Matrix& c);

/// As multiply, but only for the rows of blocks that `mask` lists. Each row ends where `ends` says.
void multiply_masked(Number alpha, const Matrix& a, const Matrix& ends, const Matrix& mask, const Matrix& x,
                     Number beta, const Matrix& y);

/// c = alpha a b + beta c, at the entries of a sparse c.
void multiply_sampled(hipDataType compute, Number alpha, const Matrix& a, const Matrix& b, Number beta,
                      const Matrix& c);

// vectors.cpp

Number dot(const Matrix& x, const Matrix& y, bool conjugates_x);
void gather(const Matrix& y, const Matrix& x, bool zeroes_y);
void scatter(const Matrix& x, const Matrix& y);
void rotate(Number c, Number s, const Matrix& x, const Matrix& y);
void fill_identity(const Matrix& permutation);
void invert_permutation(const Matrix& permutation, const Matrix& inverse, int base);

// conversions.cpp

/// Writes the pattern to those arrays of `target` that are present, in its format. `pattern` must be sorted, and its
/// rows are the target's lines. Returns the number of entries or blocks that the target needs, or ELL's width.
int64_t write_matrix(const Rows& pattern, Array values, const Matrix& target);

/// Returns as write_matrix. `counts`, unless it is absent, receives the number of entries in each of the target's
/// lines. The target may be the source itself, which is then sorted.
int64_t convert(const Matrix& source, const Selection& selection, const Matrix& target, Array counts);

void make_dense(const Matrix& source, const Matrix& target);

/// Sets the diagonal elements of a matrix of blocks from row `first` on.
void pad_diagonal(const Matrix& a, int64_t first, Number value);

// sums.cpp

/// c = alpha a b + beta d, all sparse. Any of a, b and d may be absent: an absent b is the identity. Without a d, beta
/// multiplies the values that c has. Returns as write_matrix.
int64_t combine(Number alpha, const Matrix& a, const Matrix& b, Number beta, const Matrix& d, const Matrix& c);

// triangular.cpp

/// Finds the first diagonal element that is missing, or that is zero if the matrix has values.
Pivots find_pivots(const Matrix& a);

/// Solves a x = alpha b with the triangle that a's traits name. b may be x.
Pivots solve(Number alpha, const Matrix& a, const Matrix& b, const Matrix& x);

/// One Jacobi step towards the solution of a x = alpha b, for one column. Returns the largest element of the residual
/// before the step.
double relax(Number alpha, const Matrix& a, const Matrix& b, const Matrix& x);

// factorizations.cpp

/// Incomplete factorisations with no fill-in, in place. If the rules say so, `boost` replaces each pivot whose
/// magnitude is at most `boost_limit`.
Pivots factorize_lu(const Matrix& a, const PivotRules& rules, double boost_limit, Number boost);
Pivots factorize_cholesky(const Matrix& a, const PivotRules& rules);

/// The largest element of a - l u at the entries of a, where `factors` holds the values of l and u.
double lu_residual(const Matrix& a, Array factors);

// banded.cpp

/// Solves one system for each column of x, in place. `diagonals` are three or five, lowest first. Each has a column for
/// every system, or one for all.
void solve_banded(std::span<const Matrix> diagonals, const Matrix& x);

// inspection.cpp

Defect find_defect(const Matrix& a);

/// Colours the rows so that no entry joins two of one colour, and returns the number of colours. `order`, unless it is
/// absent, receives the rows sorted by colour.
int64_t colour(const Matrix& a, Array colours, Array order);

}  // namespace heddle::sparse::cpu
