// urDeviceGetInfo. Each answer_* function handles one group of queries, and passes the rest to the next.
#include <algorithm>

#include "frontends/ur/device.h"
#include "frontends/ur/platform.h"

namespace heddle::ur {
namespace {

using Sizes = std::array<size_t, 3>;

constexpr size_t kParameterBytes = 4000;  // Every GPU takes 4 KiB of parameters, and the global offset needs some.
constexpr uint32_t kLargestTypeBits = 1024;
constexpr uint32_t kFloatingPoint = ~(UR_DEVICE_FP_CAPABILITY_FLAGS_MASK | UR_DEVICE_FP_CAPABILITY_FLAG_SOFT_FLOAT);
constexpr uint32_t kQueueFlags = ~(UR_QUEUE_FLAGS_MASK | UR_QUEUE_FLAG_ON_DEVICE | UR_QUEUE_FLAG_ON_DEVICE_DEFAULT);
constexpr uint32_t kLaunchProperties =
    ~(UR_KERNEL_LAUNCH_PROPERTIES_FLAGS_MASK | UR_KERNEL_LAUNCH_PROPERTIES_FLAG_CLUSTER_DIMENSION);
constexpr uint32_t kUpdates =
    ~(UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAGS_MASK | UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_EVENTS);
constexpr uint32_t kEveryOrder = ~UR_MEMORY_ORDER_CAPABILITY_FLAGS_MASK;
constexpr uint32_t kEveryScope = ~UR_MEMORY_SCOPE_CAPABILITY_FLAGS_MASK;
constexpr uint32_t kFullAccess = ~UR_DEVICE_USM_ACCESS_CAPABILITY_FLAGS_MASK;
constexpr uint32_t kAccessOverBus = kFullAccess & ~UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_CONCURRENT_ACCESS;

/// The USM access capabilities of memory that the device shares with the host.
uint32_t common_access(const DeviceInfo& info, bool is_concurrent) {
  if (!is_concurrent)
    return UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ACCESS | UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_ACCESS;
  return info.has_host_atomics() ? kFullAccess : kAccessOverBus;
}

uint32_t launch_properties(const DeviceInfo& info) {
  return kLaunchProperties & ~(info.features.cooperative_launch ? 0 : UR_KERNEL_LAUNCH_PROPERTIES_FLAG_COOPERATIVE);
}

std::vector<ur_device_partition_t> partitions(const Device& device) {
  if (!device.can_be_partitioned()) return {};
  return {UR_DEVICE_PARTITION_EQUALLY, UR_DEVICE_PARTITION_BY_COUNTS};
}

void answer_features(ur_device_info_t query, const Answer& answer) {
  switch (query) {
    case UR_DEVICE_INFO_IMAGE_SUPPORT:
    case UR_DEVICE_INFO_IMAGE_SRGB:
    case UR_DEVICE_INFO_ENDIAN_LITTLE:
    case UR_DEVICE_INFO_AVAILABLE:
    case UR_DEVICE_INFO_COMPILER_AVAILABLE:
    case UR_DEVICE_INFO_LINKER_AVAILABLE:
    case UR_DEVICE_INFO_PREFERRED_INTEROP_USER_SYNC:
    case UR_DEVICE_INFO_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
    case UR_DEVICE_INFO_ATOMIC_64:
    case UR_DEVICE_INFO_BFLOAT16:
    case UR_DEVICE_INFO_GLOBAL_VARIABLE_SUPPORT:
    case UR_DEVICE_INFO_USM_POOL_SUPPORT:
    case UR_DEVICE_INFO_USE_NATIVE_ASSERT:
    case UR_DEVICE_INFO_COMMAND_BUFFER_SUPPORT_EXP:
    case UR_DEVICE_INFO_TIMESTAMP_RECORDING_SUPPORT_EXP:
    case UR_DEVICE_INFO_ASYNC_USM_ALLOCATIONS_SUPPORT_EXP:
    case UR_DEVICE_INFO_USM_P2P_SUPPORT_EXP:
      return answer.give<ur_bool_t>(true);
    case UR_DEVICE_INFO_BUILD_ON_SUBDEVICE:
    case UR_DEVICE_INFO_KERNEL_SET_SPECIALIZATION_CONSTANTS:
    case UR_DEVICE_INFO_ASYNC_BARRIER:
    case UR_DEVICE_INFO_MEM_CHANNEL_SUPPORT:
    case UR_DEVICE_INFO_HOST_PIPE_READ_WRITE_SUPPORT:
    case UR_DEVICE_INFO_ESIMD_SUPPORT:
    case UR_DEVICE_INFO_PROGRAM_SET_SPECIALIZATION_CONSTANTS:
    case UR_DEVICE_INFO_BFLOAT16_CONVERSIONS_NATIVE:
    case UR_DEVICE_INFO_COMMAND_BUFFER_EVENT_SUPPORT_EXP:
    case UR_DEVICE_INFO_COMMAND_BUFFER_SUBGRAPH_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_IMAGES_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_IMAGES_SHARED_USM_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_IMAGES_1D_USM_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_IMAGES_2D_USM_SUPPORT_EXP:
    case UR_DEVICE_INFO_MIPMAP_SUPPORT_EXP:
    case UR_DEVICE_INFO_MIPMAP_ANISOTROPY_SUPPORT_EXP:
    case UR_DEVICE_INFO_MIPMAP_LEVEL_REFERENCE_SUPPORT_EXP:
    case UR_DEVICE_INFO_EXTERNAL_MEMORY_IMPORT_SUPPORT_EXP:
    case UR_DEVICE_INFO_EXTERNAL_SEMAPHORE_IMPORT_SUPPORT_EXP:
    case UR_DEVICE_INFO_CUBEMAP_SUPPORT_EXP:
    case UR_DEVICE_INFO_CUBEMAP_SEAMLESS_FILTERING_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_1D_USM_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_1D_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_2D_USM_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_2D_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_3D_SUPPORT_EXP:
    case UR_DEVICE_INFO_IMAGE_ARRAY_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_UNIQUE_ADDRESSING_PER_DIM_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_SAMPLE_1D_USM_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_SAMPLE_2D_USM_SUPPORT_EXP:
    case UR_DEVICE_INFO_BINDLESS_IMAGES_GATHER_SUPPORT_EXP:
    case UR_DEVICE_INFO_ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP:
    case UR_DEVICE_INFO_LOW_POWER_EVENTS_SUPPORT_EXP:
    case UR_DEVICE_INFO_MULTI_DEVICE_COMPILE_SUPPORT_EXP:
    case UR_DEVICE_INFO_USM_CONTEXT_MEMCPY_SUPPORT_EXP:
    case UR_DEVICE_INFO_MEMORY_EXPORT_EXPORTABLE_DEVICE_MEM_EXP:
      return answer.give<ur_bool_t>(false);
    case UR_DEVICE_INFO_DEVICE_ID:
    case UR_DEVICE_INFO_GPU_EU_COUNT:
    case UR_DEVICE_INFO_GPU_EU_SIMD_WIDTH:
    case UR_DEVICE_INFO_GPU_EU_SLICES:
    case UR_DEVICE_INFO_GPU_EU_COUNT_PER_SUBSLICE:
    case UR_DEVICE_INFO_GPU_SUBSLICES_PER_SLICE:
    case UR_DEVICE_INFO_GPU_HW_THREADS_PER_EU:
    case UR_DEVICE_INFO_IP_VERSION:
    case UR_DEVICE_INFO_COMPONENT_DEVICES:
    case UR_DEVICE_INFO_COMPOSITE_DEVICE:
    case UR_DEVICE_INFO_CURRENT_CLOCK_THROTTLE_REASONS:
    case UR_DEVICE_INFO_FAN_SPEED:
    case UR_DEVICE_INFO_MIN_POWER_LIMIT:
    case UR_DEVICE_INFO_MAX_POWER_LIMIT:
    case UR_DEVICE_INFO_LUID:
    case UR_DEVICE_INFO_NODE_MASK:
      Answer::decline();
    default:
      refuse_enumerator();
  }
}

void answer_memory(const Device& device, ur_device_info_t query, const Answer& answer) {
  const DeviceInfo& info = device.core.info();
  switch (query) {
    case UR_DEVICE_INFO_ADDRESS_BITS:
      return answer.give<uint32_t>(64);
    case UR_DEVICE_INFO_GLOBAL_MEM_SIZE:
    case UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE:
      return answer.give<uint64_t>(info.memory_bytes);
    case UR_DEVICE_INFO_GLOBAL_MEM_FREE:
      return answer.give<uint64_t>(device.core.available_bytes());
    case UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN:
      return answer.give<uint32_t>(kLargestTypeBits);
    case UR_DEVICE_INFO_GLOBAL_MEM_CACHE_TYPE:
      return answer.give<ur_device_mem_cache_type_t>(UR_DEVICE_MEM_CACHE_TYPE_READ_WRITE_CACHE);
    case UR_DEVICE_INFO_GLOBAL_MEM_CACHELINE_SIZE:
      return answer.give<uint32_t>(info.target == Target::cpu ? 64 : 128);
    case UR_DEVICE_INFO_GLOBAL_MEM_CACHE_SIZE:
      return answer.give<uint64_t>(info.cache_bytes);
    case UR_DEVICE_INFO_MEMORY_CLOCK_RATE:
      return answer.give<uint32_t>(info.memory_clock_khz / 1000);
    case UR_DEVICE_INFO_MEMORY_BUS_WIDTH:
      return answer.give<uint32_t>(info.memory_bus_bits);
    case UR_DEVICE_INFO_MAX_MEMORY_BANDWIDTH:
      return answer.give<uint64_t>(uint64_t{2000} * info.memory_clock_khz * info.memory_bus_bits / 8);
    case UR_DEVICE_INFO_MAX_CONSTANT_BUFFER_SIZE:
      return answer.give<uint64_t>(info.constant_bytes);
    case UR_DEVICE_INFO_LOCAL_MEM_TYPE:
      return answer.give<ur_device_local_mem_type_t>(info.memory_is_host ? UR_DEVICE_LOCAL_MEM_TYPE_GLOBAL
                                                                         : UR_DEVICE_LOCAL_MEM_TYPE_LOCAL);
    case UR_DEVICE_INFO_LOCAL_MEM_SIZE:
      return answer.give<uint64_t>(info.shared_bytes_per_block);
    case UR_DEVICE_INFO_ERROR_CORRECTION_SUPPORT:
      return answer.give<ur_bool_t>(info.has_ecc);
    case UR_DEVICE_INFO_HOST_UNIFIED_MEMORY:
      return answer.give<ur_bool_t>(info.shares_host_memory());
    case UR_DEVICE_INFO_VIRTUAL_MEMORY_SUPPORT:
      return answer.give<ur_bool_t>(info.features.virtual_memory);
    case UR_DEVICE_INFO_USM_DEVICE_SUPPORT:
      return answer.give<ur_device_usm_access_capability_flags_t>(kFullAccess);
    case UR_DEVICE_INFO_USM_HOST_SUPPORT:
      return answer.give<ur_device_usm_access_capability_flags_t>(common_access(info, true));
    case UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT:
    case UR_DEVICE_INFO_USM_CROSS_SHARED_SUPPORT:
      return answer.give<ur_device_usm_access_capability_flags_t>(
          info.features.managed_memory ? common_access(info, info.features.concurrent_managed_access) : 0);
    case UR_DEVICE_INFO_USM_SYSTEM_SHARED_SUPPORT:
      return answer.give<ur_device_usm_access_capability_flags_t>(
          info.reaches_pageable_memory() ? common_access(info, true) : 0);
    case UR_DEVICE_INFO_IMAGE2D_MAX_WIDTH:
      return answer.give<size_t>(info.images.size_2d[0]);
    case UR_DEVICE_INFO_IMAGE2D_MAX_HEIGHT:
      return answer.give<size_t>(info.images.size_2d[1]);
    case UR_DEVICE_INFO_IMAGE3D_MAX_WIDTH:
      return answer.give<size_t>(info.images.size_3d[0]);
    case UR_DEVICE_INFO_IMAGE3D_MAX_HEIGHT:
      return answer.give<size_t>(info.images.size_3d[1]);
    case UR_DEVICE_INFO_IMAGE3D_MAX_DEPTH:
      return answer.give<size_t>(info.images.size_3d[2]);
    case UR_DEVICE_INFO_IMAGE_MAX_BUFFER_SIZE:
      return answer.give<size_t>(info.images.width_1d);
    case UR_DEVICE_INFO_IMAGE_MAX_ARRAY_SIZE:
      return answer.give<size_t>(std::min(info.images.layered_1d[1], info.images.layered_2d[2]));
    case UR_DEVICE_INFO_IMAGE_PITCH_ALIGN_EXP:
    case UR_DEVICE_INFO_MIPMAP_MAX_ANISOTROPY_EXP:
      return answer.give<uint32_t>(0);
    case UR_DEVICE_INFO_MAX_IMAGE_LINEAR_WIDTH_EXP:
    case UR_DEVICE_INFO_MAX_IMAGE_LINEAR_HEIGHT_EXP:
    case UR_DEVICE_INFO_MAX_IMAGE_LINEAR_PITCH_EXP:
      return answer.give<size_t>(0);
    default:
      return answer_features(query, answer);
  }
}

void answer_execution(const Device& device, ur_device_info_t query, const Answer& answer) {
  const DeviceInfo& info = device.core.info();
  switch (query) {
    case UR_DEVICE_INFO_MAX_COMPUTE_UNITS:
    case UR_DEVICE_INFO_NUM_COMPUTE_UNITS:
      return answer.give<uint32_t>(device.units);
    case UR_DEVICE_INFO_MAX_CLOCK_FREQUENCY:
      return answer.give<uint32_t>(info.clock_khz / 1000);
    case UR_DEVICE_INFO_MAX_WORK_ITEM_DIMENSIONS:
      return answer.give<uint32_t>(3);
    case UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES:
      return answer.give<Sizes>({info.max_block[0], info.max_block[1], info.max_block[2]});
    case UR_DEVICE_INFO_MAX_WORK_GROUPS_3D:
      return answer.give<Sizes>({info.max_grid[0], info.max_grid[1], info.max_grid[2]});
    case UR_DEVICE_INFO_MAX_WORK_GROUP_SIZE:
      return answer.give<size_t>(info.max_block_threads);
    case UR_DEVICE_INFO_MAX_NUM_SUB_GROUPS:
      return answer.give<uint32_t>(info.max_block_threads / info.warp_size);
    case UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL:
      return answer.give<uint32_t>(info.warp_size);
    case UR_DEVICE_INFO_MAX_REGISTERS_PER_WORK_GROUP:
      return answer.give<uint32_t>(info.registers_per_block);
    case UR_DEVICE_INFO_MAX_PARAMETER_SIZE:
      return answer.give<size_t>(kParameterBytes);
    case UR_DEVICE_INFO_MAX_CONSTANT_ARGS:
    case UR_DEVICE_INFO_MAX_READ_IMAGE_ARGS:
    case UR_DEVICE_INFO_MAX_WRITE_IMAGE_ARGS:
    case UR_DEVICE_INFO_MAX_READ_WRITE_IMAGE_ARGS:
    case UR_DEVICE_INFO_MAX_SAMPLERS:
      return answer.give<uint32_t>(kParameterBytes / sizeof(void*));
    case UR_DEVICE_INFO_PRINTF_BUFFER_SIZE:
      return answer.give<size_t>(device.core.limit(Limit::print_buffer_bytes));
    case UR_DEVICE_INFO_SINGLE_FP_CONFIG:
    case UR_DEVICE_INFO_DOUBLE_FP_CONFIG:
    case UR_DEVICE_INFO_HALF_FP_CONFIG:
      return answer.give<ur_device_fp_capability_flags_t>(kFloatingPoint);
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_CHAR:
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_SHORT:
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_INT:
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_LONG:
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_FLOAT:
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_HALF:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_CHAR:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_SHORT:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_INT:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_LONG:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_FLOAT:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_DOUBLE:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_HALF:
      return answer.give<uint32_t>(1);
    case UR_DEVICE_INFO_ATOMIC_MEMORY_ORDER_CAPABILITIES:
    case UR_DEVICE_INFO_ATOMIC_FENCE_ORDER_CAPABILITIES:
      return answer.give<ur_memory_order_capability_flags_t>(kEveryOrder);
    case UR_DEVICE_INFO_ATOMIC_MEMORY_SCOPE_CAPABILITIES:
    case UR_DEVICE_INFO_ATOMIC_FENCE_SCOPE_CAPABILITIES:
      return answer.give<ur_memory_scope_capability_flags_t>(kEveryScope);
    case UR_DEVICE_INFO_EXECUTION_CAPABILITIES:
      return answer.give<ur_device_exec_capability_flags_t>(UR_DEVICE_EXEC_CAPABILITY_FLAG_KERNEL);
    case UR_DEVICE_INFO_KERNEL_LAUNCH_CAPABILITIES:
      return answer.give<ur_kernel_launch_properties_flags_t>(launch_properties(info));
    case UR_DEVICE_INFO_QUEUE_PROPERTIES:
    case UR_DEVICE_INFO_QUEUE_ON_HOST_PROPERTIES:
      return answer.give<ur_queue_flags_t>(kQueueFlags);
    case UR_DEVICE_INFO_QUEUE_ON_DEVICE_PROPERTIES:
      return answer.give<ur_queue_flags_t>(0);
    case UR_DEVICE_INFO_MAX_COMPUTE_QUEUE_INDICES:
      return answer.give<uint32_t>(1);
    case UR_DEVICE_INFO_PROFILING_TIMER_RESOLUTION:
      return answer.give<size_t>(info.target == Target::cpu ? 1 : 1000);
    case UR_DEVICE_INFO_COMMAND_BUFFER_UPDATE_CAPABILITIES_EXP:
      return answer.give<ur_device_command_buffer_update_capability_flags_t>(kUpdates);
    case UR_DEVICE_INFO_2D_BLOCK_ARRAY_CAPABILITIES_EXP:
      return answer.give<ur_exp_device_2d_block_array_capability_flags_t>(0);
    default:
      return answer_memory(device, query, answer);
  }
}

void answer_identity(const Device& device, ur_device_info_t query, const Answer& answer) {
  const DeviceInfo& info = device.core.info();
  switch (query) {
    case UR_DEVICE_INFO_TYPE:
      return answer.give<ur_device_type_t>(UR_DEVICE_TYPE_GPU);
    case UR_DEVICE_INFO_VENDOR_ID:
      return answer.give<uint32_t>(info.pci_vendor);
    case UR_DEVICE_INFO_NAME:
      return answer.give_text(info.name);
    case UR_DEVICE_INFO_VENDOR:
      return answer.give_text(info.vendor);
    case UR_DEVICE_INFO_VERSION:
      return answer.give_text(format("{}.{}", info.version_major, info.version_minor));
    case UR_DEVICE_INFO_DRIVER_VERSION:
    case UR_DEVICE_INFO_BACKEND_RUNTIME_VERSION:
      return answer.give_text(HEDDLE_VERSION);
    case UR_DEVICE_INFO_PROFILE:
      return answer.give_text("FULL_PROFILE");
    case UR_DEVICE_INFO_EXTENSIONS:
      return answer.give_text("cl_khr_fp16 cl_khr_fp64");
    case UR_DEVICE_INFO_IL_VERSION:
    case UR_DEVICE_INFO_BUILT_IN_KERNELS:
      return answer.give_text("");
    case UR_DEVICE_INFO_UUID:
      return answer.give<decltype(info.uuid)>(info.uuid);
    case UR_DEVICE_INFO_PCI_ADDRESS:
      return answer.give_text(format("{:04x}:{:02x}:{:02x}.0", info.pci_domain, info.pci_bus, info.pci_device));
    case UR_DEVICE_INFO_PLATFORM:
      return answer.give<ur_platform_handle_t>(the_platform());
    case UR_DEVICE_INFO_REFERENCE_COUNT:
      return answer.give<uint32_t>(device.references());
    case UR_DEVICE_INFO_PARENT_DEVICE:
      return answer.give<ur_device_handle_t>(lend(device.parent));
    case UR_DEVICE_INFO_SUPPORTED_PARTITIONS:
      return answer.give_all(partitions(device));
    case UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES:
      return answer.give<uint32_t>(device.can_be_partitioned() ? device.units : 0);
    case UR_DEVICE_INFO_PARTITION_AFFINITY_DOMAIN:
      return answer.give<ur_device_affinity_domain_flags_t>(0);
    case UR_DEVICE_INFO_PARTITION_TYPE:
      return answer.give_all(device.partition);
    default:
      return answer_execution(device, query, answer);
  }
}

}  // namespace

extern "C" ur_result_t urDeviceGetInfo(ur_device_handle_t handle, ur_device_info_t query, size_t capacity, void* value,
                                       size_t* size) {
  return api([&] {
    const auto device = find<Device>(handle);
    answer_identity(*device, query, Answer(capacity, value, size));
  });
}

}  // namespace heddle::ur
