// Unified shared memory. The allocation functions return null if they fail or the size is 0.
#pragma once

#include <sycl/queue.hpp>

namespace sycl {

namespace usm {
enum class alloc : char { host, device, shared, unknown };
}

void* aligned_alloc(size_t alignment, size_t numBytes, const device& syclDevice, const context& syclContext,
                    usm::alloc kind, const property_list& propList = {});

void free(void* ptr, const context& syclContext);
void free(void* ptr, const queue& syclQueue);

usm::alloc get_pointer_type(const void* ptr, const context& syclContext);
device get_pointer_device(const void* ptr, const context& syclContext);

template <class T>
T* aligned_alloc(size_t alignment, size_t count, const device& syclDevice, const context& syclContext, usm::alloc kind,
                 const property_list& propList = {}) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, sizeof(T), &bytes) || (alignment & (alignment - 1)) != 0) return nullptr;
  return static_cast<T*>(
      aligned_alloc(alignment > alignof(T) ? alignment : alignof(T), bytes, syclDevice, syclContext, kind, propList));
}

// Defines four allocation functions for one list of parameters: untyped and typed, each with and without an alignment.
#define HEDDLE_SYCL_LIST(...) __VA_ARGS__
#define HEDDLE_SYCL_ALLOCATORS(suffix, parameters, arguments)                                        \
  inline void* aligned_alloc##suffix(size_t alignment, size_t numBytes, HEDDLE_SYCL_LIST parameters, \
                                     const property_list& propList = {}) {                           \
    return aligned_alloc(alignment, numBytes, HEDDLE_SYCL_LIST arguments, propList);                 \
  }                                                                                                  \
  template <class T>                                                                                 \
  T* aligned_alloc##suffix(size_t alignment, size_t count, HEDDLE_SYCL_LIST parameters,              \
                           const property_list& propList = {}) {                                     \
    return aligned_alloc<T>(alignment, count, HEDDLE_SYCL_LIST arguments, propList);                 \
  }                                                                                                  \
  HEDDLE_SYCL_UNALIGNED_ALLOCATORS(suffix, parameters, arguments)
#define HEDDLE_SYCL_UNALIGNED_ALLOCATORS(suffix, parameters, arguments)                                           \
  inline void* malloc##suffix(size_t numBytes, HEDDLE_SYCL_LIST parameters, const property_list& propList = {}) { \
    return aligned_alloc(0, numBytes, HEDDLE_SYCL_LIST arguments, propList);                                      \
  }                                                                                                               \
  template <class T>                                                                                              \
  T* malloc##suffix(size_t count, HEDDLE_SYCL_LIST parameters, const property_list& propList = {}) {              \
    return aligned_alloc<T>(0, count, HEDDLE_SYCL_LIST arguments, propList);                                      \
  }

HEDDLE_SYCL_UNALIGNED_ALLOCATORS(, (const device& dev, const context& ctx, usm::alloc kind), (dev, ctx, kind))
HEDDLE_SYCL_ALLOCATORS(, (const queue& q, usm::alloc kind), (q.get_device(), q.get_context(), kind))
HEDDLE_SYCL_ALLOCATORS(_device, (const device& dev, const context& ctx), (dev, ctx, usm::alloc::device))
HEDDLE_SYCL_ALLOCATORS(_device, (const queue& q), (q, usm::alloc::device))
HEDDLE_SYCL_ALLOCATORS(_shared, (const device& dev, const context& ctx), (dev, ctx, usm::alloc::shared))
HEDDLE_SYCL_ALLOCATORS(_shared, (const queue& q), (q, usm::alloc::shared))
HEDDLE_SYCL_ALLOCATORS(_host, (const context& ctx), (ctx.get_devices().front(), ctx, usm::alloc::host))
HEDDLE_SYCL_ALLOCATORS(_host, (const queue& q), (q, usm::alloc::host))
#undef HEDDLE_SYCL_ALLOCATORS
#undef HEDDLE_SYCL_UNALIGNED_ALLOCATORS
#undef HEDDLE_SYCL_LIST

template <class T, usm::alloc AllocKind, size_t Alignment = 0>
class usm_allocator {
  static_assert(AllocKind != usm::alloc::device, "the host cannot construct objects in device memory");

 public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class U>
  struct rebind {
    using other = usm_allocator<U, AllocKind, Alignment>;
  };

  usm_allocator(const context& syclContext, const device& syclDevice, const property_list& = {})
      : context_(syclContext), device_(syclDevice) {}
  usm_allocator(const queue& syclQueue, const property_list& = {})
      : usm_allocator(syclQueue.get_context(), syclQueue.get_device()) {}
  // There are no move operations, because a container keeps using an allocator that was moved from.
  usm_allocator(const usm_allocator&) = default;
  usm_allocator& operator=(const usm_allocator&) = default;
  template <class U>
  usm_allocator(const usm_allocator<U, AllocKind, Alignment>& other) noexcept
      : context_(other.context_), device_(other.device_) {}

  T* allocate(size_t count) {
    T* memory = aligned_alloc<T>(Alignment, count, device_, context_, AllocKind);
    if (memory == nullptr && count != 0) detail::throw_error(errc::memory_allocation, "there is not enough memory");
    return memory;
  }

  void deallocate(T* ptr, size_t) { free(ptr, context_); }

  template <class U, usm::alloc OtherKind, size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return AllocKind == OtherKind && Alignment == OtherAlignment && context_ == other.context_ &&
           device_ == other.device_;
  }

  template <class U, usm::alloc OtherKind, size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return !(*this == other);
  }

 private:
  template <class, usm::alloc, size_t>
  friend class usm_allocator;

  context context_;
  device device_;
};

}  // namespace sycl
