// Checks a kernel's attributes (required aspects, work-group size and sub-group size) against a device.
#pragma once

#include <sycl/device.hpp>

#include "core/device/device_info.h"
#include "support/container.h"

namespace heddle::sycl_runtime {

/// The warp size, then each power of two below it. Programs assume that the largest is the default.
std::vector<size_t> sub_group_sizes(const DeviceInfo& device);

/// Pads an attribute's sizes to three dimensions with leading 1s. Returns all 0s if `sizes` is empty.
sycl::range<3> as_range(const std::vector<uint64_t>& sizes);

bool fits_in_work_group(const sycl::range<3>& size, const DeviceInfo& device);

/// Describes a requirement of the kernel that the device does not meet. Empty if the device meets them all.
std::string unmet_requirement(const KernelTraits& traits, const sycl::device& device);

}  // namespace heddle::sycl_runtime
