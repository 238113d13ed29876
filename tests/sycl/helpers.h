// Small helpers for tests of queues and buffers.
#pragma once

#include <sycl/detail/core.hpp>
#include <vector>

using Numbers = std::vector<int>;

/// Appends a decimal digit to each element, so that the result spells out the order in which such kernels ran.
inline sycl::event append_digit(sycl::queue& queue, sycl::buffer<int>& buffer, int digit) {
  return queue.submit([&](sycl::handler& group) {
    const sycl::accessor digits{buffer, group};
    group.parallel_for(digits.get_range(), [=](sycl::id<1> at) { digits[at] = digits[at] * 10 % 1000003 + digit; });
  });
}

template <int Dimensions>
Numbers contents(sycl::buffer<int, Dimensions>& buffer) {
  const sycl::host_accessor values{buffer, sycl::read_only};
  return {values.begin(), values.end()};
}

inline bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() == sycl::info::event_command_status::complete;
}
