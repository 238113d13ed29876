#pragma once

#include <string>
#include <vector>

namespace heddle::cli {

/// Puts the kernels of these programs, libraries or containers in the kernel cache, for the devices that a program
/// would see. It runs none of their code. Throws if one of them does not compile, after it has tried the rest.
void warm_cache(const std::vector<std::string>& files);

}  // namespace heddle::cli
