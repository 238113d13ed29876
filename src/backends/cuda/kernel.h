#pragma once

#include <memory>

#include "backends/cuda/loader.h"

namespace heddle::cuda {

std::unique_ptr<backend::Kernel> create_kernel(Loader& loader, backend::KernelSource source);

}  // namespace heddle::cuda
