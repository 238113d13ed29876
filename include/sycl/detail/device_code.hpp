// How SYCL code calls Heddle's device primitives.
//
// SYCL functions have no __host__ or __device__ attribute, so the primitives are declared for both sides here, and any
// function may call them. Their host definitions throw. Code that must also work on the host tests
// __SYCL_DEVICE_ONLY__. So does code that calls the device library, whose functions are declared with
// HEDDLE_SYCL_DEVICE_FUNCTION.
#pragma once

#ifdef __HEDDLE_SYCL__
#pragma clang force_cuda_host_device begin
#endif
#include <heddle/grid_primitives.h>
#include <heddle/primitives.h>
#include <heddle/service_primitives.h>
// The kernel's reqd_sub_group_size if it has one, or else the warp size.
HEDDLE_PRIMITIVE unsigned __heddle_sub_group_size();
#ifdef __HEDDLE_SYCL__
#pragma clang force_cuda_host_device end
#endif

#include <heddle/qualifiers.h>
#include <heddle/warp.h>

#include <cstddef>
#include <sycl/detail/defines.hpp>

#define HEDDLE_SYCL_DEVICE_FUNCTION extern "C" __attribute__((nothrow))

namespace sycl::detail {

/// The strictest alignment of anything in a local accessor: that of vec<double, 16>.
inline constexpr std::size_t kLocalAlignment = 128;

#ifdef __SYCL_DEVICE_ONLY__

/// Uninitialised local memory for one T. Each Tag gives a separate variable.
template <class T, class Tag = void>
__attribute__((host, device)) T* static_local_memory() {
  alignas(T) __attribute__((shared)) unsigned char bytes[sizeof(T)];
  return reinterpret_cast<T*>(bytes);
}

/// The local memory whose size is given at launch. Each local accessor is a part of it.
__attribute__((host, device)) inline unsigned char* dynamic_local_memory() {
  extern __attribute__((shared, aligned(kLocalAlignment))) unsigned char __heddle_sycl_local_memory[];
  return __heddle_sycl_local_memory;
}

#else

/// Throws errc::feature_not_supported.
[[noreturn]] void refuse_on_host();

template <class T, class Tag = void>
T* static_local_memory() {
  refuse_on_host();
}

inline unsigned char* dynamic_local_memory() { refuse_on_host(); }

#endif

// SYCL's last dimension is the contiguous one, so it maps to the x axis.
#define HEDDLE_SYCL_BY_DIMENSION(name)                                                        \
  template <int Dimensions>                                                                   \
  HEDDLE_INLINE std::size_t name(int dimension) {                                             \
    if (Dimensions == 1 || dimension == Dimensions - 1) return __heddle_##name##_x();         \
    return Dimensions == 2 || dimension == 1 ? __heddle_##name##_y() : __heddle_##name##_z(); \
  }
HEDDLE_SYCL_BY_DIMENSION(thread_id)
HEDDLE_SYCL_BY_DIMENSION(block_id)
HEDDLE_SYCL_BY_DIMENSION(block_size)
HEDDLE_SYCL_BY_DIMENSION(grid_size)
HEDDLE_SYCL_BY_DIMENSION(global_offset)
#undef HEDDLE_SYCL_BY_DIMENSION

/// The global id without the launch's offset.
template <int Dimensions>
HEDDLE_INLINE std::size_t grid_position(int dimension) {
  return block_id<Dimensions>(dimension) * block_size<Dimensions>(dimension) + thread_id<Dimensions>(dimension);
}

HEDDLE_INLINE unsigned linear_thread_id() {
  return (__heddle_thread_id_z() * __heddle_block_size_y() + __heddle_thread_id_y()) * __heddle_block_size_x() +
         __heddle_thread_id_x();
}

HEDDLE_INLINE unsigned block_threads() {
  return __heddle_block_size_x() * __heddle_block_size_y() * __heddle_block_size_z();
}

}  // namespace sycl::detail
