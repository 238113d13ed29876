// The GPU's bodies for the routines of matmul.h, which call cuBLASLt. Each function gives the routine a body only if
// cuBLASLt supports the arguments.
#pragma once

#include "libraries/blas/matmul.h"

namespace heddle::blas {

extern const nvidia::Description kCublasLt;

void multiply_on_gpu(Routine& routine, MatmulHandle& handle, Matmul product, const MatmulPointers& pointers,
                     MatmulOperands operands, bool uses_c);
void transform_on_gpu(Routine& routine, const Transform& sum, const TransformOperands& operands);

}  // namespace heddle::blas
