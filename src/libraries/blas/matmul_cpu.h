// The CPU's bodies for the routines of matmul.h. They compute in float, or in double for double and integer sums.
#pragma once

#include "libraries/blas/matmul.h"

namespace heddle::blas {

void multiply_on_cpu(const Matmul& product, const MatmulOperands& operands, const Run& run);
void transform_on_cpu(const Transform& sum, const TransformOperands& operands, const Run& run);

}  // namespace heddle::blas
