// sycl::platform.
#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/shared_object.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info.hpp>

namespace sycl {

/// A platform is all the devices of one kind: CPUs, or NVIDIA GPUs.
class platform : public detail::HasBackend {
 public:
  platform();

  template <class DeviceSelector, detail::Requires<detail::kIsSelector<DeviceSelector>> = 0>
  explicit platform(const DeviceSelector& deviceSelector)
      : platform(detail::select_device(std::cref(deviceSelector))) {}

  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;
  template <class Param>
  typename Param::return_type get_info() const;
  bool has(aspect asp) const;
  bool has_extension(const std::string&) const { return false; }
  context khr_get_default_context() const;
  static std::vector<platform> get_platforms();

  const void* __identity() const { return state_; }
  friend bool operator==(const platform& left, const platform& right) { return left.state_ == right.state_; }
  friend bool operator!=(const platform& left, const platform& right) { return !(left == right); }

 private:
  friend detail::Access;
  explicit platform(heddle::Device& member);

  heddle::Device* state_;  // The platform's first device.
};

}  // namespace sycl

template <>
struct std::hash<sycl::platform> : sycl::detail::HashByIdentity {};
