// `heddle cache warm`, which compiles kernels ahead of their first launch.
#pragma once

#include <string>
#include <vector>

namespace heddle::cli {

/// Compiles the kernels of these programs, libraries or containers into the kernel cache, for the devices that a
/// program would see. None of their code runs. If a kernel does not compile, this tries the rest and then throws.
void warm_cache(const std::vector<std::string>& files);

}  // namespace heddle::cli
