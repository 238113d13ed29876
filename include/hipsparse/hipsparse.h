// hipSPARSE: sparse linear algebra on device memory, in a stream's order. Link with -lhipsparse.
#ifndef HIPSPARSE_H
#define HIPSPARSE_H

#include <hipsparse/detail/banded.h>
#include <hipsparse/detail/conversions.h>
#include <hipsparse/detail/dense_descriptors.h>
#include <hipsparse/detail/factorizations.h>
#include <hipsparse/detail/generic.h>
#include <hipsparse/detail/generic_sparse.h>
#include <hipsparse/detail/handles.h>
#include <hipsparse/detail/level1.h>
#include <hipsparse/detail/matrix_settings.h>
#include <hipsparse/detail/orders.h>
#include <hipsparse/detail/products.h>
#include <hipsparse/detail/pruning.h>
#include <hipsparse/detail/solves.h>
#include <hipsparse/detail/sparse_descriptors.h>
#include <hipsparse/detail/sums.h>
#include <hipsparse/hipsparse-version.h>

__HEDDLE_API const char* hipsparseGetErrorName(hipsparseStatus_t status);
__HEDDLE_API const char* hipsparseGetErrorString(hipsparseStatus_t status);

#endif
