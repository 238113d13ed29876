#include <algorithm>
#include <sycl/kernel_bundle.hpp>
#include <unordered_set>

#include "core/device/device.h"
#include "core/module/kernel.h"
#include "frontends/sycl/command_group.h"
#include "frontends/sycl/context.h"
#include "frontends/sycl/registry.h"
#include "frontends/sycl/requirements.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;
using detail::Bundle;

struct detail::BundleState {
  context owner;
  std::vector<device> devices;
  std::vector<kernel_id> kernels;
  ConstantTable constants;
};

namespace {

using Input = kernel_bundle<bundle_state::input>;
using Object = kernel_bundle<bundle_state::object>;
using Executable = kernel_bundle<bundle_state::executable>;

template <class T>
std::vector<T> without_repeats(std::vector<T> values) {
  std::unordered_set<T> seen;
  std::erase_if(values, [&](const T& value) { return !seen.insert(value).second; });
  return values;
}

template <class T>
bool has(const std::vector<T>& values, const T& value) {
  return std::ranges::find(values, value) != values.end();
}

const KernelTraits& traits_of(const kernel_id& which) { return load_kernel(Access::state(which)->symbol).traits; }

bool suits_any(const kernel_id& which, const std::vector<device>& devices) {
  return std::ranges::any_of(devices, [&](const device& each) { return is_compatible({which}, each); });
}

void check_devices(const context& owner, const std::vector<device>& devices) {
  need(!devices.empty(), errc::invalid, "a kernel bundle needs a device");
  for (const device& each : devices) need(contains(owner, each), errc::invalid, "the device is not in the context");
}

/// A bundle with the parts' specialization constants, and those of their kernels that can run on any of `devices`.
Bundle combine(const std::vector<Bundle>& parts, const std::vector<device>& devices) {
  need(!parts.empty(), errc::invalid, "there are no kernel bundles");
  std::vector<kernel_id> kernels;
  for (const Bundle& part : parts) {
    need(part.get_context() == parts.front().get_context(), errc::invalid,
         "the kernel bundles have different contexts");
    std::ranges::copy(detail::compatible_kernels(part.get_kernel_ids(), devices), std::back_inserter(kernels));
  }
  const Bundle whole(parts.front().get_context(), devices, kernels);
  for (const Bundle& part : parts) whole.__constants().merge(part.__constants());
  return whole;
}

template <class Result>
Result advance(const std::vector<Bundle>& parts, const std::vector<device>& devices) {
  for (const Bundle& part : parts) {
    for (const device& each : devices)
      need(has(part.get_devices(), each), errc::invalid, "the kernel bundle is not for that device");
  }
  return Access::make<Result>(combine(parts, devices));
}

KernelAttributes attributes_of(const kernel_id& which, const Bundle& bundle, const device& dev) {
  need(has(bundle.get_devices(), dev), errc::invalid, "the kernel is not for that device");
  return guarded([&] { return find_kernel(Access::state(which)->symbol).attributes(core(dev)); });
}

}  // namespace

Bundle::Bundle(const context& owner, const std::vector<device>& devices, const std::vector<kernel_id>& kernels)
    : SharedObject(std::make_shared<BundleState>(owner, without_repeats(devices), without_repeats(kernels))) {
  check_devices(owner, devices);
  for (const kernel_id& each : kernels) {
    if (!suits_any(each, devices)) refuse(errc::invalid, format("none of the devices can run {}", each.get_name()));
  }
}

bool is_compatible(const std::vector<kernel_id>& kernelIds, const device& dev) {
  return std::ranges::all_of(kernelIds,
                             [&](const kernel_id& each) { return unmet_requirement(traits_of(each), dev).empty(); });
}

std::vector<kernel_id> detail::compatible_kernels(std::vector<kernel_id> kernels, const std::vector<device>& devices) {
  std::erase_if(kernels, [&](const kernel_id& each) { return !suits_any(each, devices); });
  return kernels;
}

bool Bundle::exists(const context& owner, const std::vector<device>& devices, const std::vector<kernel_id>& kernels) {
  check_devices(owner, devices);
  return compatible_kernels(kernels, devices).size() == kernels.size();
}

bool Bundle::contains_specialization_constants() const noexcept {
  return std::ranges::any_of(state_->kernels, [](const kernel_id& each) { return !traits_of(each).constants.empty(); });
}

bool Bundle::uses_constant(uint64_t key) const {
  return std::ranges::any_of(state_->kernels,
                             [&](const kernel_id& each) { return has(traits_of(each).constants, key); });
}

Bundle Bundle::join(const std::vector<Bundle>& parts) {
  if (parts.empty()) {
    const context fallback = platform().khr_get_default_context();
    return {fallback, fallback.get_devices(), {}};
  }
  for (const Bundle& part : parts) {
    need(std::ranges::is_permutation(part.get_devices(), parts.front().get_devices()), errc::invalid,
         "the kernel bundles have different devices");
  }
  return combine(parts, parts.front().get_devices());
}

bool Bundle::empty() const noexcept { return state_->kernels.empty(); }
context Bundle::get_context() const noexcept { return state_->owner; }
std::vector<device> Bundle::get_devices() const noexcept { return state_->devices; }
std::vector<kernel_id> Bundle::get_kernel_ids() const { return state_->kernels; }
bool Bundle::has_kernel(const kernel_id& kernelId) const noexcept { return has(state_->kernels, kernelId); }
detail::ConstantTable& Bundle::__constants() const { return state_->constants; }

bool Bundle::has_kernel(const kernel_id& kernelId, const device& dev) const noexcept {
  return has_kernel(kernelId) && has(state_->devices, dev) && is_compatible({kernelId}, dev);
}

Object compile(const Input& inputBundle, const property_list& propList) {
  return compile(inputBundle, inputBundle.get_devices(), propList);
}

Object compile(const Input& inputBundle, const std::vector<device>& devs, const property_list&) {
  return advance<Object>({inputBundle}, devs);
}

Executable link(const Object& objectBundle, const property_list& propList) {
  return link(std::vector{objectBundle}, propList);
}

Executable link(const Object& objectBundle, const std::vector<device>& devs, const property_list& propList) {
  return link(std::vector{objectBundle}, devs, propList);
}

Executable link(const std::vector<Object>& objectBundles, const property_list& propList) {
  std::vector<device> common = device::get_devices();
  for (const Object& part : objectBundles)
    std::erase_if(common, [&](const device& each) { return !has(part.get_devices(), each); });
  return link(objectBundles, common, propList);
}

Executable link(const std::vector<Object>& objectBundles, const std::vector<device>& devs, const property_list&) {
  return advance<Executable>({objectBundles.begin(), objectBundles.end()}, devs);
}

Executable build(const Input& inputBundle, const property_list& propList) {
  return build(inputBundle, inputBundle.get_devices(), propList);
}

Executable build(const Input& inputBundle, const std::vector<device>& devs, const property_list&) {
  return advance<Executable>({inputBundle}, devs);
}

void handler::use_kernel_bundle(const Executable& execBundle) {
  need(execBundle.get_context() == state_->context(), errc::invalid, "the kernel bundle is of another context");
  need(state_->bundle || state_->constants == nullptr || state_->constants->empty(), errc::invalid,
       "the command group has set specialization constants");
  state_->constants = std::make_unique<detail::ConstantTable>(execBundle.__constants());
  state_->bundle = execBundle;
}

kernel::kernel(Executable bundle, kernel_id which) : bundle_(std::move(bundle)), state_(std::move(which)) {
  need(bundle_.has_kernel(state_), errc::invalid, "the kernel is not in the bundle");
}

template <>
uint32_t kernel::get_info<info::kernel::num_args>() const {
  refuse(errc::invalid, "only a back end's own kernel has a number of arguments");
}

template <>
std::string kernel::get_info<info::kernel::attributes>() const {
  const KernelTraits& traits = traits_of(state_);
  std::string text;
  const auto add = [&](const char* name, const std::vector<uint64_t>& values) {
    for (size_t at = 0; at < values.size(); ++at)
      text += at == 0 ? format("{}{}({}", text.empty() ? "" : " ", name, values[at]) : format(",{}", values[at]);
    if (!values.empty()) text += ')';
  };
  add("reqd_work_group_size", traits.work_group_size);
  add("work_group_size_hint", traits.work_group_size_hint);
  if (traits.sub_group_size != 0) add("reqd_sub_group_size", {traits.sub_group_size});
  return text;
}

template <>
range<3> kernel::get_info<info::kernel_device_specific::global_work_size>(const device&) const {
  refuse(errc::invalid, "only a built-in kernel has a global work size");
}

#define ANSWER(name, value)                                                                                 \
  template <>                                                                                               \
  info::kernel_device_specific::name::return_type kernel::get_info<info::kernel_device_specific::name>(     \
      const device& dev) const {                                                                            \
    [[maybe_unused]] const KernelAttributes attributes = attributes_of(state_, bundle_, dev);               \
    [[maybe_unused]] const KernelTraits& traits = traits_of(state_);                                        \
    [[maybe_unused]] const uint32_t warp_size = core(dev).info().warp_size;                                 \
    [[maybe_unused]] const uint32_t width = traits.sub_group_size != 0 ? traits.sub_group_size : warp_size; \
    return value;                                                                                           \
  }

ANSWER(work_group_size, attributes.max_block_threads)
ANSWER(compile_work_group_size, as_range(traits.work_group_size))
ANSWER(preferred_work_group_size_multiple, warp_size)
ANSWER(private_mem_size, attributes.private_bytes)
ANSWER(max_num_sub_groups, attributes.max_block_threads / width)
ANSWER(compile_num_sub_groups, 0)
ANSWER(max_sub_group_size, width)
ANSWER(compile_sub_group_size, traits.sub_group_size)

}  // namespace sycl
