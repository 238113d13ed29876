// The information descriptors. The library defines get_info for each.
#pragma once

#include <string>
#include <sycl/aspects.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/range.hpp>
#include <vector>

namespace sycl {

class context;
class device;
class kernel_id;
class platform;

namespace detail {
template <class Result>
struct Query {
  using return_type = Result;
};
}  // namespace detail

namespace info {

enum class device_type : unsigned { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property { no_partition, partition_equally, partition_by_counts, partition_by_affinity_domain };
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable
};
enum class local_mem_type { none, local, global };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float
};
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class event_command_status { submitted, running, complete };

namespace platform {
struct profile : detail::Query<std::string> {};
struct version : detail::Query<std::string> {};
struct name : detail::Query<std::string> {};
struct vendor : detail::Query<std::string> {};
struct extensions : detail::Query<std::vector<std::string>> {};
}  // namespace platform

namespace context {
struct platform : detail::Query<sycl::platform> {};
struct devices : detail::Query<std::vector<sycl::device>> {};
struct atomic_memory_order_capabilities : detail::Query<std::vector<memory_order>> {};
struct atomic_fence_order_capabilities : detail::Query<std::vector<memory_order>> {};
struct atomic_memory_scope_capabilities : detail::Query<std::vector<memory_scope>> {};
struct atomic_fence_scope_capabilities : detail::Query<std::vector<memory_scope>> {};
}  // namespace context

namespace device {
struct device_type : detail::Query<info::device_type> {};
struct vendor_id : detail::Query<std::uint32_t> {};
struct max_compute_units : detail::Query<std::uint32_t> {};
struct max_work_item_dimensions : detail::Query<std::uint32_t> {};
struct max_work_group_size : detail::Query<size_t> {};
struct max_num_sub_groups : detail::Query<std::uint32_t> {};
struct sub_group_independent_forward_progress : detail::Query<bool> {};
struct sub_group_sizes : detail::Query<std::vector<size_t>> {};
struct preferred_vector_width_char : detail::Query<std::uint32_t> {};
struct preferred_vector_width_short : detail::Query<std::uint32_t> {};
struct preferred_vector_width_int : detail::Query<std::uint32_t> {};
struct preferred_vector_width_long : detail::Query<std::uint32_t> {};
struct preferred_vector_width_long_long : detail::Query<std::uint32_t> {};
struct preferred_vector_width_float : detail::Query<std::uint32_t> {};
struct preferred_vector_width_double : detail::Query<std::uint32_t> {};
struct preferred_vector_width_half : detail::Query<std::uint32_t> {};
struct native_vector_width_char : detail::Query<std::uint32_t> {};
struct native_vector_width_short : detail::Query<std::uint32_t> {};
struct native_vector_width_int : detail::Query<std::uint32_t> {};
struct native_vector_width_long : detail::Query<std::uint32_t> {};
struct native_vector_width_long_long : detail::Query<std::uint32_t> {};
struct native_vector_width_float : detail::Query<std::uint32_t> {};
struct native_vector_width_double : detail::Query<std::uint32_t> {};
struct native_vector_width_half : detail::Query<std::uint32_t> {};
struct max_clock_frequency : detail::Query<std::uint32_t> {};
struct address_bits : detail::Query<std::uint32_t> {};
struct max_mem_alloc_size : detail::Query<std::uint64_t> {};
struct image_support : detail::Query<bool> {};
struct max_read_image_args : detail::Query<std::uint32_t> {};
struct max_write_image_args : detail::Query<std::uint32_t> {};
struct max_samplers : detail::Query<std::uint32_t> {};
struct image2d_max_height : detail::Query<size_t> {};
struct image2d_max_width : detail::Query<size_t> {};
struct image3d_max_height : detail::Query<size_t> {};
struct image3d_max_width : detail::Query<size_t> {};
struct image3d_max_depth : detail::Query<size_t> {};
struct image_max_buffer_size : detail::Query<size_t> {};
struct max_parameter_size : detail::Query<size_t> {};
struct mem_base_addr_align : detail::Query<std::uint32_t> {};
struct half_fp_config : detail::Query<std::vector<fp_config>> {};
struct single_fp_config : detail::Query<std::vector<fp_config>> {};
struct double_fp_config : detail::Query<std::vector<fp_config>> {};
struct global_mem_cache_type : detail::Query<info::global_mem_cache_type> {};
struct global_mem_cache_line_size : detail::Query<std::uint32_t> {};
struct global_mem_cache_size : detail::Query<std::uint64_t> {};
struct global_mem_size : detail::Query<std::uint64_t> {};
struct max_constant_buffer_size : detail::Query<std::uint64_t> {};
struct max_constant_args : detail::Query<std::uint32_t> {};
struct local_mem_type : detail::Query<info::local_mem_type> {};
struct local_mem_size : detail::Query<std::uint64_t> {};
struct error_correction_support : detail::Query<bool> {};
struct host_unified_memory : detail::Query<bool> {};
struct atomic_memory_order_capabilities : detail::Query<std::vector<memory_order>> {};
struct atomic_fence_order_capabilities : detail::Query<std::vector<memory_order>> {};
struct atomic_memory_scope_capabilities : detail::Query<std::vector<memory_scope>> {};
struct atomic_fence_scope_capabilities : detail::Query<std::vector<memory_scope>> {};
struct profiling_timer_resolution : detail::Query<size_t> {};
struct is_endian_little : detail::Query<bool> {};
struct is_available : detail::Query<bool> {};
struct is_compiler_available : detail::Query<bool> {};
struct is_linker_available : detail::Query<bool> {};
struct execution_capabilities : detail::Query<std::vector<execution_capability>> {};
struct queue_profiling : detail::Query<bool> {};
struct built_in_kernels : detail::Query<std::vector<std::string>> {};
struct built_in_kernel_ids : detail::Query<std::vector<kernel_id>> {};
struct platform : detail::Query<sycl::platform> {};
struct name : detail::Query<std::string> {};
struct vendor : detail::Query<std::string> {};
struct driver_version : detail::Query<std::string> {};
struct profile : detail::Query<std::string> {};
struct version : detail::Query<std::string> {};
struct backend_version : detail::Query<std::string> {};
struct aspects : detail::Query<std::vector<aspect>> {};
struct extensions : detail::Query<std::vector<std::string>> {};
struct printf_buffer_size : detail::Query<size_t> {};
struct preferred_interop_user_sync : detail::Query<bool> {};
struct parent_device : detail::Query<sycl::device> {};
struct partition_max_sub_devices : detail::Query<std::uint32_t> {};
struct partition_properties : detail::Query<std::vector<partition_property>> {};
struct partition_affinity_domains : detail::Query<std::vector<partition_affinity_domain>> {};
struct partition_type_property : detail::Query<partition_property> {};
struct partition_type_affinity_domain : detail::Query<partition_affinity_domain> {};
template <int Dimensions = 3>
struct max_work_item_sizes : detail::Query<range<Dimensions>> {};
}  // namespace device

namespace queue {
struct context : detail::Query<sycl::context> {};
struct device : detail::Query<sycl::device> {};
}  // namespace queue

namespace kernel {
struct num_args : detail::Query<std::uint32_t> {};
struct attributes : detail::Query<std::string> {};
}  // namespace kernel

namespace kernel_device_specific {
struct global_work_size : detail::Query<range<3>> {};
struct work_group_size : detail::Query<size_t> {};
struct compile_work_group_size : detail::Query<range<3>> {};
struct preferred_work_group_size_multiple : detail::Query<size_t> {};
struct private_mem_size : detail::Query<size_t> {};
struct max_num_sub_groups : detail::Query<std::uint32_t> {};
struct compile_num_sub_groups : detail::Query<std::uint32_t> {};
struct max_sub_group_size : detail::Query<std::uint32_t> {};
struct compile_sub_group_size : detail::Query<std::uint32_t> {};
}  // namespace kernel_device_specific

namespace event {
struct command_execution_status : detail::Query<event_command_status> {};
}  // namespace event

namespace event_profiling {
struct command_submit : detail::Query<std::uint64_t> {};
struct command_start : detail::Query<std::uint64_t> {};
struct command_end : detail::Query<std::uint64_t> {};
}  // namespace event_profiling

}  // namespace info
}  // namespace sycl
