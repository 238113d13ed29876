// Platforms, devices and device selectors.
#include "frontends/sycl/device.h"

#include <algorithm>

#include "core/device/device.h"
#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {

sycl::device select_among(const std::vector<sycl::device>& candidates, const sycl::detail::Selector& selector) {
  const sycl::device* best = nullptr;
  int best_score = -1;
  for (const sycl::device& candidate : candidates) {
    const int score = selector(candidate);
    if (score <= best_score) continue;
    best = &candidate;
    best_score = score;
  }
  if (best == nullptr) refuse(errc::runtime, "the selector accepts no device; HEDDLE_DEVICES chooses which there are");
  return *best;
}

}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;

int default_selector_v(const device&) { return 1; }
int gpu_selector_v(const device&) { return 1; }
int accelerator_selector_v(const device&) { return -1; }
// Every device reports itself as a GPU, but a program that asks for a CPU still gets a CPU device.
int cpu_selector_v(const device& candidate) { return core(candidate).info().target == Target::cpu ? 1 : -1; }

detail::Selector aspect_selector(const std::vector<aspect>& aspectList, const std::vector<aspect>& denyList) {
  return [aspectList, denyList](const device& candidate) {
    const auto has = [&](aspect which) { return candidate.has(which); };
    return std::ranges::all_of(aspectList, has) && std::ranges::none_of(denyList, has) ? 1 : -1;
  };
}

Device& detail::select_device(const Selector& selector) { return core(select_among(device::get_devices(), selector)); }

device device_selector::select_device() const { return device(*this); }

device::device() : state_(guarded(devices).front()) {}

std::vector<device> device::get_devices(info::device_type deviceType) {
  using enum info::device_type;
  if (deviceType == automatic) return {device()};
  std::vector<device> found;
  if (deviceType != gpu && deviceType != all) return found;
  for (Device* each : guarded(devices)) found.push_back(device(*each));
  return found;
}

bool device::has(aspect asp) const {
  const DeviceInfo& facts = state_->info();
  switch (asp) {
    case aspect::gpu:
    case aspect::fp16:
    case aspect::fp64:
    case aspect::atomic64:
    case aspect::image:
    case aspect::online_compiler:
    case aspect::online_linker:
    case aspect::queue_profiling:
    case aspect::usm_device_allocations:
    case aspect::usm_host_allocations:
    case aspect::ext_oneapi_graph:
    case aspect::ext_oneapi_limited_graph:
    case aspect::ext_intel_free_memory:
      return true;
    case aspect::host_debuggable:
      return facts.memory_is_host;
    case aspect::usm_shared_allocations:
      return facts.features.managed_memory;
    case aspect::usm_atomic_host_allocations:
      return facts.has_host_atomics();
    case aspect::usm_atomic_shared_allocations:
      return facts.has_host_atomics() && facts.features.concurrent_managed_access;
    case aspect::usm_system_allocations:
      return facts.features.pageable_access;
    default:
      return false;
  }
}

platform device::get_platform() const { return Access::make<platform>(*state_); }

bool device::ext_oneapi_can_access_peer(const device& peer, ext::oneapi::peer_access value) const {
  const PeerLink link = guarded([&] { return state_->link_to(*peer.state_); });
  return value == ext::oneapi::peer_access::access_supported ? link.has_access : link.has_atomics;
}

void device::ext_oneapi_enable_peer_access(const device& peer) const {
  guarded([&] { state_->set_peer_access(*peer.state_, true); });
}

void device::ext_oneapi_disable_peer_access(const device& peer) const {
  guarded([&] { state_->set_peer_access(*peer.state_, false); });
}

platform::platform() : platform(core(device())) {}

platform::platform(Device& member)
    : state_(*std::ranges::find(devices(), member.info().target,
                                [](const Device* each) { return each->info().target; })) {}

std::vector<platform> platform::get_platforms() {
  std::vector<platform> found;
  for (const device& each : device::get_devices()) {
    if (each.get_platform().state_ == &core(each)) found.push_back(each.get_platform());
  }
  return found;
}

std::vector<device> platform::get_devices(info::device_type type) const {
  if (type == info::device_type::automatic) return {Access::make<device>(*state_)};
  std::vector<device> found = device::get_devices(type);
  std::erase_if(found, [&](const device& each) { return each.get_platform() != *this; });
  return found;
}

bool platform::has(aspect asp) const { return Access::make<device>(*state_).has(asp); }

#define ANSWER(name, value)                                                            \
  template <>                                                                          \
  info::platform::name::return_type platform::get_info<info::platform::name>() const { \
    return value;                                                                      \
  }

ANSWER(profile, "FULL_PROFILE")
ANSWER(version, HEDDLE_VERSION)
ANSWER(name, state_->info().target == Target::cpu ? "Heddle CPU" : "Heddle CUDA")
ANSWER(vendor, "Heddle")
ANSWER(extensions, {})

}  // namespace sycl
