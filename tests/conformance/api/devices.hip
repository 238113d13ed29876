// Errors, devices and their properties, peers, and kernels' faults.
#undef NDEBUG
#include <cassert>
#include <thread>

#include "fixtures.h"

namespace conformance {
namespace {

__device__ int per_device_value = 7;

__global__ void store(int* address, int value) { *address = value; }

__global__ void insist(int value) { assert(value != 0); }

int attribute(hipDeviceAttribute_t which) {
  int value = -1;
  REQUIRE_HIP(hipDeviceGetAttribute(&value, which, 0));
  return value;
}

int read_symbol() {
  int value = 0;
  REQUIRE_HIP(hipMemcpyFromSymbol(&value, HIP_SYMBOL(per_device_value), sizeof value));
  return value;
}

TEST(Errors, TheLastErrorOutlastsSuccessAndBelongsToOneThread) {
  EXPECT_HIP_ERROR(hipSetDevice(-1), hipErrorInvalidDevice);
  EXPECT_HIP(hipDeviceSynchronize());
  EXPECT_HIP(hipExtGetLastError());
  std::thread([] { EXPECT_HIP(hipGetLastError()); }).join();
  EXPECT_HIP_ERROR(hipPeekAtLastError(), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidDevice);
  EXPECT_HIP(hipGetLastError());
}

TEST(Errors, ALaterErrorReplacesTheLastErrorButNotReadyDoesNot) {
  const Stream stream;
  const Event event;
  void* memory = nullptr;
  EXPECT_HIP_ERROR(hipSetDevice(-1), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipMalloc(&memory, size_t{1} << 50), hipErrorOutOfMemory);
  const Gate gate(stream);
  ASSERT_HIP(hipEventRecord(event, stream));
  EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorOutOfMemory);
}

TEST(Errors, GraphicsMemoryIsRefused) {
  hipExternalMemory_t memory = nullptr;
  const hipExternalMemoryHandleDesc description{};
  EXPECT_HIP_ERROR(hipImportExternalMemory(&memory, &description), hipErrorNotSupported);
  EXPECT_HIP_ERROR(hipDestroyExternalMemory(memory), hipErrorInvalidValue);
}

TEST(Devices, HaveAnArchitectureOfAmdsForm) {
  hipDeviceProp_t properties{};
  ASSERT_HIP(hipGetDeviceProperties(&properties, 0));
  EXPECT_TRUE(std::string(properties.gcnArchName).starts_with(properties.warpSize == 32 ? "gfx1030:" : "gfx90a:"));
}

TEST(Errors, HaveNamesAndTexts) {
  EXPECT_STREQ(hipGetErrorName(hipErrorMemoryAllocation), "hipErrorOutOfMemory");
  EXPECT_STREQ(hipGetErrorString(hipErrorInvalidValue), "invalid argument");
  const auto unassigned = static_cast<hipError_t>(1000);
  EXPECT_STREQ(hipGetErrorName(unassigned), "hipErrorUnknown");
  const char* text = nullptr;
  EXPECT_HIP(hipDrvGetErrorString(hipSuccess, &text));
  EXPECT_STREQ(text, "no error");
  EXPECT_HIP_ERROR(hipDrvGetErrorName(unassigned, &text), hipErrorInvalidValue);
}

/// Ends the process with 0 if every kind of call, in any thread, now gives `code`.
void exit_if_lasting(hipError_t code) {
  void* memory = nullptr;
  bool lasts = hipDeviceSynchronize() == code && hipGetLastError() == code && hipGetLastError() == code;
  std::thread([&] { lasts = lasts && hipMalloc(&memory, 4) == code && hipDeviceReset() == code; }).join();
  std::exit(lasts ? 0 : 1);
}

TEST(FaultsDeathTest, ABadAccessLasts) {
  const auto fault = [] {
    store<<<1, 1>>>(nullptr, 1);
    exit_if_lasting(hipErrorIllegalAddress);
  };
  EXPECT_EXIT(fault(), testing::ExitedWithCode(0), "heddle: ");
}

TEST(FaultsDeathTest, AFailedAssertLasts) {
  const auto fault = [] {
    insist<<<1, 1>>>(0);
    exit_if_lasting(hipErrorLaunchFailure);
  };
  EXPECT_EXIT(fault(), testing::ExitedWithCode(0), "value != 0");
}

TEST(Devices, AttributesAgreeWithProperties) {
  const hipDeviceProp_t properties = device_properties();
  EXPECT_STRNE(properties.name, "");
  EXPECT_EQ(properties.maxThreadsPerBlock, 1024);
  EXPECT_EQ(properties.maxGridSize[1], 65535);
  EXPECT_EQ(attribute(hipDeviceAttributeWarpSize), properties.warpSize);
  EXPECT_EQ(attribute(hipDeviceAttributeMultiprocessorCount), properties.multiProcessorCount);
  EXPECT_EQ(attribute(hipDeviceAttributeMaxGridDimX), INT_MAX);
  EXPECT_EQ(attribute(hipDeviceAttributeMaxTexture3DDepth), properties.maxTexture3D[2]);
  EXPECT_EQ(static_cast<size_t>(attribute(hipDeviceAttributeMaxSharedMemoryPerBlock)), properties.sharedMemPerBlock);
  EXPECT_EQ(attribute(hipDeviceAttributeImageSupport), 1);
  int value = 0;
  EXPECT_HIP_ERROR(hipDeviceGetAttribute(&value, hipDeviceAttributeAmdSpecificEnd, 0), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipDeviceGetAttribute(&value, hipDeviceAttributeWarpSize, device_count()), hipErrorInvalidDevice);
}

TEST(Devices, ANameIsCutToFit) {
  char name[4];
  ASSERT_HIP(hipDeviceGetName(name, sizeof name, 0));
  EXPECT_EQ(name, std::string(device_properties().name, 3));
  EXPECT_HIP_ERROR(hipDeviceGetName(name, 0, 0), hipErrorInvalidValue);
}

TEST(Devices, EachIsFoundByItsBusId) {
  for (int device = 0; device < device_count(); ++device) {
    char bus_id[20];
    int found = -1;
    ASSERT_HIP(hipDeviceGetPCIBusId(bus_id, sizeof bus_id, device));
    ASSERT_HIP(hipDeviceGetByPCIBusId(&found, bus_id));
    EXPECT_EQ(found, device);
  }
}

TEST(Devices, KeepLimitsAndFlags) {
  size_t before = 0;
  size_t after = 0;
  ASSERT_HIP(hipDeviceGetLimit(&before, hipLimitStackSize));
  ASSERT_HIP(hipDeviceSetLimit(hipLimitStackSize, before + 1024));
  ASSERT_HIP(hipDeviceGetLimit(&after, hipLimitStackSize));
  EXPECT_GE(after, before + 1024);
  EXPECT_HIP(hipDeviceSetLimit(hipLimitStackSize, before));
  EXPECT_HIP_ERROR(hipDeviceSetLimit(hipLimitRange, 1), hipErrorUnsupportedLimit);

  unsigned flags = 0;
  ASSERT_HIP(hipSetDeviceFlags(hipDeviceScheduleYield | hipDeviceMapHost));
  EXPECT_HIP_ERROR(hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield), hipErrorInvalidValue);
  ASSERT_HIP(hipGetDeviceFlags(&flags));
  EXPECT_EQ(flags, unsigned{hipDeviceScheduleYield});
}

TEST(Devices, AResetDropsMemoryAndHandlesAndRestoresVariables) {
  int* memory = nullptr;
  hipStream_t stream = nullptr;
  const int changed = 8;
  ASSERT_HIP(hipMalloc(&memory, sizeof(int)));
  ASSERT_HIP(hipStreamCreate(&stream));
  ASSERT_HIP(hipMemcpyToSymbol(HIP_SYMBOL(per_device_value), &changed, sizeof changed));
  ASSERT_HIP(hipDeviceReset());
  EXPECT_HIP_ERROR(hipFree(memory), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipStreamQuery(stream), hipErrorContextIsDestroyed);
  EXPECT_EQ(read_symbol(), 7);

  const DeviceBuffer<int> fresh(1);
  store<<<1, 1>>>(fresh, 3);
  EXPECT_EQ(fresh.read(), Ints{3});
}

TEST(SeveralDevices, TheCurrentOneBelongsToOneThread) {
  SKIP_WITH_ONE_DEVICE();
  ASSERT_HIP(hipSetDevice(1));
  int device = -1;
  std::thread([&] { EXPECT_HIP(hipGetDevice(&device)); }).join();
  EXPECT_EQ(device, 0);
  ASSERT_HIP(hipGetDevice(&device));
  EXPECT_EQ(device, 1);
}

TEST(SeveralDevices, EachHasItsOwnVariables) {
  SKIP_WITH_ONE_DEVICE();
  const int changed = 9;
  ASSERT_HIP(hipSetDevice(1));
  ASSERT_HIP(hipMemcpyToSymbol(HIP_SYMBOL(per_device_value), &changed, sizeof changed));
  EXPECT_EQ(read_symbol(), 9);
  ASSERT_HIP(hipSetDevice(0));
  EXPECT_EQ(read_symbol(), 7);
}

TEST(SeveralDevices, PeerAccessIsSwitchedOnAndOffOnce) {
  SKIP_WITH_ONE_DEVICE();
  int can_access = 0;
  ASSERT_HIP(hipDeviceCanAccessPeer(&can_access, 0, 1));
  SKIP_UNLESS(can_access != 0, "these two devices are not peers");
  EXPECT_HIP_ERROR(hipDeviceDisablePeerAccess(1), hipErrorPeerAccessNotEnabled);
  EXPECT_HIP_ERROR(hipDeviceEnablePeerAccess(0, 0), hipErrorInvalidDevice);
  ASSERT_HIP(hipDeviceEnablePeerAccess(1, 0));
  EXPECT_HIP_ERROR(hipDeviceEnablePeerAccess(1, 0), hipErrorPeerAccessAlreadyEnabled);
  EXPECT_HIP(hipDeviceDisablePeerAccess(1));
}

TEST(SeveralDevices, APeerCopyIsInOrderWithBothNullStreams) {
  SKIP_WITH_ONE_DEVICE();
  const DeviceBuffer<int> near(1);
  ASSERT_HIP(hipSetDevice(1));
  const DeviceBuffer<int> far(1);
  Gate gate(nullptr);
  ASSERT_HIP(hipMemsetD32Async(far, 5, 1));
  ASSERT_HIP(hipSetDevice(0));
  ASSERT_HIP(hipMemcpyPeer(near, 0, far, 1, sizeof(int)));
  EXPECT_HIP_ERROR(hipStreamQuery(nullptr), hipErrorNotReady);
  gate.open();
  EXPECT_EQ(near.read(), Ints{5});
  EXPECT_HIP_ERROR(hipMemcpyPeer(near, 0, far, device_count(), sizeof(int)), hipErrorInvalidDevice);
}

TEST(SeveralDevices, WorkRunsOnItsStreamsDevice) {
  SKIP_WITH_ONE_DEVICE();
  const Stream stream;
  const DeviceBuffer<int> result(1);
  ASSERT_HIP(hipSetDevice(1));
  const Event foreign;
  store<<<1, 1, 0, stream>>>(result, 4);
  EXPECT_EQ(result.read(), Ints{4});
  EXPECT_EQ(hipGetStreamDeviceId(stream), 0);
  EXPECT_HIP_ERROR(hipEventRecord(foreign, stream), hipErrorInvalidHandle);
}

}  // namespace
}  // namespace conformance
