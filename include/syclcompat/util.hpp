// The rest of what migrated CUDA programs need.
#pragma once

#include <sycl/ext/oneapi/experimental/info.hpp>
#include <sycl/kernel_bundle.hpp>
#include <syclcompat/detail/groups.hpp>
#include <syclcompat/dims.hpp>
#include <syclcompat/math.hpp>
#include <syclcompat/memory.hpp>
#include <tuple>

namespace syclcompat {
namespace detail {

template <class Tag, class T>
class generic_error_type {
 public:
  generic_error_type() = default;
  generic_error_type(T value) : value_(value) {}
  operator T() const { return value_; }

 private:
  T value_;
};

/// Copies a column-major matrix. The leading dimensions count elements.
inline void matrix_mem_copy(void* to, const void* from, int to_ld, int from_ld, int rows, int cols, int elem_size,
                            sycl::queue queue = get_default_queue(), bool async = false) {
  if (to == from && to_ld == from_ld) return;
  const std::size_t element = elem_size;
  // As in DPC++, the gaps between the columns are copied too if the leading dimensions are equal.
  sycl::event copied = to_ld == from_ld && cols > 0
                           ? memcpy_async(to, from, element * (std::size_t(cols - 1) * to_ld + rows), queue)
                           : memcpy_async(to, element * to_ld, from, element * from_ld, element * rows, cols, queue);
  if (!async) copied.wait();
}

template <class T>
void matrix_mem_copy(T* to, const T* from, int to_ld, int from_ld, int rows, int cols,
                     sycl::queue queue = get_default_queue(), bool async = false) {
  detail::matrix_mem_copy(to, from, to_ld, from_ld, rows, cols, static_cast<int>(sizeof(T)), queue, async);
}

std::size_t resident_groups(const sycl::kernel_id& kernel, std::size_t group_size, std::size_t local_mem_size,
                            const sycl::device& device);

}  // namespace detail

using err0 = detail::generic_error_type<struct err0_tag, int>;
using err1 = detail::generic_error_type<struct err1_tag, int>;

#ifdef SYCL_LANGUAGE_VERSION
inline int get_sycl_language_version() { return SYCL_LANGUAGE_VERSION; }
#endif

/// The handles 0, 1 and 2 all mean the default stream in CUDA.
inline queue_ptr int_as_queue_ptr(std::uintptr_t handle) {
  return handle <= 2 ? get_current_device().default_queue() : reinterpret_cast<queue_ptr>(handle);
}

template <class KernelName>
std::size_t max_active_work_groups_per_cu(dim3 group_size, std::size_t local_mem_size,
                                          sycl::queue queue = get_default_queue()) {
  return detail::resident_groups(sycl::get_kernel_id<KernelName>(), group_size.size(), local_mem_size,
                                 queue.get_device());
}

template <class KernelName, int Dimensions>
std::size_t max_active_work_groups_per_cu(sycl::range<Dimensions> group_size, std::size_t local_mem_size,
                                          sycl::queue queue = get_default_queue()) {
  return max_active_work_groups_per_cu<KernelName>(dim3(group_size), local_mem_size, queue);
}

namespace experimental {

// Both compute occupancy from the current device's limits on threads, work-groups and local memory. Their last three
// arguments are for Intel's GPUs, and are ignored. The first returns -1 if `wg_size` is too large and was reduced.
int calculate_max_active_wg_per_xecore(int* num_wg, int wg_size, int slm_size = 0, int sg_size = 32,
                                       bool used_barrier = false, bool used_large_grf = false);
int calculate_max_potential_wg(int* num_wg, int* wg_size, int max_wg_size_for_device_code, int slm_size = 0,
                               int sg_size = 32, bool used_barrier = false, bool used_large_grf = false);

}  // namespace experimental

/// Extracts a kernel's arguments from either form that cuLaunchKernel takes. The caller supplies the first `given`
/// parameters and the last `defaulted` ones. The wrapper supplies those in between.
template <int given, int defaulted, class Signature>
class args_selector;

template <int given, int defaulted, class Result, class... Parameters>
class args_selector<given, defaulted, Result(Parameters...)> {
 public:
  template <int index>
  using arg_type = std::tuple_element_t<(index < given ? index : sizeof...(Parameters) - defaulted + index - given),
                                        std::tuple<Parameters...>>;

  args_selector(void** kernel_params, void** extra) : pointers_(kernel_params) {
    // `extra` is a null-terminated list of keys and values. Key 1 is the argument buffer.
    for (; extra != nullptr && *extra != nullptr && buffer_ == nullptr; extra += 2) {
      if (reinterpret_cast<std::uintptr_t>(extra[0]) == 1) buffer_ = static_cast<char*>(extra[1]);
    }
  }

  template <int index>
  arg_type<index>& get() {
    return *static_cast<arg_type<index>*>(pointers_ != nullptr ? pointers_[index] : buffer_ + offset<index>());
  }

 private:
  template <int index>
  static constexpr std::size_t offset() {
    if constexpr (index == 0) {
      return 0;
    } else {
      constexpr std::size_t kAlignment = alignof(arg_type<index>);
      return (offset<index - 1>() + sizeof(arg_type<index - 1>) + kAlignment - 1) / kAlignment * kAlignment;
    }
  }

  void** pointers_;
  char* buffer_ = nullptr;
};

}  // namespace syclcompat
