// The solvers on a GPU, through cuSOLVER and cuBLAS's batched routines.
#pragma once

#include <memory>

#include "libraries/solver/batch.h"

namespace heddle::solver {

/// Gives the routine a GPU body if NVIDIA's libraries suit the problem. It may submit copies and fills that prepare the
/// outputs, so submit the routine next.
void use_gpu(libraries::Context& context, libraries::Routine& routine, const Problem& problem,
             const std::shared_ptr<const Batch>& batch);

}  // namespace heddle::solver
