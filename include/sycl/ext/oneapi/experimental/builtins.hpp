// DPC++'s printf for kernels.
#pragma once

#include <cstdio>
#include <sycl/half.hpp>

namespace sycl::ext::oneapi::experimental {

template <class... Args>
int printf(const char* format, Args... args) {
  return std::printf(format, static_cast<std::conditional_t<sycl::detail::kIsSmallFloat<Args>, float, Args>>(args)...);
}

}  // namespace sycl::ext::oneapi::experimental
