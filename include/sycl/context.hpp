// sycl::context.
#pragma once

#include <sycl/device.hpp>
#include <sycl/property_list.hpp>

namespace sycl {
namespace detail {
struct ContextState;
}

class context : public detail::SharedObject<context, detail::ContextState>,
                public detail::HasProperties<context>,
                public detail::HasBackend {
 public:
  explicit context(const property_list& propList = {}) : context(device(), propList) {}
  explicit context(async_handler asyncHandler, const property_list& propList = {})
      : context(device(), std::move(asyncHandler), propList) {}
  explicit context(const device& dev, const property_list& propList = {}) : context(dev, async_handler(), propList) {}
  explicit context(const device& dev, async_handler asyncHandler, const property_list& propList = {});
  explicit context(const platform& plt, const property_list& propList = {}) : context(plt, async_handler(), propList) {}
  explicit context(const platform& plt, async_handler asyncHandler, const property_list& propList = {});
  explicit context(const std::vector<device>& deviceList, const property_list& propList = {})
      : context(deviceList, async_handler(), propList) {}
  explicit context(const std::vector<device>& deviceList, async_handler asyncHandler,
                   const property_list& propList = {});

  platform get_platform() const;
  std::vector<device> get_devices() const;
  template <class Param>
  typename Param::return_type get_info() const;

  const property_list& __properties() const;
};

}  // namespace sycl

template <>
struct std::hash<sycl::context> : sycl::detail::HashByIdentity {};
