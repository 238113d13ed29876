// Allocating and freeing memory, and querying pointers.
#pragma once

#include <cstdint>
#include <sycl/ext/oneapi/free_function_queries.hpp>
#include <sycl/ext/oneapi/group_local_memory.hpp>
#include <syclcompat/device.hpp>

namespace syclcompat {

using byte_t = std::uint8_t;

/// Local memory for an array. Each call site gets a separate one.
template <class Array>
HEDDLE_INLINE auto* local_mem() {
  return *sycl::ext::oneapi::group_local_memory_for_overwrite<Array>(sycl::detail::this_group<3>());
}

/// Always throws errc::runtime, as DPC++'s version does on devices other than NVIDIA's. Its result is only useful in
/// inline PTX, which Heddle's SYCL does not support.
template <class T>
std::enable_if_t<std::is_same_v<T, std::uint32_t> || std::is_same_v<T, std::size_t>, T> ptr_to_int(void*) {
  throw sycl::exception(sycl::errc::runtime, "ptr_to_int needs inline PTX");
}

/// Rows of `x` bytes, `pitch` apart, in slices of `y` rows.
class pitched_data {
 public:
  pitched_data() = default;
  pitched_data(void* data, std::size_t pitch, std::size_t x, std::size_t y)
      : data_(data), pitch_(pitch), x_(x), y_(y) {}

  void* get_data_ptr() const { return data_; }
  std::size_t get_pitch() const { return pitch_; }
  std::size_t get_x() const { return x_; }
  std::size_t get_y() const { return y_; }
  void set_data_ptr(void* data) { data_ = data; }
  void set_pitch(std::size_t pitch) { pitch_ = pitch; }
  void set_x(std::size_t x) { x_ = x; }
  void set_y(std::size_t y) { y_ = y; }

 private:
  void* data_ = nullptr;
  std::size_t pitch_ = 0, x_ = 0, y_ = 0;
};

namespace detail {

/// With `buffer`, the pointer is a reserved address that cannot be dereferenced. Only syclcompat's functions accept it.
enum class Storage { device, host, shared, buffer };

#ifdef SYCLCOMPAT_USM_LEVEL_NONE
constexpr Storage kDeviceStorage = Storage::buffer;
#else
constexpr Storage kDeviceStorage = Storage::device;
#endif

// Both return a null pointer if the memory cannot be allocated.
void* allocate(std::size_t count, std::size_t element_bytes, Storage storage, const sycl::queue& queue);
pitched_data allocate_box(sycl::range<3> size, Storage storage, const sycl::queue& queue);

}  // namespace detail

#define HEDDLE_ALLOCATION(name, storage)                                          \
  inline void* name(std::size_t bytes, sycl::queue queue = get_default_queue()) { \
    return detail::allocate(bytes, 1, storage, queue);                            \
  }                                                                               \
  template <class T>                                                              \
  T* name(std::size_t count, sycl::queue queue = get_default_queue()) {           \
    return static_cast<T*>(detail::allocate(count, sizeof(T), storage, queue));   \
  }
HEDDLE_ALLOCATION(malloc, detail::kDeviceStorage)
HEDDLE_ALLOCATION(malloc_host, detail::Storage::host)
HEDDLE_ALLOCATION(malloc_shared, detail::Storage::shared)
#undef HEDDLE_ALLOCATION

/// Unlike SYCL's ranges, `size` is in the order x, y, z, with x in bytes. So are the positions and sizes of copies.
inline pitched_data malloc(sycl::range<3> size, sycl::queue queue = get_default_queue()) {
  return detail::allocate_box(size, detail::kDeviceStorage, queue);
}

inline void* malloc(std::size_t& pitch, std::size_t x, std::size_t y, sycl::queue queue = get_default_queue()) {
  const pitched_data rows = syclcompat::malloc(sycl::range<3>(x, y, 1), queue);
  pitch = rows.get_pitch();
  return rows.get_data_ptr();
}

void free(void* pointer, sycl::queue queue = get_default_queue());

/// Waits for `queue` and for all the current device's queues, and then frees.
void wait_and_free(void* pointer, sycl::queue queue = get_default_queue());

sycl::event enqueue_free(const std::vector<void*>& pointers, const std::vector<sycl::event>& events,
                         sycl::queue queue = get_default_queue());

class pointer_attributes {
 public:
  /// Throws errc::invalid for a pointer that is not USM.
  void init(const void* pointer, sycl::queue queue = get_default_queue());

  sycl::usm::alloc get_memory_type() const { return kind_; }
  const void* get_device_pointer() const { return pointer_; }
  const void* get_host_pointer() const { return kind_ == sycl::usm::alloc::device ? nullptr : pointer_; }
  bool is_memory_shared() const { return kind_ == sycl::usm::alloc::shared; }
  unsigned get_device_id() const { return device_id_; }

 private:
  sycl::usm::alloc kind_ = sycl::usm::alloc::unknown;
  const void* pointer_ = nullptr;
  unsigned device_id_ = 0;
};

}  // namespace syclcompat
