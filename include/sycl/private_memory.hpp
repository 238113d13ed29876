// sycl::private_memory, for hierarchical kernels.
#pragma once

#include <cstdlib>
#include <new>
#include <sycl/group.hpp>

namespace sycl {

/// Only the first thread runs the work-group scope that declares this, so it allocates all the work-items' values on
/// the device's heap.
template <class T, int Dimensions = 1>
class private_memory {
 public:
  private_memory(const group<Dimensions>& owner)
      : count_(owner.get_local_linear_range()), memory_(std::malloc(count_ * sizeof(T) + alignof(T))) {
    if (memory_ == nullptr)
      __heddle_assert_fail("the device's heap has room for private_memory", __FILE__, __LINE__, "");
    for (size_t at = 0; at < count_; ++at) new (values() + at) T;
  }

  private_memory(const private_memory&) = delete;

  ~private_memory() {
    for (size_t at = 0; at < count_; ++at) values()[at].~T();
    std::free(memory_);
  }

  T& operator()(const h_item<Dimensions>& id) { return values()[id.get_physical_local().get_linear_id()]; }

 private:
  T* values() const { return static_cast<T*>(__builtin_align_up(memory_, alignof(T))); }

  size_t count_;
  void* memory_;
};

}  // namespace sycl
