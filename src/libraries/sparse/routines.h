// The engine's routines. Each checks that its operands agree, and submits its work to the handle's stream. Operations
// such as transposition are part of the matrices. Scalars are where the handle's pointer mode says.
#pragma once

#include <span>

#include "libraries/sparse/operands.h"

namespace heddle::sparse {

// products.cpp. Unless a type is given, the arithmetic is done in that of the scalars.

/// c = alpha a b + beta c, for a sparse a. Any of the three may be a batch.
void multiply(Handle& handle, Array alpha, const Matrix& a, const Matrix& b, Array beta, const Matrix& c,
              std::optional<hipDataType> compute = {});

/// The same, for matrices b and c that are stored by columns. c has `width` of them.
void multiply_columns(Handle& handle, Array alpha, const Matrix& a, int64_t width, Operation on_b, Array b,
                      int64_t b_leading, Array beta, Array c, int64_t c_leading);

/// The same, for plain vectors x and y.
void multiply_vector(Handle& handle, Array alpha, const Matrix& a, Array x, Array beta, Array y);
void multiply_owned(Handle& handle, Array alpha, const OwnedMatrix& a, Operation operation, Array x, Array beta,
                    Array y);

/// As multiply_vector, but only for the `count` rows of blocks that `mask` lists. Each row ends where `ends` says.
void multiply_masked(Handle& handle, Array alpha, const Matrix& a, Array ends, int64_t count, Array mask, Array x,
                     Array beta, Array y);

/// c = alpha a b + beta c, for dense a and b, at the entries of a sparse c.
void multiply_sampled(Handle& handle, Array alpha, const Matrix& a, const Matrix& b, Array beta, const Matrix& c);

/// Refuses what `multiply` and `multiply_sampled` would, for the stages before them.
void check_product(hipDataType compute, const Matrix& a, const Matrix& b, const Matrix& c);

// vectors.cpp. x is a sparse vector, and y a dense one.

struct Vectors {
  Matrix x;
  Matrix y;
};

/// The operands of a routine of the older interface.
Vectors level1(int64_t entries, Array values, Array indices, Traits traits, Array y);

/// y = alpha x + beta y. An absent beta leaves the rest of y alone.
void add_scaled(Handle& handle, Array alpha, const Vectors& vectors, Array beta = {});
void dot(Handle& handle, const Vectors& vectors, Operation on_x, Array result);
void gather(Handle& handle, const Vectors& vectors, bool zeroes_y = false);
void scatter(Handle& handle, const Vectors& vectors);
void rotate(Handle& handle, const Vectors& vectors, Array c, Array s);
void fill_identity(Handle& handle, int64_t size, Array permutation);
void invert_permutation(Handle& handle, int64_t size, Array permutation, Array inverse, Traits traits);

// solvers.cpp

/// Prepares for `solve`. Only the shapes of b and x matter, and by default they are vectors.
void analyze_solve(Handle& handle, Analysis& analysis, const Matrix& a, Matrix b = {}, Matrix x = {});

/// Solves a x = alpha b with the triangle that a's traits name. b may be x.
void solve(Handle& handle, Analysis& analysis, Array alpha, const Matrix& a, const Matrix& b, const Matrix& x);
void solve_vector(Handle& handle, Analysis& analysis, Array alpha, const Matrix& a, Array b, Array x);

/// Refuses what `solve` would.
void check_system(const Matrix& a, const Matrix& b, const Matrix& x);

/// The limits of an iteration, all on the host. `count` is updated, and the other two are optional.
struct Iterations {
  int* count;
  const void* tolerance;
  void* history;  // The residual of each iteration.
};

/// As `solve`, for vectors, by Jacobi's iteration from the values in x.
void solve_iteratively(Handle& handle, Analysis& analysis, Iterations iterations, Array alpha, const Matrix& a,
                       const Matrix& b, const Matrix& x);

enum class Factors : uint8_t { lu, cholesky };

void analyze_factors(Handle& handle, Analysis& analysis, const Matrix& a);
void factorize(Handle& handle, Analysis& analysis, Factors factors, const Matrix& a);
void set_boost(Analysis& analysis, bool is_enabled, Array limit, Array value);

/// The fixed-point iteration for ILU(0). Its sweep goes in the order of the rows, so the first one converges. It leaves
/// the sizes of the correction and of the residual in `buffer`. Returns whether a pivot is zero.
bool factorize_iteratively(Handle& handle, int& count, const Matrix& a, Array factors, void* buffer);

enum class Pivot : uint8_t { of_solve, of_factors, singular };

/// Waits, stores the position of the first such pivot or -1, and returns whether there is one.
bool find_pivot(Handle& handle, Analysis& analysis, Pivot pivot, Array position);

/// Solves a tridiagonal or pentadiagonal system for each column of x. The diagonals, lowest first, are laid out as x
/// is, unless all columns share them.
void solve_banded(Handle& handle, std::initializer_list<Array> diagonals, const Matrix& x, bool are_shared);

// conversions.cpp

/// Writes the selected entries of a dense or sparse source to those arrays of the target that are present. A target
/// with an untold number of entries has its offsets already, unless `counts` gives the entries in each of its lines.
void convert(Handle& handle, const Matrix& source, const Matrix& target, const Selection& selection = {},
             Array counts = {});

/// The first stage of a conversion. Writes the target's offsets and `counts` if they are present, and the number of
/// entries, or ELL's width, to `total`. If `total` is absent, it waits and returns that number instead.
int64_t count_converted(Handle& handle, const Matrix& source, const Matrix& target, const Selection& selection = {},
                        Array counts = {}, Array total = {});

/// Counts, and gives the descriptor that size. Its offsets are written if it has any yet.
void resize_for(Handle& handle, const Matrix& source, SparseMatrix& target, const Selection& selection = {});

Selection above(double threshold);
Selection above(Array threshold);
Selection above_percentile(double percentage);

/// Converts a matrix of blocks to one of elements, whose offsets it writes too.
void expand_blocks(Handle& handle, const Matrix& source, Traits traits, Array values, Array offsets, Array indices);

void make_dense(Handle& handle, const Matrix& source, const Matrix& target);
void convert_to_owned(Handle& handle, const Matrix& source, OwnedMatrix& target);
void convert_owned(Handle& handle, const OwnedMatrix& source, Traits traits, Array values, Array offsets,
                   Array indices);

/// Sorts the entries by line and position. Any values move with them, which is how a permutation is updated.
void sort(Handle& handle, const Matrix& matrix);
void sort_coordinates(Handle& handle, int64_t rows, int64_t columns, int64_t entries, Array first, Array second,
                      Array permutation);

/// Sorts a CSR matrix so that `unsort` can restore its order.
void sort_reversibly(Handle& handle, Analysis& analysis, const Matrix& matrix);
void unsort(Handle& handle, const Analysis& analysis, const Matrix& matrix);

/// Sets the diagonal elements of a matrix of blocks from row `first` on.
void pad_diagonal(Handle& handle, const Matrix& a, int64_t first, Array value_on_host);

/// Copies to the host or the device, whichever `to` is in, and waits.
void copy_out(Handle& handle, void* to, const void* from, size_t bytes);

// sums.cpp

/// The sparse matrices of alpha a b + beta d. Any may be absent, and an absent b is the identity.
struct Terms {
  Matrix a;
  Matrix b;
  Matrix d;
};

/// Writes the result to those arrays of c that are present. An absent alpha is 1. Without a d, a beta that is present
/// multiplies the values that c has.
void combine(Handle& handle, Array alpha, const Terms& terms, Array beta, const Matrix& c);

/// As count_converted, for the result of `combine`.
int64_t count_combined(Handle& handle, const Terms& terms, const Matrix& c, Array total = {});

/// A CSR matrix like c, with its arrays in `buffer`, which needs the bytes that `bytes_to_hold` gives.
Matrix held_in(void* buffer, const Matrix& c);
size_t bytes_to_hold(const Matrix& c);

/// c = held + beta c, where c gets the pattern of `held`.
void copy_held(Handle& handle, const Matrix& held, Array beta, const Matrix& c);

/// Refuses what `combine` would.
void check_terms(const Terms& terms, const Matrix& c);

/// Notes which terms the older interface's later stages are to use.
void choose_terms(Analysis& analysis, const void* alpha, const void* beta);

// inspection.cpp. These wait for their results.

Defect find_defect(Handle& handle, const Matrix& a);
Defect find_defect(Handle& handle, const OwnedMatrix& a, Traits traits);

/// Colours the rows so that no entry joins two of one colour. `order` is optional, and receives the rows by colour.
void colour(Handle& handle, const Matrix& a, int* count, Array colours, Array order);

}  // namespace heddle::sparse
