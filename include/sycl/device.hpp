// sycl::device.
#pragma once

#include <sycl/exception.hpp>
#include <sycl/platform.hpp>

namespace sycl {

namespace ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
}

class device : public detail::HasBackend {
 public:
  device();

  template <class DeviceSelector, detail::Requires<detail::kIsSelector<DeviceSelector>> = 0>
  explicit device(const DeviceSelector& deviceSelector) : device(detail::select_device(std::cref(deviceSelector))) {}

  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool has(aspect asp) const;
  bool has_extension(const std::string&) const { return false; }
  platform get_platform() const;

  template <class Param>
  typename Param::return_type get_info() const;

  template <info::partition_property Prop, class Partition = std::vector<size_t>>
  std::vector<device> create_sub_devices(const Partition&) const {
    detail::throw_error(errc::feature_not_supported, "Heddle's devices cannot be partitioned");
  }

  static std::vector<device> get_devices(info::device_type deviceType = info::device_type::all);

  bool ext_oneapi_can_access_peer(const device& peer,
                                  ext::oneapi::peer_access value = ext::oneapi::peer_access::access_supported) const;
  void ext_oneapi_enable_peer_access(const device& peer) const;
  void ext_oneapi_disable_peer_access(const device& peer) const;

  const void* __identity() const { return state_; }
  friend bool operator==(const device& left, const device& right) { return left.state_ == right.state_; }
  friend bool operator!=(const device& left, const device& right) { return !(left == right); }

 private:
  friend detail::Access;
  explicit device(heddle::Device& core) : state_(&core) {}

  heddle::Device* state_;
};

}  // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::HashByIdentity {};
