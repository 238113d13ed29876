#pragma once

#include <string>
#include <string_view>

namespace heddle {

/// How the name of each SYCL kernel starts (sycl/detail/kernel_entry.hpp). The line of its lambda comes next.
inline constexpr std::string_view kSyclKernelPrefix = "_ZN4sycl6detail12kernel_entryILj";

/// A C++ name as its source spells it. Any other comes back as it is.
std::string demangle(const std::string& name);

/// A kernel's unshortened name, which error messages show and suppressions match. A SYCL kernel goes by its name or
/// function object, or else is "main: line 12". Lists of kernels use support/kernel_name.h instead.
std::string kernel_label(const std::string& name);

}  // namespace heddle
