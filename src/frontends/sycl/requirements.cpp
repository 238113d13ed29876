#include "frontends/sycl/requirements.h"

#include <bit>

#include "core/device/device.h"
#include "frontends/sycl/device.h"

namespace heddle::sycl_runtime {

std::vector<size_t> sub_group_sizes(const DeviceInfo& device) {
  std::vector<size_t> sizes;
  for (size_t size = device.warp_size; size != 0; size /= 2) sizes.push_back(size);
  return sizes;
}

sycl::range<3> as_range(const std::vector<uint64_t>& sizes) {
  if (sizes.empty()) return {};
  const int missing = 3 - static_cast<int>(sizes.size());
  return sycl::range<3>::__generate([&](int at) { return at < missing ? 1 : sizes[at - missing]; });
}

bool fits_in_work_group(const sycl::range<3>& size, const DeviceInfo& device) {
  return size[2] <= device.max_block[0] && size[1] <= device.max_block[1] && size[0] <= device.max_block[2] &&
         size.size() <= device.max_block_threads;
}

std::string unmet_requirement(const KernelTraits& traits, const sycl::device& device) {
  const DeviceInfo& info = core(device).info();
  for (const uint64_t aspect : traits.aspects) {
    if (!device.has(static_cast<sycl::aspect>(aspect)))
      return format("the aspect numbered {}, which a device_has attribute names", aspect);
  }
  // A CPU can widen its warps for a kernel that requires larger sub-groups.
  const uint64_t widest = info.target == Target::cpu ? kWidestSubGroup : info.warp_size;
  if (traits.sub_group_size != 0 && (!std::has_single_bit(traits.sub_group_size) || traits.sub_group_size > widest))
    return format("sub-groups of {}; it has the powers of two up to {}", traits.sub_group_size, widest);
  const sycl::range<3> size = as_range(traits.work_group_size);
  if (!fits_in_work_group(size, info)) return format("work-groups of {} x {} x {}", size[0], size[1], size[2]);
  return {};
}

}  // namespace heddle::sycl_runtime
