// Copies and fills. Each is one command, and each has a form without _async that waits for it.
#pragma once

#include <syclcompat/detail/allocation.hpp>
#include <syclcompat/traits.hpp>

namespace syclcompat {
namespace detail {

/// The x component of `size` counts patterns, not bytes.
sycl::event fill_box(pitched_data to, sycl::range<3> size, const void* pattern, std::size_t pattern_bytes,
                     sycl::queue& queue);

sycl::event copy_box(pitched_data to, sycl::id<3> to_pos, pitched_data from, sycl::id<3> from_pos, sycl::range<3> size,
                     sycl::queue& queue);

sycl::event copy_row(void* to, const void* from, std::size_t count, std::size_t element_bytes, sycl::queue& queue);

inline sycl::event fill_row(void* to, std::size_t count, const void* pattern, std::size_t pattern_bytes,
                            sycl::queue& queue) {
  return fill_box({to, 0, 0, 0}, {count, 1, 1}, pattern, pattern_bytes, queue);
}

enum memcpy_direction { host_to_host, host_to_device, device_to_host, device_to_device, automatic };

/// Host and shared USM count as being on the same side as the other pointer. If both are such memory, the direction is
/// device to device.
memcpy_direction deduce_memcpy_direction(const sycl::queue& queue, const void* to, const void* from);

inline sycl::event combine_events(const std::vector<sycl::event>& events, sycl::queue queue) {
  return queue.submit([&](sycl::handler& handler) { handler.depends_on(events); });
}

}  // namespace detail

#define HEDDLE_TRANSFER(prefix, name, command, ...)                                                         \
  prefix sycl::event name##_async(__VA_ARGS__, sycl::queue queue = get_default_queue()) { return command; } \
  prefix void name(__VA_ARGS__, sycl::queue queue = get_default_queue()) { command.wait(); }

HEDDLE_TRANSFER(inline, memcpy, detail::copy_row(to, from, bytes, 1, queue), void* to, const void* from,
                std::size_t bytes)

HEDDLE_TRANSFER(template <class T>, memcpy, detail::copy_row((void*)to, (const void*)from, count, sizeof(T), queue),
                type_identity_t<T>* to, const type_identity_t<T>* from, std::size_t count)

HEDDLE_TRANSFER(inline, memcpy,
                detail::copy_box({to, to_pitch, x, y}, {}, {const_cast<void*>(from), from_pitch, x, y}, {}, {x, y, 1},
                                 queue),
                void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t x, std::size_t y)

HEDDLE_TRANSFER(inline, memcpy, detail::copy_box(to, to_pos, from, from_pos, size, queue), pitched_data to,
                sycl::id<3> to_pos, pitched_data from, sycl::id<3> from_pos, sycl::range<3> size)

HEDDLE_TRANSFER(template <class T>, fill, detail::fill_row(to, count, &pattern, sizeof(T), queue), void* to,
                const T& pattern, std::size_t count)

// The pattern is the first bytes of `value`, which on a little-endian machine are its low bytes.
#define HEDDLE_MEMSET(name, Value, Pattern)                                                                         \
  HEDDLE_TRANSFER(inline, name, detail::fill_row(to, count, &value, sizeof(Pattern), queue), void* to, Value value, \
                  std::size_t count)                                                                                \
  HEDDLE_TRANSFER(inline, name, detail::fill_box({to, pitch, x, y}, {x, y, 1}, &value, sizeof(Pattern), queue),     \
                  void* to, std::size_t pitch, Value value, std::size_t x, std::size_t y)
HEDDLE_MEMSET(memset, int, unsigned char)
HEDDLE_MEMSET(memset_d16, unsigned short, unsigned short)
HEDDLE_MEMSET(memset_d32, unsigned, unsigned)
#undef HEDDLE_MEMSET

HEDDLE_TRANSFER(inline, memset, detail::fill_box(to, size, &value, 1, queue), pitched_data to, int value,
                sycl::range<3> size)

namespace experimental {

using syclcompat::detail::memcpy_direction;

// syclcompat declares these two classes, but provides no way to create either.
class image_mem_wrapper;
class image_matrix;

struct memcpy_parameter {
  struct data_wrapper {
    pitched_data pitched{};
    sycl::id<3> pos{};
    image_mem_wrapper* image_bindless = nullptr;
    image_matrix* image = nullptr;
  };
  data_wrapper from{};
  data_wrapper to{};
  sycl::range<3> size{};
};

/// Throws std::runtime_error if either end names an image.
sycl::event memcpy_async(const memcpy_parameter& copy, sycl::queue queue = get_default_queue());

inline void memcpy(const memcpy_parameter& copy, sycl::queue queue = get_default_queue()) {
  experimental::memcpy_async(copy, queue).wait();
}

}  // namespace experimental

#undef HEDDLE_TRANSFER

}  // namespace syclcompat
