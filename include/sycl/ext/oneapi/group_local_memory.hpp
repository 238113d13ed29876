// Local memory that a kernel declares in its own body, without an accessor.
#pragma once

#include <new>
#include <sycl/group.hpp>
#include <sycl/multi_ptr.hpp>

#define SYCL_EXT_ONEAPI_LOCAL_MEMORY 1

#ifdef __SYCL_DEVICE_ONLY__
// `heddle-kernelc pack` inlines the always_inline callers, and then replaces each call with a separate variable.
HEDDLE_SYCL_DEVICE_FUNCTION void* __heddle_declare_local_memory(std::size_t size, std::size_t alignment);
#else
inline void* __heddle_declare_local_memory(std::size_t, std::size_t) { sycl::detail::refuse_on_host(); }
#endif

namespace sycl::ext::oneapi {

template <class T, int Dimensions>
HEDDLE_INLINE local_ptr<T> group_local_memory_for_overwrite(group<Dimensions> g) {
  static_assert(std::is_trivially_destructible_v<T>, "work-group memory is never destroyed");
  void* memory = __heddle_declare_local_memory(sizeof(T), alignof(T));
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    if (g.leader()) new (memory) T;
    group_barrier(g);
  }
  return static_cast<T*>(memory);
}

template <class T, int Dimensions, class... Args>
HEDDLE_INLINE local_ptr<T> group_local_memory(group<Dimensions> g, Args&&... args) {
  static_assert(std::is_trivially_destructible_v<T>, "work-group memory is never destroyed");
  void* memory = __heddle_declare_local_memory(sizeof(T), alignof(T));
  if (g.leader()) new (memory) T{static_cast<Args&&>(args)...};
  group_barrier(g);
  return static_cast<T*>(memory);
}

}  // namespace sycl::ext::oneapi
