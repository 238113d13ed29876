// device::get_info for the standard descriptors.
#include <sycl/device.hpp>
#include <sycl/image_accessor.hpp>
#include <sycl/kernel_bundle.hpp>

#include "core/device/device.h"
#include "frontends/sycl/errors.h"
#include "frontends/sycl/requirements.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;
namespace {

constexpr size_t kMaxParameterBytes = 4096;

std::vector<info::fp_config> floating_point_features() {
  using enum info::fp_config;
  return {denorm, inf_nan, round_to_nearest, fma};
}

std::vector<memory_order> memory_orders() {
  using enum memory_order;
  return {relaxed, acquire, release, acq_rel, seq_cst};
}

std::vector<memory_scope> memory_scopes() {
  return {memory_scope::work_item, memory_scope::sub_group, memory_scope::work_group, memory_scope::device,
          memory_scope::system};
}

std::vector<aspect> aspects_of(const device& subject) {
  std::vector<aspect> found;
  for (int number = 0; number <= static_cast<int>(aspect::ext_intel_free_memory); ++number) {
    if (subject.has(static_cast<aspect>(number))) found.push_back(static_cast<aspect>(number));
  }
  return found;
}

}  // namespace

#define ANSWER(name, ...)                                                        \
  template <>                                                                    \
  info::device::name::return_type device::get_info<info::device::name>() const { \
    [[maybe_unused]] const DeviceInfo& facts = state_->info();                   \
    return __VA_ARGS__;                                                          \
  }

ANSWER(device_type, info::device_type::gpu)
ANSWER(vendor_id, facts.pci_vendor)
ANSWER(max_compute_units, facts.compute_units)
ANSWER(max_work_item_dimensions, 3)
ANSWER(max_work_group_size, facts.max_block_threads)
ANSWER(max_num_sub_groups, facts.max_block_threads)
ANSWER(sub_group_independent_forward_progress, true)
ANSWER(sub_group_sizes, sub_group_sizes(facts))
ANSWER(preferred_vector_width_char, 1)
ANSWER(preferred_vector_width_short, 1)
ANSWER(preferred_vector_width_int, 1)
ANSWER(preferred_vector_width_long, 1)
ANSWER(preferred_vector_width_long_long, 1)
ANSWER(preferred_vector_width_float, 1)
ANSWER(preferred_vector_width_double, 1)
ANSWER(preferred_vector_width_half, 1)
ANSWER(native_vector_width_char, 1)
ANSWER(native_vector_width_short, 1)
ANSWER(native_vector_width_int, 1)
ANSWER(native_vector_width_long, 1)
ANSWER(native_vector_width_long_long, 1)
ANSWER(native_vector_width_float, 1)
ANSWER(native_vector_width_double, 1)
ANSWER(native_vector_width_half, 1)
ANSWER(max_clock_frequency, facts.clock_khz / 1000)
ANSWER(address_bits, 64)
ANSWER(max_mem_alloc_size, facts.memory_bytes)
ANSWER(image_support, has(aspect::image))
ANSWER(max_read_image_args, kMaxParameterBytes / sizeof(sampled_image_accessor<float4, 3>))
ANSWER(max_write_image_args, kMaxParameterBytes / sizeof(sampled_image_accessor<float4, 3>))
ANSWER(max_samplers, kMaxParameterBytes / sizeof(sampled_image_accessor<float4, 3>))
ANSWER(image2d_max_height, detail::ImageLayout::kMostTexels)
ANSWER(image2d_max_width, detail::ImageLayout::kMostTexels)
ANSWER(image3d_max_height, detail::ImageLayout::kMostTexels)
ANSWER(image3d_max_width, detail::ImageLayout::kMostTexels)
ANSWER(image3d_max_depth, detail::ImageLayout::kMostTexels)
ANSWER(image_max_buffer_size, detail::ImageLayout::kMostTexels)
ANSWER(max_parameter_size, kMaxParameterBytes)
ANSWER(mem_base_addr_align, 8 * detail::kBufferAlignment)
ANSWER(half_fp_config, floating_point_features())
ANSWER(single_fp_config, floating_point_features())
ANSWER(double_fp_config, floating_point_features())
ANSWER(global_mem_cache_type, info::global_mem_cache_type::read_write)
ANSWER(global_mem_cache_line_size, facts.memory_is_host ? 64 : 128)
ANSWER(global_mem_cache_size, facts.cache_bytes)
ANSWER(global_mem_size, facts.memory_bytes)
ANSWER(max_constant_buffer_size, facts.memory_bytes)
ANSWER(max_constant_args, kMaxParameterBytes / sizeof(accessor<int>))
ANSWER(local_mem_type, info::local_mem_type::local)
ANSWER(local_mem_size, facts.shared_bytes_per_block)
ANSWER(error_correction_support, facts.has_ecc)
ANSWER(host_unified_memory, facts.shares_host_memory())
ANSWER(atomic_memory_order_capabilities, memory_orders())
ANSWER(atomic_fence_order_capabilities, memory_orders())
ANSWER(atomic_memory_scope_capabilities, memory_scopes())
ANSWER(atomic_fence_scope_capabilities, memory_scopes())
ANSWER(profiling_timer_resolution, facts.memory_is_host ? 1 : 1000)
ANSWER(is_endian_little, true)
ANSWER(is_available, !state_->fault().is_raised())
ANSWER(is_compiler_available, has(aspect::online_compiler))
ANSWER(is_linker_available, has(aspect::online_linker))
ANSWER(execution_capabilities, {info::execution_capability::exec_kernel})
ANSWER(queue_profiling, has(aspect::queue_profiling))
ANSWER(built_in_kernels, {})
ANSWER(built_in_kernel_ids, {})
ANSWER(platform, get_platform())
ANSWER(name, facts.name)
ANSWER(vendor, facts.vendor)
ANSWER(driver_version, HEDDLE_VERSION)
ANSWER(profile, "FULL_PROFILE")
ANSWER(version, heddle::format("{}.{}", facts.version_major, facts.version_minor))
ANSWER(backend_version, HEDDLE_VERSION)
ANSWER(aspects, aspects_of(*this))
ANSWER(extensions, {})
ANSWER(printf_buffer_size, state_->limit(Limit::print_buffer_bytes))
ANSWER(preferred_interop_user_sync, true)
ANSWER(partition_max_sub_devices, 0)
ANSWER(partition_properties, {})
ANSWER(partition_affinity_domains, {})
ANSWER(partition_type_property, info::partition_property::no_partition)
ANSWER(partition_type_affinity_domain, info::partition_affinity_domain::not_applicable)
ANSWER(max_work_item_sizes<1>, {facts.max_block[0]})
ANSWER(max_work_item_sizes<2>, {facts.max_block[1], facts.max_block[0]})
ANSWER(max_work_item_sizes<3>, {facts.max_block[2], facts.max_block[1], facts.max_block[0]})

template <>
device device::get_info<info::device::parent_device>() const {
  refuse(errc::invalid, "the device is not a sub-device");
}

}  // namespace sycl
