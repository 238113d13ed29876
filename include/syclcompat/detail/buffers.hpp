// With SYCLCOMPAT_USM_LEVEL_NONE, device memory is backed by buffers. These functions find the buffer behind a pointer.
#pragma once

#include <syclcompat/detail/allocation.hpp>
#include <utility>

namespace syclcompat {

using buffer_t = sycl::buffer<byte_t>;

namespace detail {
bool is_in_buffer(const void* pointer);
}

#ifdef SYCLCOMPAT_USM_LEVEL_NONE
template <class T>
bool is_device_ptr([[maybe_unused]] T pointer) {
  if constexpr (std::is_pointer_v<T>) return detail::is_in_buffer(pointer);
  return false;
}
#endif

/// This and the functions below throw std::runtime_error if the pointer is not in a buffer.
std::pair<buffer_t, std::size_t> get_buffer_and_offset(const void* pointer);

inline buffer_t get_buffer(const void* pointer) { return get_buffer_and_offset(pointer).first; }

/// Null gives an empty buffer.
template <class T>
sycl::buffer<T> get_buffer(const void* pointer) {
  return pointer == nullptr ? sycl::buffer<T>(sycl::range<1>(0)) : get_buffer(pointer).reinterpret<T>();
}

/// The result is valid until a command next uses the buffer.
template <class T>
T* get_host_ptr(const void* pointer) {
  auto [bytes, offset] = get_buffer_and_offset(pointer);
  return reinterpret_cast<T*>(&sycl::host_accessor(bytes)[offset]);
}

template <sycl::access_mode Mode = sycl::access_mode::read_write>
sycl::accessor<byte_t, 1, Mode> get_access(const void* pointer, sycl::handler& handler) {
  return get_buffer(pointer).get_access<Mode>(handler);
}

/// Passes a buffer-backed pointer to a kernel, as an accessor and an offset.
template <class Pointer, sycl::access_mode Mode = sycl::access_mode::read_write>
class access_wrapper {
 public:
  access_wrapper(const void* pointer, sycl::handler& handler)
      : bytes_(get_access<Mode>(pointer, handler)), offset_(get_buffer_and_offset(pointer).second) {}

  Pointer get_raw_pointer() const { return (Pointer)&bytes_[offset_]; }

 private:
  sycl::accessor<byte_t, 1, Mode> bytes_;
  std::size_t offset_;
};

}  // namespace syclcompat
