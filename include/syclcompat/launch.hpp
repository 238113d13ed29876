// Launches a function as a kernel, as CUDA's <<<>>> does.
#pragma once

#include <stdexcept>
#include <syclcompat/launch_policy.hpp>

namespace syclcompat {
namespace detail {

template <auto F, class... Args>
using EventIfCallable = std::enable_if_t<std::is_invocable_v<decltype(F), Args...>, sycl::event>;

/// Throws errc::kernel_not_supported unless the device's sub-groups have this size.
void require_sub_group_size(const sycl::device& device, std::size_t size);

/// Throws errc::nd_range unless the two agree.
void require_work_group_size(dim3 launched, dim3 required);

}  // namespace detail

/// Rounds the global size up to whole work-groups.
template <int Dimensions>
sycl::nd_range<Dimensions> compute_nd_range(sycl::range<Dimensions> global_size, sycl::range<Dimensions> group_size) {
  for (int at = 0; at < Dimensions; ++at) {
    if (group_size[at] == 0 || group_size[at] > global_size[at]) {
      throw std::invalid_argument("a work-group's size must be at least 1, and at most the global size");
    }
    global_size[at] = ((global_size[at] - 1) / group_size[at] + 1) * group_size[at];
  }
  return {global_size, group_size};
}

inline sycl::nd_range<1> compute_nd_range(int global_size, int group_size) {
  return compute_nd_range<1>(global_size, group_size);
}

template <auto F, int Dimensions, class... Args>
detail::EventIfCallable<F, Args...> launch(const sycl::nd_range<Dimensions>& range, sycl::queue queue, Args... args) {
  static_assert(std::is_void_v<std::invoke_result_t<decltype(F), Args...>>, "a kernel returns void");
  return queue.parallel_for(range, [=](sycl::nd_item<Dimensions>) { F(args...); });
}

template <auto F, int Dimensions, class... Args>
detail::EventIfCallable<F, Args...> launch(const sycl::nd_range<Dimensions>& range, Args... args) {
  return syclcompat::launch<F>(range, get_default_queue(), args...);
}

template <auto F, class... Args>
detail::EventIfCallable<F, Args...> launch(const dim3& grid, const dim3& threads, sycl::queue queue, Args... args) {
  const sycl::range<3> groups = grid, items = threads;
  return syclcompat::launch<F>(sycl::nd_range<3>(groups * items, items), queue, args...);
}

template <auto F, class... Args>
detail::EventIfCallable<F, Args...> launch(const dim3& grid, const dim3& threads, Args... args) {
  return syclcompat::launch<F>(grid, threads, get_default_queue(), args...);
}

namespace experimental {
namespace detail {

template <class Key, std::size_t... values, class Range>
void require(sycl_exp::property_value<Key, values...>, const Range& range, const sycl::queue& queue) {
  if constexpr (std::is_same_v<Key, sycl_exp::sub_group_size_key>) {
    syclcompat::detail::require_sub_group_size(queue.get_device(), values...);
  } else if constexpr (std::is_same_v<Key, sycl_exp::work_group_size_key>) {
    static_assert(kIsNdRange<Range>, "work_group_size needs an nd_range");
    syclcompat::detail::require_work_group_size(range.get_local_range(), sycl::range<sizeof...(values)>(values...));
  }
}

template <class... Values, class Range>
void require(sycl_exp::properties<Values...>, [[maybe_unused]] const Range& range,
             [[maybe_unused]] const sycl::queue& queue) {
  (detail::require(Values(), range, queue), ...);
}

}  // namespace detail

/// If the policy has a local_mem_size, F takes a last char* that points to that memory.
template <auto F, class Policy, class... Args>
sycl::event launch(Policy policy, sycl::queue queue, Args... args) {
  static_assert(args_compatible<Policy, F, Args...>,
                "the function takes other arguments, or has no char* for local memory");
  const auto range = policy.get_range();
  detail::require(policy.get_kernel_properties(), range, queue);
  detail::require(policy.get_launch_properties(), range, queue);
  return queue.submit([&](sycl::handler& handler) {
    if constexpr (Policy::HasLocalMem) {
      const sycl::local_accessor<char> memory(policy.get_local_mem_size(), handler);
      handler.parallel_for(range, [=](auto) { F(args..., memory.get_multi_ptr<sycl::access::decorated::no>().get()); });
    } else {
      handler.parallel_for(range, [=](auto) { F(args...); });
    }
  });
}

template <auto F, class Policy, class... Args>
sycl::event launch(Policy policy, Args... args) {
  return experimental::launch<F>(policy, get_default_queue(), args...);
}

}  // namespace experimental
}  // namespace syclcompat
