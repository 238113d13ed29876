// What devices make of a kernel's attributes.
#pragma once

#include <sycl/device.hpp>

#include "core/device/device_info.h"
#include "support/container.h"

namespace heddle::sycl_runtime {

/// The warp's size, and each power of two below it. Programs take the largest to be the default.
std::vector<size_t> sub_group_sizes(const DeviceInfo& device);

/// An attribute's sizes as the last of three. They are all 0 if it has none.
sycl::range<3> as_range(const std::vector<uint64_t>& sizes);

bool fits_in_work_group(const sycl::range<3>& size, const DeviceInfo& device);

/// What the kernel asks for that the device lacks, or else nothing.
std::string unmet_requirement(const KernelTraits& traits, const sycl::device& device);

}  // namespace heddle::sycl_runtime
