// Maps a sycl::device to the core's Device, and runs device selectors.
#pragma once

#include <sycl/device.hpp>

namespace heddle::sycl_runtime {

inline Device& core(const sycl::device& device) { return *sycl::detail::Access::state(device); }

/// The candidate with the highest score. Throws errc::runtime if all are rejected.
sycl::device select_among(const std::vector<sycl::device>& candidates, const sycl::detail::Selector& selector);

}  // namespace heddle::sycl_runtime
