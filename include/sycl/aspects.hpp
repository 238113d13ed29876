// sycl::aspect, and the traits that say at compile time which aspects devices have.
#pragma once

#include <type_traits>

namespace sycl {

enum class aspect {
  cpu,
  gpu,
  accelerator,
  custom,
  emulated,
  host_debuggable,
  fp16,
  fp64,
  atomic64,
  image,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_atomic_host_allocations,
  usm_shared_allocations,
  usm_atomic_shared_allocations,
  usm_system_allocations,
  ext_oneapi_graph,
  ext_oneapi_limited_graph,
  ext_intel_free_memory
};

template <aspect Aspect>
struct any_device_has : std::bool_constant<Aspect != aspect::cpu && Aspect != aspect::accelerator &&
                                           Aspect != aspect::custom && Aspect != aspect::emulated> {};

/// The aspects excluded here depend on how a device shares memory with the host.
template <aspect Aspect>
struct all_devices_have
    : std::bool_constant<any_device_has<Aspect>::value && Aspect != aspect::host_debuggable &&
                         Aspect != aspect::usm_shared_allocations && Aspect != aspect::usm_system_allocations &&
                         Aspect != aspect::usm_atomic_host_allocations &&
                         Aspect != aspect::usm_atomic_shared_allocations> {};

template <aspect Aspect>
inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;
template <aspect Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

}  // namespace sycl
