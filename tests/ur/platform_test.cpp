// The loader, the adapter, the platform, devices, and what is refused.
#include <algorithm>
#include <chrono>
#include <thread>

#include "fixture.h"

// Intel's loader asks for these, in the order in which every handle leads to them. Each is named with its first
// function.
// clang-format off
#define DISPATCH_TABLES(X) \
  X(Adapter, urAdapterGet) \
  X(Platform, urPlatformGet) \
  X(Context, urContextCreate) \
  X(Event, urEventGetInfo) \
  X(Program, urProgramCreateWithIL) \
  X(ProgramExp, urProgramBuildExp) \
  X(Kernel, urKernelCreate) \
  X(Queue, urQueueGetInfo) \
  X(Sampler, urSamplerCreate) \
  X(Mem, urMemImageCreate) \
  X(PhysicalMem, urPhysicalMemCreate) \
  X(Enqueue, urEnqueueKernelLaunch) \
  X(EnqueueExp, urEnqueueUSMDeviceAllocExp) \
  X(USM, urUSMHostAlloc) \
  X(USMExp, urUSMPoolCreateExp) \
  X(BindlessImagesExp, urBindlessImagesUnsampledImageHandleDestroyExp) \
  X(CommandBufferExp, urCommandBufferCreateExp) \
  X(MemoryExportExp, urMemoryExportAllocExportableMemoryExp) \
  X(UsmP2PExp, urUsmP2PEnablePeerAccessExp) \
  X(VirtualMem, urVirtualMemGranularityGetInfo) \
  X(Device, urDeviceGet)
// clang-format on

using EntryPoint = void (*)();
#define DECLARE(name, first) extern "C" ur_result_t urGet##name##ProcAddrTable(ur_api_version_t, EntryPoint*);
DISPATCH_TABLES(DECLARE)

namespace {

using Platform = Ur;

TEST_F(Platform, EachDispatchTableIsAPartOfWhatHandlesLeadTo) {
  const EntryPoint* next = *reinterpret_cast<EntryPoint**>(device);
  const auto expect_next = [&](ur_result_t (*get)(ur_api_version_t, EntryPoint*), auto* first) {
    std::vector<EntryPoint> table(32);
    EXPECT_REFUSAL(INVALID_NULL_POINTER, get(UR_API_VERSION_CURRENT, nullptr));
    EXPECT_REFUSAL(UNSUPPORTED_VERSION, get(UR_API_VERSION_0_11, table.data()));
    EXPECT_EQ(table[0], nullptr);
    ok(get(UR_API_VERSION_CURRENT, table.data()));
    EXPECT_EQ(table[0], reinterpret_cast<EntryPoint>(first));
    std::erase(table, nullptr);
    EXPECT_TRUE(std::equal(table.begin(), table.end(), next));
    next += table.size();
  };
#define EXPECT_NEXT(name, first) expect_next(urGet##name##ProcAddrTable, first);
  DISPATCH_TABLES(EXPECT_NEXT)
}

TEST_F(Platform, TheLoaderTakesTheLayersThatItLists) {
  const auto config = made<ur_loader_config_handle_t>(urLoaderConfigCreate);
  const std::string layers = ask_text(urLoaderConfigGetInfo, config, UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS);
  EXPECT_NE(layers.find("UR_LAYER_FULL_VALIDATION"), std::string::npos);
  ok(urLoaderConfigEnableLayer(config, "UR_LAYER_FULL_VALIDATION"));
  EXPECT_REFUSAL(LAYER_NOT_PRESENT, urLoaderConfigEnableLayer(config, "UR_LAYER_TRACING"));
  EXPECT_REFUSAL(UNSUPPORTED_FEATURE, urLoaderConfigSetMockingEnabled(config, true));
  ok(urLoaderConfigSetMockingEnabled(config, false));

  // Only a tracing layer asks where a call came from.
  const auto locate = [](void* is_asked) {
    *static_cast<bool*>(is_asked) = true;
    return ur_code_location_t{};
  };
  bool is_asked = false;
  EXPECT_REFUSAL(INVALID_NULL_POINTER, urLoaderConfigSetCodeLocationCallback(config, nullptr, nullptr));
  ok(urLoaderConfigSetCodeLocationCallback(config, locate, &is_asked));
  EXPECT_REFUSAL(INVALID_ENUMERATION, urLoaderInit(UR_DEVICE_INIT_FLAGS_MASK, config));
  ok(urLoaderInit(0, config));
  EXPECT_REFUSAL(INVALID_NULL_HANDLE, urQueueFinish(nullptr));
  EXPECT_FALSE(is_asked);

  // One user's tearing down leaves another's objects alone.
  ok(urLoaderTearDown());
  EXPECT_EQ(read(queue, make_buffer({4, 2})), (std::vector{4, 2}));
  ok(urLoaderConfigRelease(config));
}

TEST_F(Platform, TheLoggerHearsOfFailuresAtItsLevel) {
  static std::vector<std::string> heard;  // The adapter keeps the callback.
  const auto log = [](ur_logger_level_t level, const char* message, void* list) {
    EXPECT_EQ(level, UR_LOGGER_LEVEL_ERROR);
    static_cast<std::vector<std::string>*>(list)->emplace_back(message);
  };
  heard.clear();
  EXPECT_REFUSAL(INVALID_NULL_POINTER, urAdapterSetLoggerCallback(adapter(), nullptr, nullptr, UR_LOGGER_LEVEL_WARN));
  ok(urAdapterSetLoggerCallback(adapter(), log, &heard, UR_LOGGER_LEVEL_WARN));
  ok(urQueueFinish(queue));
  EXPECT_REFUSAL(INVALID_NULL_HANDLE, urQueueFinish(nullptr));
  ok(urAdapterSetLoggerCallbackLevel(adapter(), UR_LOGGER_LEVEL_QUIET));
  EXPECT_REFUSAL(INVALID_NULL_HANDLE, urQueueFinish(nullptr));

  const char* cause = nullptr;
  made<int32_t>(urAdapterGetLastError, adapter(), &cause);
  EXPECT_EQ(heard, std::vector<std::string>{cause});
}

TEST_F(Platform, DescribesItself) {
  EXPECT_EQ(made<ur_api_version_t>(urPlatformGetApiVersion, platform()), UR_API_VERSION_0_12);
  EXPECT_EQ(ask_text(urPlatformGetInfo, platform(), UR_PLATFORM_INFO_NAME), "Heddle");
  EXPECT_EQ(ask<ur_adapter_handle_t>(urPlatformGetInfo, platform(), UR_PLATFORM_INFO_ADAPTER), adapter());
  EXPECT_EQ(ask<ur_backend_t>(urPlatformGetInfo, platform(), UR_PLATFORM_INFO_BACKEND), UR_BACKEND_UNKNOWN);
  EXPECT_EQ(ask<ur_backend_t>(urAdapterGetInfo, adapter(), UR_ADAPTER_INFO_BACKEND), UR_BACKEND_UNKNOWN);

  const char* option = made<const char*>(urPlatformGetBackendOption, platform(), "-O2");
  ASSERT_NE(option, nullptr);
  ok(urProgramBuild(context, load(read_container("kernels")), option));
  EXPECT_REFUSAL(INVALID_VALUE, urPlatformGetBackendOption(platform(), "-Ofastest", &option));
}

TEST_F(Platform, ADevicePrefersItsOwnBinaryToOneForAnyTarget) {
  const ur_device_binary_t binaries[] = {{UR_STRUCTURE_TYPE_DEVICE_BINARY, nullptr, UR_DEVICE_BINARY_TARGET_AMDGCN},
                                         {UR_STRUCTURE_TYPE_DEVICE_BINARY, nullptr, UR_DEVICE_BINARY_TARGET_UNKNOWN},
                                         {UR_STRUCTURE_TYPE_DEVICE_BINARY, nullptr, "heddle"}};
  EXPECT_EQ(made<uint32_t>(urDeviceSelectBinary, device, binaries, 3), 2U);
  EXPECT_EQ(made<uint32_t>(urDeviceSelectBinary, device, binaries, 2), 1U);
  uint32_t index = 0;
  EXPECT_REFUSAL(INVALID_BINARY, urDeviceSelectBinary(device, binaries, 1, &index));
  EXPECT_REFUSAL(INVALID_SIZE, urDeviceSelectBinary(device, binaries, 0, &index));
}

TEST_F(Platform, TimestampsAreOnTheDevicesClockAndInTheQueuesOrder) {
  // A GPU's commands are timed by a clock of its own, which is only close to the one that the host reads.
  constexpr uint64_t kSlackNs = 1'000'000'000;
  const auto record = [&] {
    const auto event =
        own(made<ur_event_handle_t>(urEnqueueTimestampRecordingExp, queue, true, 0, nullptr), urEventRelease);
    EXPECT_EQ(ask<ur_event_status_t>(urEventGetInfo, event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS),
              UR_EVENT_STATUS_COMPLETE);
    return ask<uint64_t>(urEventGetProfilingInfo, event, UR_PROFILING_INFO_COMMAND_END);
  };
  uint64_t before = 0;
  uint64_t after = 0;
  const auto host_before = made<uint64_t>(urDeviceGetGlobalTimestamps, device, &before);
  const uint64_t first = record();
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  const uint64_t second = record();
  const auto host_after = made<uint64_t>(urDeviceGetGlobalTimestamps, device, &after);

  EXPECT_GE(host_after, host_before + 10'000'000);
  EXPECT_GE(after, before + 5'000'000);
  EXPECT_GT(second, first);
  EXPECT_GE(first + kSlackNs, before);
  EXPECT_LE(second, after + kSlackNs);
  EXPECT_REFUSAL(INVALID_NULL_POINTER, urEnqueueTimestampRecordingExp(queue, true, NO_EVENTS));
}

/// Calls functions with the fixture's handles, and with every other pointer into memory that must stay as it is.
struct Refused : Ur {
  template <class... Parameters>
  void expect_refusal(const char* name, ur_result_t (*function)(Parameters...)) {
    const std::vector<uint64_t> before = memory_;
    EXPECT_REFUSAL(UNSUPPORTED_FEATURE, function(argument<Parameters>()...)) << name;
    EXPECT_EQ(memory_, before) << name;
    const char* cause = nullptr;
    made<int32_t>(urAdapterGetLastError, adapter(), &cause);
    EXPECT_TRUE(std::string_view(cause).ends_with(name)) << cause;
  }

  bool has(ur_device_info_t feature) { return ask<ur_bool_t>(urDeviceGetInfo, device, feature) != 0; }

 private:
  template <class T>
  T argument() {
    if constexpr (std::is_same_v<T, ur_context_handle_t>)
      return context;
    else if constexpr (std::is_same_v<T, ur_device_handle_t>)
      return device;
    else if constexpr (std::is_same_v<T, ur_queue_handle_t>)
      return queue;
    else if constexpr (std::is_pointer_v<T>)
      return reinterpret_cast<T>(memory_.data());
    else
      return T{};
  }

  std::vector<uint64_t> memory_ = std::vector<uint64_t>(32, 0x5a5a'5a5a'5a5a'5a5a);
};

#define EXPECT_UNSUPPORTED(function) expect_refusal(#function, function)

TEST_F(Refused, BindlessImagesAndWhatTheyImport) {
  EXPECT_FALSE(has(UR_DEVICE_INFO_BINDLESS_IMAGES_SUPPORT_EXP));
  EXPECT_FALSE(has(UR_DEVICE_INFO_EXTERNAL_MEMORY_IMPORT_SUPPORT_EXP));
  EXPECT_FALSE(has(UR_DEVICE_INFO_EXTERNAL_SEMAPHORE_IMPORT_SUPPORT_EXP));
  EXPECT_UNSUPPORTED(urBindlessImagesFreeMappedLinearMemoryExp);
  EXPECT_UNSUPPORTED(urBindlessImagesGetImageMemoryHandleTypeSupportExp);
  EXPECT_UNSUPPORTED(urBindlessImagesGetImageSampledHandleSupportExp);
  EXPECT_UNSUPPORTED(urBindlessImagesGetImageUnsampledHandleSupportExp);
  EXPECT_UNSUPPORTED(urBindlessImagesImageAllocateExp);
  EXPECT_UNSUPPORTED(urBindlessImagesImageCopyExp);
  EXPECT_UNSUPPORTED(urBindlessImagesImageFreeExp);
  EXPECT_UNSUPPORTED(urBindlessImagesImageGetInfoExp);
  EXPECT_UNSUPPORTED(urBindlessImagesImportExternalMemoryExp);
  EXPECT_UNSUPPORTED(urBindlessImagesImportExternalSemaphoreExp);
  EXPECT_UNSUPPORTED(urBindlessImagesMapExternalArrayExp);
  EXPECT_UNSUPPORTED(urBindlessImagesMapExternalLinearMemoryExp);
  EXPECT_UNSUPPORTED(urBindlessImagesMipmapFreeExp);
  EXPECT_UNSUPPORTED(urBindlessImagesMipmapGetLevelExp);
  EXPECT_UNSUPPORTED(urBindlessImagesReleaseExternalMemoryExp);
  EXPECT_UNSUPPORTED(urBindlessImagesReleaseExternalSemaphoreExp);
  EXPECT_UNSUPPORTED(urBindlessImagesSampledImageCreateExp);
  EXPECT_UNSUPPORTED(urBindlessImagesSampledImageHandleDestroyExp);
  EXPECT_UNSUPPORTED(urBindlessImagesSignalExternalSemaphoreExp);
  EXPECT_UNSUPPORTED(urBindlessImagesSupportsImportingHandleTypeExp);
  EXPECT_UNSUPPORTED(urBindlessImagesUnsampledImageCreateExp);
  EXPECT_UNSUPPORTED(urBindlessImagesUnsampledImageHandleDestroyExp);
  EXPECT_UNSUPPORTED(urBindlessImagesWaitExternalSemaphoreExp);
  EXPECT_UNSUPPORTED(urUSMPitchedAllocExp);
}

TEST_F(Refused, NativeCommandsAndEventsInCommandBuffers) {
  EXPECT_FALSE(has(UR_DEVICE_INFO_ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP));
  EXPECT_UNSUPPORTED(urEnqueueNativeCommandExp);
  EXPECT_UNSUPPORTED(urCommandBufferAppendNativeCommandExp);
  EXPECT_UNSUPPORTED(urCommandBufferGetNativeHandleExp);
  EXPECT_FALSE(has(UR_DEVICE_INFO_COMMAND_BUFFER_EVENT_SUPPORT_EXP));
  EXPECT_UNSUPPORTED(urCommandBufferUpdateSignalEventExp);
  EXPECT_UNSUPPORTED(urCommandBufferUpdateWaitEventsExp);
}

TEST_F(Refused, TheOtherExperimentalFunctions) {
  EXPECT_FALSE(has(UR_DEVICE_INFO_MEMORY_EXPORT_EXPORTABLE_DEVICE_MEM_EXP));
  EXPECT_UNSUPPORTED(urMemoryExportAllocExportableMemoryExp);
  EXPECT_UNSUPPORTED(urMemoryExportExportMemoryHandleExp);
  EXPECT_UNSUPPORTED(urMemoryExportFreeExportableMemoryExp);
  EXPECT_FALSE(has(UR_DEVICE_INFO_MULTI_DEVICE_COMPILE_SUPPORT_EXP));
  EXPECT_UNSUPPORTED(urProgramBuildExp);
  EXPECT_UNSUPPORTED(urProgramCompileExp);
  EXPECT_UNSUPPORTED(urProgramLinkExp);
  EXPECT_FALSE(has(UR_DEVICE_INFO_USM_CONTEXT_MEMCPY_SUPPORT_EXP));
  EXPECT_UNSUPPORTED(urUSMContextMemcpyExp);
  EXPECT_UNSUPPORTED(urUSMImportExp);
  EXPECT_UNSUPPORTED(urUSMReleaseExp);
}

TEST_F(Refused, HostPipesAndSpecializationConstants) {
  ur_program_handle_t program = built_program();
  ur_event_handle_t event = nullptr;
  int value = 7;
  EXPECT_FALSE(has(UR_DEVICE_INFO_HOST_PIPE_READ_WRITE_SUPPORT));
  for (const auto use_pipe : {urEnqueueReadHostPipe, urEnqueueWriteHostPipe})
    EXPECT_REFUSAL(UNSUPPORTED_FEATURE, use_pipe(queue, program, "table", true, &value, 4, 0, nullptr, &event));
  EXPECT_TRUE(value == 7 && event == nullptr);

  const ur_specialization_constant_info_t constant{0, sizeof value, &value};
  EXPECT_FALSE(has(UR_DEVICE_INFO_KERNEL_SET_SPECIALIZATION_CONSTANTS));
  EXPECT_REFUSAL(UNSUPPORTED_FEATURE, urProgramSetSpecializationConstants(program, 1, &constant));
  EXPECT_REFUSAL(UNSUPPORTED_FEATURE, urKernelSetSpecializationConstants(make_kernel("add", program), 1, &constant));
}

}  // namespace
