// The reference count, the native handle and the queries of each kind of object.
#include <array>

#include "fixture.h"

namespace {

using Ints = std::vector<int>;
using Sizes = std::array<size_t, 3>;

constexpr ur_image_format_t kFormat{UR_IMAGE_CHANNEL_ORDER_RG, UR_IMAGE_CHANNEL_TYPE_FLOAT};
constexpr ur_sampler_desc_t kSampling{UR_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, true, UR_SAMPLER_ADDRESSING_MODE_REPEAT,
                                      UR_SAMPLER_FILTER_MODE_LINEAR};

struct Handles : Ur {
  ur_sampler_handle_t make_sampler() {
    return own(made<ur_sampler_handle_t>(urSamplerCreate, context, &kSampling), urSamplerRelease);
  }

  size_t page() {
    return ask<size_t>(urVirtualMemGranularityGetInfo, context, device, 1, UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM);
  }
};

/// Takes a new object's only reference.
template <class Handle, class Query>
void expect_counting(Handle handle, ur_result_t (*retain)(Handle), ur_result_t (*release)(Handle),
                     ur_result_t (*get_info)(Handle, Query, size_t, void*, size_t*), Query count) {
  SCOPED_TRACE(__PRETTY_FUNCTION__);
  EXPECT_REFUSAL(INVALID_NULL_HANDLE, retain(nullptr));
  ok(retain(handle));
  EXPECT_EQ(ask<uint32_t>(get_info, handle, count), 2U);
  ok(release(handle));
  EXPECT_EQ(ask<uint32_t>(get_info, handle, count), 1U);
  ok(release(handle));
  EXPECT_NE(retain(handle), UR_RESULT_SUCCESS);
}

TEST_F(Handles, LastUntilEachRetainIsReleased) {
  ur_usm_pool_desc_t pool{UR_STRUCTURE_TYPE_USM_POOL_DESC};
  const ur_exp_command_buffer_desc_t commands{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  const std::string container = read_container("kernels");
  expect_counting(made<ur_loader_config_handle_t>(urLoaderConfigCreate), urLoaderConfigRetain, urLoaderConfigRelease,
                  urLoaderConfigGetInfo, UR_LOADER_CONFIG_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_context_handle_t>(urContextCreate, 1, &device, nullptr), urContextRetain, urContextRelease,
                  urContextGetInfo, UR_CONTEXT_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_queue_handle_t>(urQueueCreate, context, device, nullptr), urQueueRetain, urQueueRelease,
                  urQueueGetInfo, UR_QUEUE_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_event_handle_t>(urEnqueueEventsWait, queue, 0, nullptr), urEventRetain, urEventRelease,
                  urEventGetInfo, UR_EVENT_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_mem_handle_t>(urMemBufferCreate, context, 0, 4, nullptr), urMemRetain, urMemRelease,
                  urMemGetInfo, UR_MEM_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_sampler_handle_t>(urSamplerCreate, context, &kSampling), urSamplerRetain, urSamplerRelease,
                  urSamplerGetInfo, UR_SAMPLER_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_usm_pool_handle_t>(urUSMPoolCreate, context, &pool), urUSMPoolRetain, urUSMPoolRelease,
                  urUSMPoolGetInfo, UR_USM_POOL_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_physical_mem_handle_t>(urPhysicalMemCreate, context, device, page(), nullptr),
                  urPhysicalMemRetain, urPhysicalMemRelease, urPhysicalMemGetInfo,
                  UR_PHYSICAL_MEM_INFO_REFERENCE_COUNT);
  expect_counting(
      made<ur_program_handle_t>(urProgramCreateWithIL, context, container.data(), container.size(), nullptr),
      urProgramRetain, urProgramRelease, urProgramGetInfo, UR_PROGRAM_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_kernel_handle_t>(urKernelCreate, built_program(), "add"), urKernelRetain, urKernelRelease,
                  urKernelGetInfo, UR_KERNEL_INFO_REFERENCE_COUNT);
  expect_counting(made<ur_exp_command_buffer_handle_t>(urCommandBufferCreateExp, context, device, &commands),
                  urCommandBufferRetainExp, urCommandBufferReleaseExp, urCommandBufferGetInfoExp,
                  UR_EXP_COMMAND_BUFFER_INFO_REFERENCE_COUNT);
}

TEST_F(Handles, TheAdapterAndSubDevicesCountReferencesButOtherDevicesDoNot) {
  const auto adapters = [] { return ask<uint32_t>(urAdapterGetInfo, adapter(), UR_ADAPTER_INFO_REFERENCE_COUNT); };
  const uint32_t before = adapters();
  ok(urAdapterRetain(adapter()));
  EXPECT_EQ(adapters(), before + 1);
  ok(urAdapterRelease(adapter()));
  EXPECT_EQ(adapters(), before);

  ur_device_handle_t parent = all_devices().back();
  ok(urDeviceRetain(parent));
  EXPECT_EQ(ask<uint32_t>(urDeviceGetInfo, parent, UR_DEVICE_INFO_REFERENCE_COUNT), 1U);
  ok(urDeviceRelease(parent));
  if (ask<uint32_t>(urDeviceGetInfo, parent, UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES) == 0) return;
  const ur_device_partition_property_t share{UR_DEVICE_PARTITION_BY_COUNTS, {.count = 1}};
  const ur_device_partition_properties_t properties{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES, nullptr, &share, 1};
  ur_device_handle_t part = nullptr;
  ok(urDevicePartition(parent, &properties, 1, &part, nullptr));
  expect_counting(part, urDeviceRetain, urDeviceRelease, urDeviceGetInfo, UR_DEVICE_INFO_REFERENCE_COUNT);
}

/// The object that `create` makes of the native handle that `get` gives. `arguments` come between the two handles.
template <class Handle>
Handle through_native(Handle handle, auto get, auto create, auto... arguments) {
  const auto native = made<ur_native_handle_t>(get, handle);
  EXPECT_REFUSAL(INVALID_NULL_POINTER, create(native, arguments..., nullptr));
  return made<Handle>(create, native, arguments...);
}

TEST_F(Handles, ComeBackFromNativeOnesWithAReferenceOfTheirOwn) {
  EXPECT_EQ(through_native(platform(), urPlatformGetNativeHandle, urPlatformCreateWithNativeHandle, adapter(), nullptr),
            platform());
  EXPECT_EQ(through_native(device, urDeviceGetNativeHandle, urDeviceCreateWithNativeHandle, adapter(), nullptr),
            device);

  // The fixture releases both the object and its twin.
  const auto expect_twin = [&](auto release, auto handle, auto... rest) {
    EXPECT_EQ(own(through_native(handle, rest...), release), handle);
  };
  const auto queues_native = [](ur_queue_handle_t of, ur_native_handle_t* native) {
    return urQueueGetNativeHandle(of, nullptr, native);
  };
  const auto images_native = [&](ur_mem_handle_t of, ur_native_handle_t* native) {
    return urMemGetNativeHandle(of, device, native);
  };
  const ur_image_desc_t shape{UR_STRUCTURE_TYPE_IMAGE_DESC, nullptr, UR_MEM_TYPE_IMAGE2D, 2, 2};
  ur_program_handle_t program = built_program();
  expect_twin(urContextRelease, context, urContextGetNativeHandle, urContextCreateWithNativeHandle, adapter(),
              all_devices().size(), all_devices().data(), nullptr);
  expect_twin(urQueueRelease, queue, queues_native, urQueueCreateWithNativeHandle, context, device, nullptr);
  expect_twin(urEventRelease, own(made<ur_event_handle_t>(urEnqueueEventsWait, queue, 0, nullptr), urEventRelease),
              urEventGetNativeHandle, urEventCreateWithNativeHandle, context, nullptr);
  expect_twin(urSamplerRelease, make_sampler(), urSamplerGetNativeHandle, urSamplerCreateWithNativeHandle, context,
              nullptr);
  expect_twin(urMemRelease, make_image(shape.type, {2, 2, 1}, kFormat), images_native, urMemImageCreateWithNativeHandle,
              context, &kFormat, &shape, nullptr);
  expect_twin(urProgramRelease, program, urProgramGetNativeHandle, urProgramCreateWithNativeHandle, context, nullptr);
  expect_twin(urKernelRelease, make_kernel("add", program), urKernelGetNativeHandle, urKernelCreateWithNativeHandle,
              context, program, nullptr);
}

TEST_F(Handles, ABuffersNativeOneIsItsAddress) {
  const auto address = made<ur_native_handle_t>(urMemGetNativeHandle, make_buffer({1, 2}), device);
  Ints values(2);
  ok(urEnqueueUSMMemcpy(queue, true, values.data(), reinterpret_cast<void*>(address), 8, NO_EVENTS));
  EXPECT_EQ(values, (Ints{1, 2}));

  for (const bool is_owned : {false, true}) {
    void* memory = made<void*>(urUSMDeviceAlloc, context, device, nullptr, nullptr, 8);
    ok(urEnqueueUSMMemcpy(queue, true, memory, values.data(), 8, NO_EVENTS));
    const ur_mem_native_properties_t properties{UR_STRUCTURE_TYPE_MEM_NATIVE_PROPERTIES, nullptr, is_owned};
    const auto buffer = made<ur_mem_handle_t>(urMemBufferCreateWithNativeHandle,
                                              reinterpret_cast<ur_native_handle_t>(memory), context, &properties);
    EXPECT_EQ(read(queue, buffer), values);
    ok(urMemRelease(buffer));
    EXPECT_EQ(urUSMFree(context, memory), is_owned ? UR_RESULT_ERROR_INVALID_MEM_OBJECT : UR_RESULT_SUCCESS);
  }
}

TEST_F(Handles, ContextsAndQueuesDescribeThemselves) {
  std::vector<ur_device_handle_t> members(ask<uint32_t>(urContextGetInfo, context, UR_CONTEXT_INFO_NUM_DEVICES));
  ok(urContextGetInfo(context, UR_CONTEXT_INFO_DEVICES, members.size() * sizeof(void*), members.data(), nullptr));
  EXPECT_EQ(members, all_devices());

  constexpr ur_queue_flags_t kFlags = UR_QUEUE_FLAG_PROFILING_ENABLE | UR_QUEUE_FLAG_PRIORITY_HIGH;
  ur_queue_handle_t asked = make_queue(members.back(), kFlags);
  EXPECT_EQ(ask<ur_context_handle_t>(urQueueGetInfo, asked, UR_QUEUE_INFO_CONTEXT), context);
  EXPECT_EQ(ask<ur_device_handle_t>(urQueueGetInfo, asked, UR_QUEUE_INFO_DEVICE), members.back());
  EXPECT_EQ(ask<ur_queue_flags_t>(urQueueGetInfo, asked, UR_QUEUE_INFO_FLAGS), kFlags);
  EXPECT_TRUE(ask<ur_bool_t>(urQueueGetInfo, asked, UR_QUEUE_INFO_EMPTY));
  size_t size = 0;
  EXPECT_REFUSAL(INVALID_QUEUE, urQueueGetInfo(asked, UR_QUEUE_INFO_SIZE, 0, nullptr, &size));
}

TEST_F(Handles, ImagesSamplersAndPhysicalMemoryDescribeThemselves) {
  ur_mem_handle_t image = make_image(UR_MEM_TYPE_IMAGE3D, {5, 3, 2}, kFormat);
  const auto size = [&](ur_image_info_t query) { return ask<size_t>(urMemImageGetInfo, image, query); };
  EXPECT_EQ((Sizes{size(UR_IMAGE_INFO_WIDTH), size(UR_IMAGE_INFO_HEIGHT), size(UR_IMAGE_INFO_DEPTH)}),
            (Sizes{5, 3, 2}));
  EXPECT_EQ((Sizes{size(UR_IMAGE_INFO_ELEMENT_SIZE), size(UR_IMAGE_INFO_ROW_PITCH), size(UR_IMAGE_INFO_SLICE_PITCH)}),
            (Sizes{8, 40, 120}));
  EXPECT_EQ(ask<ur_image_format_t>(urMemImageGetInfo, image, UR_IMAGE_INFO_FORMAT).channelType, kFormat.channelType);
  size_t bytes = 0;
  EXPECT_REFUSAL(INVALID_MEM_OBJECT, urMemImageGetInfo(make_buffer({1}), UR_IMAGE_INFO_WIDTH, 0, nullptr, &bytes));

  ur_sampler_handle_t sampler = make_sampler();
  EXPECT_EQ(ask<ur_context_handle_t>(urSamplerGetInfo, sampler, UR_SAMPLER_INFO_CONTEXT), context);
  EXPECT_TRUE(ask<ur_bool_t>(urSamplerGetInfo, sampler, UR_SAMPLER_INFO_NORMALIZED_COORDS));
  EXPECT_EQ(ask<int>(urSamplerGetInfo, sampler, UR_SAMPLER_INFO_ADDRESSING_MODE), kSampling.addressingMode);
  EXPECT_EQ(ask<int>(urSamplerGetInfo, sampler, UR_SAMPLER_INFO_FILTER_MODE), kSampling.filterMode);

  const auto physical = made<ur_physical_mem_handle_t>(urPhysicalMemCreate, context, device, 2 * page(), nullptr);
  own(physical, urPhysicalMemRelease);
  EXPECT_EQ(ask<size_t>(urPhysicalMemGetInfo, physical, UR_PHYSICAL_MEM_INFO_SIZE), 2 * page());
  EXPECT_EQ(ask<ur_device_handle_t>(urPhysicalMemGetInfo, physical, UR_PHYSICAL_MEM_INFO_DEVICE), device);
}

TEST_F(Handles, AKernelDescribesItself) {
  ur_program_handle_t program = built_program();
  ur_kernel_handle_t kernel = make_kernel("mirror", program);
  EXPECT_EQ(ask_text(urKernelGetInfo, kernel, UR_KERNEL_INFO_FUNCTION_NAME), "mirror");
  EXPECT_EQ(ask<uint32_t>(urKernelGetInfo, kernel, UR_KERNEL_INFO_NUM_ARGS), 3U);
  EXPECT_EQ(ask<ur_program_handle_t>(urKernelGetInfo, kernel, UR_KERNEL_INFO_PROGRAM), program);

  // It has launch bounds of 64, and as many ints of local memory besides its arguments'.
  const auto group = [&](ur_kernel_group_info_t query) {
    return ask<size_t>(urKernelGetGroupInfo, kernel, device, query);
  };
  EXPECT_EQ(group(UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE), 64U);
  EXPECT_EQ(group(UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE), 256U);
  ok(urKernelSetArgLocal(kernel, 0, 1024, nullptr));
  EXPECT_EQ(group(UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE), 1280U);

  const auto lanes =
      ask<uint32_t>(urKernelGetSubGroupInfo, kernel, device, UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE);
  EXPECT_EQ(lanes, ask<uint32_t>(urDeviceGetInfo, device, UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL));
  EXPECT_EQ(ask<uint32_t>(urKernelGetSubGroupInfo, kernel, device, UR_KERNEL_SUB_GROUP_INFO_MAX_NUM_SUB_GROUPS) * lanes,
            64U);
}

TEST_F(Handles, TheSuggestedLocalSizeIsThatOfALaunchWhichGivesNone) {
  const Sizes offset{};
  const Sizes global{96, 35, 2};
  Sizes local{};
  ur_kernel_handle_t kernel = make_kernel("note_ids");
  ok(urKernelGetSuggestedLocalWorkSize(kernel, queue, 3, offset.data(), global.data(), local.data()));
  for (size_t axis = 0; axis < 3; ++axis) EXPECT_TRUE(local[axis] != 0 && global[axis] % local[axis] == 0) << axis;

  auto* ids = make_shared<size_t>(4 * global[0] * global[1] * global[2]);
  ok(urKernelSetArgPointer(kernel, 0, nullptr, ids));
  const ur_kernel_cache_config_t cache = UR_KERNEL_CACHE_CONFIG_LARGE_DATA;
  ok(urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_CACHE_CONFIG, sizeof cache, nullptr, &cache));
  ok(urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_USM_PTRS, sizeof ids, nullptr, &ids));
  EXPECT_REFUSAL(INVALID_NULL_POINTER, urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_USM_PTRS, 8, nullptr, nullptr));
  ok(urEnqueueKernelLaunch(queue, kernel, 3, offset.data(), global.data(), nullptr, 0, nullptr, NO_EVENTS));
  ok(urQueueFinish(queue));
  EXPECT_EQ(ids[3], local[0] * local[1] * local[2]);
}

TEST_F(Handles, AProgramsVariablesHaveAddressesAndItsFunctionsDoNot) {
  ur_program_handle_t program = built_program();
  size_t size = 0;
  void* address = made<void*>(urProgramGetGlobalVariablePointer, device, program, "table", &size);
  ASSERT_EQ(size, 16U);
  Ints values{9};
  ok(urEnqueueUSMMemcpy(queue, true, address, values.data(), 4, NO_EVENTS));
  values.resize(4);
  ok(urEnqueueDeviceGlobalVariableRead(queue, program, "table", true, size, 0, values.data(), NO_EVENTS));
  EXPECT_EQ(values, (Ints{9, 2, 3, 4}));

  address = nullptr;
  EXPECT_REFUSAL(INVALID_VALUE, urProgramGetGlobalVariablePointer(device, program, "absent", &size, &address));
  EXPECT_REFUSAL(FUNCTION_ADDRESS_NOT_AVAILABLE, urProgramGetFunctionPointer(device, program, "add", &address));
  EXPECT_REFUSAL(INVALID_KERNEL_NAME, urProgramGetFunctionPointer(device, program, "absent", &address));
  EXPECT_EQ(address, nullptr);
}

TEST_F(Handles, AProgramSaysHowFarItIsBuilt) {
  ur_program_handle_t program = load(read_container("kernels"));
  const auto type = [&] {
    return ask<ur_program_binary_type_t>(urProgramGetBuildInfo, program, device, UR_PROGRAM_BUILD_INFO_BINARY_TYPE);
  };
  ok(urProgramCompile(context, program, "-O1"));
  EXPECT_EQ(type(), UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  EXPECT_EQ(ask_text(urProgramGetBuildInfo, program, device, UR_PROGRAM_BUILD_INFO_OPTIONS), "-O1");
  ok(urProgramBuild(context, program, nullptr));
  EXPECT_EQ(type(), UR_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

TEST_F(Handles, EachKindOfUsmKnowsItsAllocationUntilItIsFreed) {
  const std::pair<void*, ur_usm_type_t> blocks[] = {
      {made<void*>(urUSMHostAlloc, context, nullptr, nullptr, 100), UR_USM_TYPE_HOST},
      {made<void*>(urUSMDeviceAlloc, context, device, nullptr, nullptr, 100), UR_USM_TYPE_DEVICE},
      {made<void*>(urUSMSharedAlloc, context, device, nullptr, nullptr, 100), UR_USM_TYPE_SHARED}};
  for (const auto& [start, type] : blocks) {
    const char* last = static_cast<char*>(start) + 99;
    EXPECT_EQ(ask<ur_usm_type_t>(urUSMGetMemAllocInfo, context, last, UR_USM_ALLOC_INFO_TYPE), type);
    EXPECT_EQ(ask<void*>(urUSMGetMemAllocInfo, context, last, UR_USM_ALLOC_INFO_BASE_PTR), start);
    EXPECT_EQ(ask<size_t>(urUSMGetMemAllocInfo, context, last, UR_USM_ALLOC_INFO_SIZE), 100U);
    ok(urUSMFree(context, start));
    EXPECT_EQ(ask<ur_usm_type_t>(urUSMGetMemAllocInfo, context, last, UR_USM_ALLOC_INFO_TYPE), UR_USM_TYPE_UNKNOWN);
  }
}

TEST_F(Handles, AChosenPoolServesTheDeviceUntilItIsDestroyed) {
  constexpr size_t kBytes = 1 << 20;
  const auto current = [&] { return made<ur_usm_pool_handle_t>(urUSMPoolGetDevicePoolExp, context, device); };
  const auto initial = made<ur_usm_pool_handle_t>(urUSMPoolGetDefaultDevicePoolExp, context, device);
  ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC};
  const auto pool = made<ur_usm_pool_handle_t>(urUSMPoolCreateExp, context, device, &desc);
  EXPECT_EQ(current(), initial);
  ok(urUSMPoolSetDevicePoolExp(context, device, pool));
  EXPECT_EQ(current(), pool);

  const auto figure = [&](ur_usm_pool_info_t query) {
    size_t bytes = 1;
    ok(urUSMPoolGetInfoExp(pool, query, &bytes, nullptr));
    return bytes;
  };
  const auto set = [&](ur_usm_pool_info_t query, size_t bytes) {
    return urUSMPoolSetInfoExp(pool, query, &bytes, sizeof bytes);
  };
  ok(set(UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP, SIZE_MAX));
  EXPECT_EQ(figure(UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP), SIZE_MAX);
  void* block = nullptr;
  ok(urEnqueueUSMDeviceAllocExp(queue, nullptr, kBytes, nullptr, 0, nullptr, &block, nullptr));
  ok(urEnqueueUSMFreeExp(queue, pool, block, NO_EVENTS));
  ok(urQueueFinish(queue));
  EXPECT_GE(figure(UR_USM_POOL_INFO_RESERVED_CURRENT_EXP), kBytes);
  EXPECT_EQ(figure(UR_USM_POOL_INFO_USED_HIGH_EXP), kBytes);
  ok(set(UR_USM_POOL_INFO_USED_HIGH_EXP, 0));
  EXPECT_EQ(figure(UR_USM_POOL_INFO_USED_HIGH_EXP), 0U);
  EXPECT_REFUSAL(UNSUPPORTED_ENUMERATION, set(UR_USM_POOL_INFO_USED_CURRENT_EXP, 0));

  EXPECT_NE(urUSMPoolDestroyExp(context, device, initial), UR_RESULT_SUCCESS);
  ok(urUSMPoolDestroyExp(context, device, pool));
  EXPECT_EQ(current(), initial);
}

}  // namespace
