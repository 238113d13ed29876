// Device queries, device settings, contexts, and the requests that Heddle refuses.
#include <set>
#include <thread>

#include "answer.h"
#include "fixtures.h"

namespace conformance {
namespace {

int current_device() { return ANSWER(int, hipGetDevice(&answer)); }
hipCtx_t current_context() { return ANSWER(hipCtx_t, hipCtxGetCurrent(&answer)); }

/// A device's primary context, retained for a scope.
struct PrimaryContext {
  explicit PrimaryContext(int ordinal) : device(ordinal) {}
  PrimaryContext(const PrimaryContext&) = delete;
  ~PrimaryContext() { EXPECT_HIP(hipDevicePrimaryCtxRelease(device)); }
  operator hipCtx_t() const { return handle; }

  const int device;
  const hipCtx_t handle = ANSWER(hipCtx_t, hipDevicePrimaryCtxRetain(&answer, device));
};

TEST(DeviceQueries, VersionsAreThoseOfTheHeaders) {
  EXPECT_HIP(hipInit(0));
  EXPECT_INVALID_VALUE(hipInit(1));
  EXPECT_EQ(ANSWER(int, hipRuntimeGetVersion(&answer)), HIP_VERSION);
  EXPECT_EQ(ANSWER(int, hipDriverGetVersion(&answer)), HIP_VERSION);
  EXPECT_EQ(ANSWER(unsigned, hipCtxGetApiVersion(current_context(), &answer)), unsigned{HIP_VERSION});
  EXPECT_INVALID_VALUE(hipRuntimeGetVersion(nullptr));
  EXPECT_INVALID_VALUE(hipDriverGetVersion(nullptr));
}

TEST(DeviceQueries, AgreeWithTheProperties) {
  const hipChannelFormatDesc texel = hipCreateChannelDesc<float>();
  std::set<std::string> uuids;
  for (int ordinal = 0; ordinal < device_count(); ++ordinal) {
    const hipDeviceProp_t properties = ANSWER(hipDeviceProp_t, hipGetDeviceProperties(&answer, ordinal));
    const hipDevice_t device = ANSWER(hipDevice_t, hipDeviceGet(&answer, ordinal));
    int minor = -1;
    EXPECT_EQ(ANSWER(int, hipDeviceComputeCapability(&answer, &minor, device)), properties.major);
    EXPECT_EQ(minor, properties.minor);
    EXPECT_EQ(ANSWER(size_t, hipDeviceTotalMem(&answer, device)), properties.totalGlobalMem);
    EXPECT_EQ(ANSWER(size_t, hipDeviceGetTexture1DLinearMaxWidth(&answer, &texel, device)),
              static_cast<size_t>(properties.maxTexture1DLinear));

    const hipUUID uuid = ANSWER(hipUUID, hipDeviceGetUuid(&answer, device));
    EXPECT_EQ(std::memcmp(&uuid, &properties.uuid, sizeof uuid), 0);
    EXPECT_TRUE(uuids.emplace(uuid.bytes, sizeof uuid).second);

    // The call may choose another device, but not a less capable one.
    const int chosen = ANSWER(int, hipChooseDevice(&answer, &properties));
    EXPECT_GE(ANSWER(int, hipDeviceGetAttribute(&answer, hipDeviceAttributeMultiprocessorCount, chosen)),
              properties.multiProcessorCount);
  }

  int number = 0;
  size_t size = 0;
  hipUUID uuid{};
  EXPECT_HIP_ERROR(hipDeviceGet(&number, device_count()), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipDeviceComputeCapability(&number, &number, -1), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipDeviceTotalMem(&size, device_count()), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipDeviceGetUuid(&uuid, device_count()), hipErrorInvalidDevice);
  EXPECT_INVALID_VALUE(hipDeviceGetTexture1DLinearMaxWidth(&size, nullptr, 0));
  EXPECT_INVALID_VALUE(hipChooseDevice(&number, nullptr));
}

TEST(DeviceQueries, AListOfValidOnesServesAThreadThatHasNotChosen) {
  int last = device_count() - 1;
  int absent = device_count();
  std::thread([&] {
    EXPECT_HIP_ERROR(hipSetValidDevices(&absent, 1), hipErrorInvalidDevice);
    EXPECT_INVALID_VALUE(hipSetValidDevices(nullptr, 1));
    EXPECT_HIP(hipSetValidDevices(&last, 1));
    EXPECT_EQ(current_device(), last);
    EXPECT_HIP(hipSetDevice(0));
    EXPECT_HIP(hipSetValidDevices(&last, 1));
    EXPECT_EQ(current_device(), 0);
  }).join();
}

TEST(DeviceQueries, PeersSayWhetherTheyReachEachOther) {
  int value = 0;
  EXPECT_HIP_ERROR(hipDeviceGetP2PAttribute(&value, hipDevP2PAttrAccessSupported, 0, 0), hipErrorInvalidDevice);
  SKIP_WITH_ONE_DEVICE();
  EXPECT_EQ(ANSWER(int, hipDeviceGetP2PAttribute(&answer, hipDevP2PAttrAccessSupported, 0, 1)),
            ANSWER(int, hipDeviceCanAccessPeer(&answer, 0, 1)));
  EXPECT_INVALID_VALUE(hipDeviceGetP2PAttribute(nullptr, hipDevP2PAttrAccessSupported, 0, 1));
}

TEST(DevicePreferences, AreSharedWithTheContext) {
  ASSERT_HIP(hipDeviceSetCacheConfig(hipFuncCachePreferL1));
  EXPECT_EQ(ANSWER(hipFuncCache_t, hipCtxGetCacheConfig(&answer)), hipFuncCachePreferL1);
  ASSERT_HIP(hipCtxSetCacheConfig(hipFuncCachePreferNone));
  EXPECT_EQ(ANSWER(hipFuncCache_t, hipDeviceGetCacheConfig(&answer)), hipFuncCachePreferNone);
  EXPECT_INVALID_VALUE(hipDeviceGetCacheConfig(nullptr));

  // A device whose banks have a fixed size accepts the request, and keeps that size.
  ASSERT_HIP(hipDeviceSetSharedMemConfig(hipSharedMemBankSizeEightByte));
  EXPECT_EQ(ANSWER(hipSharedMemConfig, hipCtxGetSharedMemConfig(&answer)), hipSharedMemBankSizeFourByte);
  ASSERT_HIP(hipCtxSetSharedMemConfig(hipSharedMemBankSizeDefault));
  EXPECT_EQ(ANSWER(hipSharedMemConfig, hipDeviceGetSharedMemConfig(&answer)), hipSharedMemBankSizeFourByte);
  EXPECT_INVALID_VALUE(hipDeviceSetSharedMemConfig(static_cast<hipSharedMemConfig>(3)));
}

TEST(PrimaryContexts, AreActiveWhileRetainedAndKeepTheirFlags) {
  const int last = device_count() - 1;
  unsigned flags = 0;
  const auto is_active = [&] { return ANSWER(int, hipDevicePrimaryCtxGetState(last, &flags, &answer)); };
  ASSERT_HIP(hipDevicePrimaryCtxSetFlags(last, hipDeviceScheduleSpin));
  {
    const PrimaryContext context(last);
    EXPECT_EQ(PrimaryContext(last).handle, context.handle);
    EXPECT_EQ(is_active(), 1);
    EXPECT_EQ(flags, unsigned{hipDeviceScheduleSpin});
    EXPECT_EQ(current_device(), 0);

    ASSERT_HIP(hipCtxPushCurrent(context));
    EXPECT_EQ(current_device(), last);
    EXPECT_EQ(ANSWER(unsigned, hipCtxGetFlags(&answer)), unsigned{hipDeviceScheduleSpin});
    EXPECT_EQ(ANSWER(hipCtx_t, hipCtxPopCurrent(&answer)), context.handle);
  }
  EXPECT_HIP(hipDevicePrimaryCtxSetFlags(last, hipDeviceScheduleAuto));

  hipCtx_t context = nullptr;
  EXPECT_HIP_ERROR(hipDevicePrimaryCtxRetain(&context, last + 1), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipDevicePrimaryCtxRelease(last + 1), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipDevicePrimaryCtxReset(last + 1), hipErrorInvalidDevice);
}

// Libraries ask this to avoid starting a device that the program does not use.
TEST(PrimaryContextsDeathTest, BecomeActiveWhenTheRuntimeUsesTheirDevice) {
  const auto exit_after = [](void (*use)()) {
    const int last = device_count() - 1;
    const auto is_active = [](int device) {
      return ANSWER(int, hipDevicePrimaryCtxGetState(device, nullptr, &answer));
    };
    REQUIRE_HIP(hipCtxDestroy(ANSWER(hipCtx_t, hipCtxCreate(&answer, 0, last))));
    const bool was_active = is_active(last) != 0;
    use();
    std::exit(!was_active && is_active(0) == 1 && is_active(last) == (last == 0) ? 0 : 1);
  };
  EXPECT_EXIT(exit_after([] { Stream{}; }), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(exit_after([] { PinnedInt{}; }), testing::ExitedWithCode(0), "");
}

TEST(PrimaryContexts, AResetFreesOnlyThatDevicesMemory) {
  const auto memory = tabulate(device_count(), [](size_t device) {
    REQUIRE_HIP(hipSetDevice(static_cast<int>(device)));
    return ANSWER(void*, hipMalloc(&answer, 4));
  });
  ASSERT_HIP(hipDevicePrimaryCtxReset(0));
  EXPECT_EQ(current_device(), device_count() - 1);
  for (size_t device = 0; device < memory.size(); ++device)
    EXPECT_HIP_ERROR(hipFree(memory[device]), device == 0 ? hipErrorInvalidValue : hipSuccess);
}

TEST(CurrentContext, SettingItReplacesTheTopOfTheStack) {
  const PrimaryContext first(0);
  const PrimaryContext last(device_count() - 1);
  ASSERT_HIP(hipCtxPushCurrent(first));
  ASSERT_HIP(hipCtxSetCurrent(last));
  EXPECT_EQ(current_context(), last.handle);
  EXPECT_EQ(current_device(), last.device);
  int made_up = 0;
  EXPECT_HIP_ERROR(hipCtxSetCurrent(reinterpret_cast<hipCtx_t>(&made_up)), hipErrorInvalidContext);

  ASSERT_HIP(hipCtxSetCurrent(nullptr));  // Setting null pops the context.
  EXPECT_EQ(current_device(), 0);
  EXPECT_HIP_ERROR(hipCtxPopCurrent(nullptr), hipErrorInvalidContext);
}

TEST(CurrentContext, SynchronizingWaitsForEveryStream) {
  const Stream stream(hipStreamNonBlocking);
  std::atomic<bool> has_run = false;
  ASSERT_HIP(hipLaunchHostFunc(stream, set_after_a_pause, &has_run));
  EXPECT_HIP(hipCtxSynchronize());
  EXPECT_TRUE(has_run);
}

TEST(CurrentContext, ItsPeerAccessIsTheDevices) {
  EXPECT_HIP_ERROR(hipCtxEnablePeerAccess(nullptr, 0), hipErrorInvalidContext);
  EXPECT_HIP_ERROR(hipCtxDisablePeerAccess(nullptr), hipErrorInvalidContext);
  SKIP_WITH_ONE_DEVICE();
  SKIP_UNLESS(ANSWER(int, hipDeviceCanAccessPeer(&answer, 0, 1)) != 0, "these two devices are not peers");
  const PrimaryContext peer(1);
  ASSERT_HIP(hipCtxEnablePeerAccess(peer, 0));
  EXPECT_HIP_ERROR(hipDeviceEnablePeerAccess(1, 0), hipErrorPeerAccessAlreadyEnabled);
  EXPECT_HIP(hipCtxDisablePeerAccess(peer));
  EXPECT_HIP_ERROR(hipDeviceDisablePeerAccess(1), hipErrorPeerAccessNotEnabled);
}

TEST(EntryPoints, AreFoundForEitherDefaultStream) {
  const auto null_streams_id = [](unsigned long long flags) {
    auto status = hipDriverEntryPointSymbolNotFound;
    void* function = ANSWER(void*, hipGetDriverEntryPoint("hipStreamGetId", &answer, flags, &status));
    EXPECT_EQ(status, hipDriverEntryPointSuccess);
    return ANSWER(unsigned long long, reinterpret_cast<decltype(&hipStreamGetId)>(function)(nullptr, &answer));
  };
  EXPECT_EQ(null_streams_id(hipEnableLegacyStream),
            ANSWER(unsigned long long, hipStreamGetId(hipStreamLegacy, &answer)));
  EXPECT_EQ(null_streams_id(hipEnablePerThreadDefaultStream),
            ANSWER(unsigned long long, hipStreamGetId(hipStreamPerThread, &answer)));

  void* function = nullptr;
  auto status = hipDriverEntryPointSuccess;
  EXPECT_INVALID_VALUE(hipGetDriverEntryPoint("hipNoSuchCall", &function, hipEnableDefault, &status));
  EXPECT_EQ(status, hipDriverEntryPointSymbolNotFound);
}

TEST(Errors, TheDriversSpellingNamesThem) {
  EXPECT_STREQ(ANSWER(const char*, hipDrvGetErrorName(hipErrorNotReady, &answer)), "hipErrorNotReady");
}

TEST(Refusals, SayThatTheyAreNotSupportedAndWriteNothing) {
  EXPECT_HIP_ERROR(hipProfilerStart(), hipErrorNotSupported);
  EXPECT_HIP_ERROR(hipProfilerStop(), hipErrorNotSupported);
  EXPECT_HIP_ERROR(hipMemMapArrayAsync(nullptr, 1, nullptr), hipErrorNotSupported);

  uint32_t link = 9;
  EXPECT_INVALID_VALUE(hipExtGetLinkTypeAndHopCount(0, 0, &link, &link));
  EXPECT_HIP_ERROR(hipExtGetLinkTypeAndHopCount(0, 1, &link, &link),
                   device_count() > 1 ? hipErrorNotSupported : hipErrorInvalidDevice);
  EXPECT_EQ(link, 9U);
}

TEST(Refusals, NothingOfAGraphicsApiGetsAHandle) {
  hipExternalSemaphoreHandleDesc description{};
  description.type = hipExternalSemaphoreHandleTypeOpaqueFd;
  hipExternalSemaphore_t semaphore = nullptr;
  EXPECT_HIP_ERROR(hipImportExternalSemaphore(&semaphore, &description), hipErrorNotSupported);
  EXPECT_EQ(semaphore, nullptr);

  void* const made_up = &description;
  const hipExternalSemaphoreSignalParams signal{};
  const hipExternalSemaphoreWaitParams wait{};
  const Stream stream;
  EXPECT_INVALID_VALUE(hipSignalExternalSemaphoresAsync(&made_up, &signal, 1, stream));
  EXPECT_INVALID_VALUE(hipWaitExternalSemaphoresAsync(&made_up, &wait, 1, stream));
  EXPECT_INVALID_VALUE(hipDestroyExternalSemaphore(made_up));
  EXPECT_HIP(hipStreamQuery(stream));

  const hipExternalMemoryBufferDesc buffer{};
  const hipExternalMemoryMipmappedArrayDesc levels{};
  void* address = nullptr;
  hipMipmappedArray_t mipmap = nullptr;
  EXPECT_INVALID_VALUE(hipExternalMemoryGetMappedBuffer(&address, made_up, &buffer));
  EXPECT_INVALID_VALUE(hipExternalMemoryGetMappedMipmappedArray(&mipmap, made_up, &levels));
  EXPECT_TRUE(address == nullptr && mipmap == nullptr);
}

}  // namespace
}  // namespace conformance
