// Launches a function as a kernel, as CUDA's <<<>>> does.
#pragma once

#include <stdexcept>
#include <syclcompat/launch_policy.hpp>

namespace syclcompat {
namespace detail {

template <auto F, class... Args>
using EventIfCallable = std::enable_if_t<std::is_invocable_v<decltype(F), Args...>, sycl::event>;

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

}  // namespace syclcompat
