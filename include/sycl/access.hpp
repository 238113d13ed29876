// Access modes, targets and address spaces, and the accessor classes' forward declarations.
#pragma once

#include <sycl/detail/defines.hpp>

namespace sycl {

enum class access_mode { read, write, read_write, discard_write, discard_read_write, atomic };

enum class target {
  device,
  host_task,
  constant_buffer,
  local,
  host_buffer,
  image,
  host_image,
  image_array,
  global_buffer = device
};

namespace access {
using mode = access_mode;
using sycl::target;
enum class placeholder { false_t, true_t };
enum class fence_space { local_space, global_space, global_and_local };
enum class address_space { global_space, local_space, constant_space, private_space, generic_space };
enum class decorated { no, yes, legacy };
}  // namespace access

template <access_mode Mode>
struct mode_tag_t {
  explicit mode_tag_t() = default;
};

template <access_mode Mode, target Target>
struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task> read_write_host_task{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer> read_constant{};

namespace detail {
template <class DataT>
inline constexpr access_mode kDefaultMode = std::is_const_v<DataT> ? access_mode::read : access_mode::read_write;
}

template <class DataT, int Dimensions = 1, access_mode AccessMode = detail::kDefaultMode<DataT>,
          target AccessTarget = target::device, access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor;

template <class DataT, int Dimensions = 1, access_mode AccessMode = detail::kDefaultMode<DataT>>
class host_accessor;

template <class DataT, int Dimensions = 1>
class local_accessor;

}  // namespace sycl
