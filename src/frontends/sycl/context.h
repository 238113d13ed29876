#pragma once

#include <sycl/context.hpp>

namespace sycl::detail {

struct ContextState {
  std::vector<device> devices;
  async_handler handler;
  property_list properties;
};

}  // namespace sycl::detail

namespace heddle::sycl_runtime {

inline Device& core(const sycl::device& device) { return *sycl::detail::Access::state(device); }

bool contains(const sycl::context& context, const sycl::device& device);

/// The candidate with the highest score. Throws errc::runtime if all are rejected.
sycl::device select_among(const std::vector<sycl::device>& candidates, const sycl::detail::Selector& selector);

}  // namespace heddle::sycl_runtime
