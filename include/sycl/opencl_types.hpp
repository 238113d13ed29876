// The names of OpenCL's types: SYCL 2020's in sycl::opencl, and those of SYCL 1.2.1.
#pragma once

#include <sycl/vec.hpp>

#define HEDDLE_OPENCL_NAMES(name, T) \
  namespace opencl {                 \
  using cl_##name = T;               \
  }                                  \
  using opencl::cl_##name;           \
  using cl_##name##2 = vec<T, 2>;    \
  using cl_##name##3 = vec<T, 3>;    \
  using cl_##name##4 = vec<T, 4>;    \
  using cl_##name##8 = vec<T, 8>;    \
  using cl_##name##16 = vec<T, 16>;

namespace sycl {

namespace opencl {
using cl_bool = bool;
}
using opencl::cl_bool;

HEDDLE_OPENCL_NAMES(char, std::int8_t)
HEDDLE_OPENCL_NAMES(uchar, std::uint8_t)
HEDDLE_OPENCL_NAMES(short, std::int16_t)
HEDDLE_OPENCL_NAMES(ushort, std::uint16_t)
HEDDLE_OPENCL_NAMES(int, std::int32_t)
HEDDLE_OPENCL_NAMES(uint, std::uint32_t)
HEDDLE_OPENCL_NAMES(long, std::int64_t)
HEDDLE_OPENCL_NAMES(ulong, std::uint64_t)
HEDDLE_OPENCL_NAMES(half, half)
HEDDLE_OPENCL_NAMES(float, float)
HEDDLE_OPENCL_NAMES(double, double)

}  // namespace sycl

#undef HEDDLE_OPENCL_NAMES
