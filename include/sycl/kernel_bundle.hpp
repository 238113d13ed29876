// Kernel bundles and kernel objects. Every kernel is portable and is compiled when first needed, so a bundle in any
// state is just a list of kernels.
#pragma once

#include <sycl/context.hpp>
#include <sycl/handler.hpp>

namespace sycl {

namespace detail {
struct BundleState;
struct ListedKernel;
}  // namespace detail

class kernel_id : public detail::SharedObject<kernel_id, detail::ListedKernel> {
 public:
  const char* get_name() const noexcept;

 private:
  friend detail::Access;
  explicit kernel_id(std::shared_ptr<detail::ListedKernel> listed) : SharedObject(std::move(listed)) {}
};

namespace detail {
/// Finds a kernel by the address of its kernel_tag. Throws errc::runtime if there is none.
kernel_id find_kernel_id(const void* tag);
}  // namespace detail

template <class KernelName>
kernel_id get_kernel_id() {
  return detail::find_kernel_id(&detail::kernel_tag<KernelName>);
}

std::vector<kernel_id> get_kernel_ids();

bool is_compatible(const std::vector<kernel_id>& kernelIds, const device& dev);
template <class KernelName>
bool is_compatible(const device& dev) {
  return is_compatible({get_kernel_id<KernelName>()}, dev);
}

/// Each device image holds exactly one kernel.
template <bundle_state State>
class device_image {
 public:
  bool has_kernel(const kernel_id& kernelId) const noexcept { return kernelId == kernel_; }
  bool has_kernel(const kernel_id& kernelId, const device& dev) const noexcept {
    return has_kernel(kernelId) && is_compatible({kernel_}, dev);
  }

  const void* __identity() const { return kernel_.__identity(); }
  friend bool operator==(const device_image& left, const device_image& right) { return left.kernel_ == right.kernel_; }
  friend bool operator!=(const device_image& left, const device_image& right) { return !(left == right); }

 private:
  friend detail::Access;
  explicit device_image(kernel_id kernel) : kernel_(std::move(kernel)) {}

  kernel_id kernel_;
};

namespace detail {

/// The kernels that at least one of the devices can run.
std::vector<kernel_id> compatible_kernels(std::vector<kernel_id> kernels, const std::vector<device>& devices);

/// The part of kernel_bundle that does not depend on its bundle_state.
class Bundle : public SharedObject<Bundle, BundleState>, public HasBackend {
 public:
  /// Throws errc::invalid if `devices` is empty, a device is not in the context, or no device can run some kernel.
  Bundle(const context& owner, const std::vector<device>& devices, const std::vector<kernel_id>& kernels);

  /// Whether every kernel can run on at least one of the devices. Throws for bad `devices` as the constructor does.
  static bool exists(const context& owner, const std::vector<device>& devices, const std::vector<kernel_id>& kernels);
  static Bundle join(const std::vector<Bundle>& parts);

  bool empty() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;
  std::vector<kernel_id> get_kernel_ids() const;
  bool has_kernel(const kernel_id& kernelId) const noexcept;
  bool has_kernel(const kernel_id& kernelId, const device& dev) const noexcept;

  template <class KernelName>
  bool has_kernel() const noexcept {
    return has_kernel(get_kernel_id<KernelName>());
  }
  template <class KernelName>
  bool has_kernel(const device& dev) const noexcept {
    return has_kernel(get_kernel_id<KernelName>(), dev);
  }

  bool contains_specialization_constants() const noexcept;
  bool native_specialization_constant() const noexcept { return false; }

  template <auto& SpecName>
  bool has_specialization_constant() const noexcept {
    return uses_constant(constant_key<SpecName>());
  }

  template <auto& SpecName>
  ConstantType<SpecName> get_specialization_constant() const {
    return __constants().get<SpecName>();
  }

  ConstantTable& __constants() const;

 private:
  bool uses_constant(std::uint64_t key) const;
};

}  // namespace detail

template <bundle_state State>
class kernel_bundle : public detail::Bundle {
 public:
  using device_image_iterator = const device_image<State>*;

  device_image_iterator begin() const { return images_->data(); }
  device_image_iterator end() const { return begin() + images_->size(); }

  template <class Kernel = kernel>
  Kernel get_kernel(const kernel_id& kernelId) const {
    static_assert(State == bundle_state::executable, "only an executable bundle gives kernels");
    return detail::Access::make<Kernel>(*this, kernelId);
  }

  template <class KernelName, class Kernel = kernel>
  Kernel get_kernel() const {
    return get_kernel<Kernel>(get_kernel_id<KernelName>());
  }

  template <auto& SpecName>
  void set_specialization_constant(detail::ConstantType<SpecName> value) {
    static_assert(State == bundle_state::input, "only an input bundle takes specialization constants");
    __constants().template set<SpecName>(value);
  }

 private:
  friend detail::Access;

  explicit kernel_bundle(const Bundle& contents)
      : Bundle(contents), images_(std::make_shared<std::vector<device_image<State>>>()) {
    for (const kernel_id& each : get_kernel_ids()) images_->push_back(detail::Access::make<device_image<State>>(each));
  }

  std::shared_ptr<std::vector<device_image<State>>> images_;
};

class kernel : public detail::HasBackend {
 public:
  context get_context() const { return bundle_.get_context(); }
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const { return bundle_; }

  template <class Param>
  typename Param::return_type get_info() const;
  template <class Param>
  typename Param::return_type get_info(const device& dev) const;
  template <class Param, class... Arguments>
  typename Param::return_type ext_oneapi_get_info(const Arguments&... arguments) const {
    return Param::__answer(*this, arguments...);
  }

  const void* __identity() const { return state_.__identity(); }
  friend bool operator==(const kernel& left, const kernel& right) {
    return left.state_ == right.state_ && left.bundle_ == right.bundle_;
  }
  friend bool operator!=(const kernel& left, const kernel& right) { return !(left == right); }

 private:
  friend detail::Access;
  /// Throws errc::invalid if the kernel is not in the bundle.
  kernel(kernel_bundle<bundle_state::executable> bundle, kernel_id which);

  kernel_bundle<bundle_state::executable> bundle_;
  kernel_id state_;
};

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs,
                                       const std::vector<kernel_id>& kernelIds) {
  return detail::Access::make<kernel_bundle<State>>(detail::Bundle(ctxt, devs, kernelIds));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<kernel_id>& kernelIds) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices(), kernelIds);
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  return get_kernel_bundle<State>(ctxt, devs, detail::compatible_kernels(get_kernel_ids(), devs));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices());
}
template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  return get_kernel_bundle<State>(ctxt, devs, {get_kernel_id<KernelName>()});
}
template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctxt) {
  return get_kernel_bundle<KernelName, State>(ctxt, ctxt.get_devices());
}

template <bundle_state State, class Selector,
          detail::Requires<std::is_invocable_v<Selector&, const device_image<State>&>> = 0>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, const std::vector<device>& devs, Selector selector) {
  std::vector<kernel_id> chosen;
  for (const kernel_id& each : detail::compatible_kernels(get_kernel_ids(), devs)) {
    if (selector(detail::Access::make<device_image<State>>(each))) chosen.push_back(each);
  }
  return get_kernel_bundle<State>(ctxt, devs, chosen);
}
template <bundle_state State, class Selector,
          detail::Requires<std::is_invocable_v<Selector&, const device_image<State>&>> = 0>
kernel_bundle<State> get_kernel_bundle(const context& ctxt, Selector selector) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices(), selector);
}

template <bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<device>& devs, const std::vector<kernel_id>& kernelIds) {
  return detail::Bundle::exists(ctxt, devs, kernelIds);
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<kernel_id>& kernelIds) {
  return has_kernel_bundle<State>(ctxt, ctxt.get_devices(), kernelIds);
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  const std::vector<kernel_id> kernels = detail::compatible_kernels(get_kernel_ids(), devs);
  return has_kernel_bundle<State>(ctxt, devs, kernels) && !kernels.empty();
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctxt) {
  return has_kernel_bundle<State>(ctxt, ctxt.get_devices());
}
template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context& ctxt, const std::vector<device>& devs) {
  return has_kernel_bundle<State>(ctxt, devs, {get_kernel_id<KernelName>()});
}
template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context& ctxt) {
  return has_kernel_bundle<KernelName, State>(ctxt, ctxt.get_devices());
}

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>>& bundles) {
  return detail::Access::make<kernel_bundle<State>>(detail::Bundle::join({bundles.begin(), bundles.end()}));
}

kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input>& inputBundle,
                                            const property_list& propList = {});
kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input>& inputBundle,
                                            const std::vector<device>& devs, const property_list& propList = {});
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object>& objectBundle,
                                             const property_list& propList = {});
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object>& objectBundle,
                                             const std::vector<device>& devs, const property_list& propList = {});
kernel_bundle<bundle_state::executable> link(const std::vector<kernel_bundle<bundle_state::object>>& objectBundles,
                                             const property_list& propList = {});
kernel_bundle<bundle_state::executable> link(const std::vector<kernel_bundle<bundle_state::object>>& objectBundles,
                                             const std::vector<device>& devs, const property_list& propList = {});
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input>& inputBundle,
                                              const property_list& propList = {});
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input>& inputBundle,
                                              const std::vector<device>& devs, const property_list& propList = {});

}  // namespace sycl

template <>
struct std::hash<sycl::kernel_id> : sycl::detail::HashByIdentity {};
template <>
struct std::hash<sycl::kernel> : sycl::detail::HashByIdentity {};
template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::HashByIdentity {};
template <sycl::bundle_state State>
struct std::hash<sycl::device_image<State>> : sycl::detail::HashByIdentity {};
