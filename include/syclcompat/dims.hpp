// CUDA's dim3. Its x is the last dimension of a SYCL range.
#pragma once

#include <stdexcept>
#include <sycl/range.hpp>

namespace syclcompat {

class dim3 {
 public:
  unsigned x, y, z;

  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
  dim3(const sycl::range<1>& extent) : dim3(extent[0]) {}
  dim3(const sycl::range<2>& extent) : dim3(extent[1], extent[0]) {}
  dim3(const sycl::range<3>& extent) : dim3(extent[2], extent[1], extent[0]) {}

  constexpr std::size_t size() const { return std::size_t{x} * y * z; }

  operator sycl::range<3>() const { return {z, y, x}; }
  operator sycl::range<2>() const {
    if (z != 1) throw std::invalid_argument("a dim3 whose z is not 1 does not fit a sycl::range<2>");
    return {y, x};
  }
  operator sycl::range<1>() const {
    if (y != 1 || z != 1) throw std::invalid_argument("a dim3 whose y or z is not 1 does not fit a sycl::range<1>");
    return {x};
  }
};

constexpr dim3 operator+(const dim3& a, const dim3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr dim3 operator-(const dim3& a, const dim3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr dim3 operator*(const dim3& a, const dim3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

}  // namespace syclcompat
