// LU factorisation without pivoting, which LAPACK lacks.
#pragma once

#include <hip/library_types.h>

#include <cstdint>

namespace heddle::blas {

/// Factorises an m by n matrix in host memory, in place. Returns the number of the first zero pivot, or 0.
int factorise_without_pivots(hipDataType precision, int m, int n, void* matrix, int leading_dimension);

}  // namespace heddle::blas
