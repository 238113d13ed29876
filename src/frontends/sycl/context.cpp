#include "frontends/sycl/context.h"

#include <algorithm>
#include <unordered_map>

#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {

bool contains(const sycl::context& context, const sycl::device& device) {
  return std::ranges::count(Access::state(context)->devices, device) != 0;
}

}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle::sycl_runtime;

context::context(const device& dev, async_handler asyncHandler, const property_list& propList)
    : context(std::vector{dev}, std::move(asyncHandler), propList) {}

context::context(const platform& plt, async_handler asyncHandler, const property_list& propList)
    : context(plt.get_devices(), std::move(asyncHandler), propList) {}

context::context(const std::vector<device>& deviceList, async_handler asyncHandler, const property_list& propList)
    : SharedObject(std::make_shared<detail::ContextState>(deviceList, std::move(asyncHandler), propList)) {
  need(!deviceList.empty(), errc::invalid, "a context needs a device");
  for (const device& member : deviceList) {
    need(member.get_platform() == get_platform(), errc::invalid, "a context's devices must be of one platform");
  }
}

platform context::get_platform() const { return state_->devices.front().get_platform(); }
std::vector<device> context::get_devices() const { return state_->devices; }
const property_list& context::__properties() const { return state_->properties; }

#define ANSWER(name, value)                                                         \
  template <>                                                                       \
  info::context::name::return_type context::get_info<info::context::name>() const { \
    return value;                                                                   \
  }
#define AS_ITS_DEVICES(name)                                                    \
  template <>                                                                   \
  info::device::name::return_type device::get_info<info::device::name>() const; \
  ANSWER(name, state_->devices.front().get_info<info::device::name>())

ANSWER(platform, get_platform())
ANSWER(devices, get_devices())
AS_ITS_DEVICES(atomic_memory_order_capabilities)
AS_ITS_DEVICES(atomic_fence_order_capabilities)
AS_ITS_DEVICES(atomic_memory_scope_capabilities)
AS_ITS_DEVICES(atomic_fence_scope_capabilities)

context platform::khr_get_default_context() const {
  static const auto& contexts = *[] {
    auto* made = new std::unordered_map<platform, context>;
    for (const platform& each : get_platforms()) made->try_emplace(each, each);
    return made;
  }();
  return contexts.at(*this);
}

}  // namespace sycl
