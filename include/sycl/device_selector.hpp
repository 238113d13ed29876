// The standard device selectors.
#pragma once

#include <functional>
#include <sycl/aspects.hpp>
#include <sycl/detail/defines.hpp>
#include <vector>

namespace heddle {
class Device;
}

namespace sycl {

class device;

int default_selector_v(const device& candidate);
int gpu_selector_v(const device& candidate);
int cpu_selector_v(const device& candidate);
int accelerator_selector_v(const device& candidate);

namespace detail {

using Selector = std::function<int(const device&)>;

template <class T>
inline constexpr bool kIsSelector = std::is_invocable_r_v<int, const T&, const device&>;

/// The device with the highest score. Throws errc::runtime if the selector rejects every device.
heddle::Device& select_device(const Selector& selector);

}  // namespace detail

detail::Selector aspect_selector(const std::vector<aspect>& aspectList, const std::vector<aspect>& denyList = {});

template <class... AspectList, detail::Requires<(std::is_same_v<AspectList, aspect> && ...)> = 0>
detail::Selector aspect_selector(AspectList... aspectList) {
  return aspect_selector(std::vector<aspect>{aspectList...});
}

template <aspect First, aspect... Others>
detail::Selector aspect_selector() {
  return aspect_selector(First, Others...);
}

// SYCL 1.2.1's selectors.
class device_selector {
 public:
  virtual ~device_selector() = default;
  virtual int operator()(const device& candidate) const = 0;
  device select_device() const;
};

namespace detail {
template <int (&Score)(const device&)>
struct SelectorClass : device_selector {
  int operator()(const device& candidate) const override { return Score(candidate); }
};
}  // namespace detail

class default_selector : public detail::SelectorClass<default_selector_v> {};
class gpu_selector : public detail::SelectorClass<gpu_selector_v> {};
class cpu_selector : public detail::SelectorClass<cpu_selector_v> {};
class host_selector : public detail::SelectorClass<cpu_selector_v> {};
class accelerator_selector : public detail::SelectorClass<accelerator_selector_v> {};

}  // namespace sycl
