// What a GPU reports comes from its driver, and what it lacks is refused.
#include <cstdlib>

#include "kernels.h"

using namespace fake_cuda;

namespace {

int attribute(hipDeviceAttribute_t which, int device = 0) {
  int value = -1;
  REQUIRE_HIP(hipDeviceGetAttribute(&value, which, device));
  return value;
}

int peer_attribute(hipDeviceP2PAttr which) {
  int value = -1;
  REQUIRE_HIP(hipDeviceGetP2PAttribute(&value, which, 0, 1));
  return value;
}

void set_on_every_gpu(int which, int value) {
  for (Gpu& gpu : machine().gpus) gpu.attributes[which] = value;
}

// Each of HIP's attributes, with the driver's number for it.
constexpr std::pair<hipDeviceAttribute_t, int> kFlags[] = {
    {hipDeviceAttributeKernelExecTimeout, 17},
    {hipDeviceAttributeIntegrated, 18},
    {hipDeviceAttributeConcurrentKernels, 31},
    {hipDeviceAttributeEccEnabled, 32},
    {hipDeviceAttributeStreamPrioritiesSupported, 78},
    {hipDeviceAttributeGlobalL1CacheSupported, 79},
    {hipDeviceAttributeLocalL1CacheSupported, 80},
    {hipDeviceAttributeManagedMemory, 83},
    {hipDeviceAttributeIsMultiGpuBoard, 84},
    {hipDeviceAttributeHostNativeAtomicSupported, 86},
    {hipDeviceAttributePageableMemoryAccess, 88},
    {hipDeviceAttributeConcurrentManagedAccess, 89},
    {hipDeviceAttributeComputePreemptionSupported, 90},
    {hipDeviceAttributeCanUseHostPointerForRegisteredMem, 91},
    {hipDeviceAttributeCooperativeLaunch, 95},
    {hipDeviceAttributeHostRegisterSupported, 99},
    {hipDeviceAttributePageableMemoryAccessUsesHostPageTables, 100},
    {hipDeviceAttributeDirectManagedMemAccessFromHost, 101},
    {hipDeviceAttributeVirtualMemoryManagementSupported, 102},
};

constexpr std::pair<hipDeviceAttribute_t, int> kFigures[] = {
    {hipDeviceAttributeMaxThreadsPerBlock, 1},
    {hipDeviceAttributeMaxBlockDimZ, 4},
    {hipDeviceAttributeMaxGridDimY, 6},
    {hipDeviceAttributeMaxSharedMemoryPerBlock, 8},
    {hipDeviceAttributeTotalConstantMemory, 9},
    {hipDeviceAttributeMaxPitch, 11},
    {hipDeviceAttributeMaxRegistersPerBlock, 12},
    {hipDeviceAttributeClockRate, 13},
    {hipDeviceAttributeTextureAlignment, 14},
    {hipDeviceAttributeMultiprocessorCount, 16},
    {hipDeviceAttributeComputeMode, 20},
    {hipDeviceAttributeMaxTexture1DWidth, 21},
    {hipDeviceAttributeMaxTexture2DHeight, 23},
    {hipDeviceAttributeMaxTexture3DDepth, 26},
    {hipDeviceAttributeMaxTexture2DLayered, 27},
    {hipDeviceAttributeSurfaceAlignment, 30},
    {hipDeviceAttributePciDeviceId, 34},
    {hipDeviceAttributeMemoryClockRate, 36},
    {hipDeviceAttributeMemoryBusWidth, 37},
    {hipDeviceAttributeL2CacheSize, 38},
    {hipDeviceAttributeMaxThreadsPerMultiProcessor, 39},
    {hipDeviceAttributeAsyncEngineCount, 40},
    {hipDeviceAttributeMaxTexture1DLayered, 42},
    {hipDeviceAttributeMaxTexture2DGather, 45},
    {hipDeviceAttributePciDomainId, 50},
    {hipDeviceAttributeTexturePitchAlignment, 51},
    {hipDeviceAttributeMaxSurface1D, 55},
    {hipDeviceAttributeMaxSurface2D, 56},
    {hipDeviceAttributeMaxSurface3D, 58},
    {hipDeviceAttributeMaxSurface1DLayered, 61},
    {hipDeviceAttributeMaxSurface2DLayered, 63},
    {hipDeviceAttributeMaxTexture1DLinear, 69},
    {hipDeviceAttributeMaxTexture2DLinear, 70},
    {hipDeviceAttributeSharedMemPerMultiprocessor, 81},
    {hipDeviceAttributeMaxRegistersPerMultiprocessor, 82},
    {hipDeviceAttributeMultiGpuBoardGroupID, 85},
    {hipDeviceAttributeSingleToDoublePrecisionPerfRatio, 87},
    {hipDeviceAttributeSharedMemPerBlockOptin, 97},
    {hipDeviceAttributeMaxBlocksPerMultiProcessor, 106},
    {hipDeviceAttributeReservedSharedMemPerBlock, 111},
};

}  // namespace

PROCESS_TEST(Properties, EachFlagIsTheDrivers) {
  // The machine has one GPU for each flag, and only that flag is set on it.
  machine().gpus.assign(std::size(kFlags), Gpu());
  for (size_t gpu = 0; gpu < std::size(kFlags); ++gpu)
    for (const auto& [name, number] : kFlags) machine().gpus[gpu].attributes[number] = number == kFlags[gpu].second;
  for (size_t gpu = 0; gpu < std::size(kFlags); ++gpu)
    for (const auto& [name, number] : kFlags) EXPECT_EQ(attribute(name, gpu), number == kFlags[gpu].second) << number;
}

PROCESS_TEST(Properties, EachFigureIsTheDrivers) {
  for (const auto& [name, number] : kFigures) set_on_every_gpu(number, 7000 + number);
  for (const auto& [name, number] : kFigures) EXPECT_EQ(attribute(name), 7000 + number);
}

PROCESS_TEST(Properties, AGpuWithOtherWarpsIsLeftOut) {
  machine().gpus[0].attributes[kWarpSize] = 64;
  EXPECT_EQ(device_count(), 1);
  EXPECT_EQ(warp_size(), 32);
}

PROCESS_TEST(Properties, StreamsHaveAllOfTheDriversPriorities) {
  machine().gpus[0].greatest_priority = -3;
  int least = 1;
  int greatest = 1;
  ASSERT_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  EXPECT_EQ(least, 0);
  EXPECT_EQ(greatest, -3);
  for (const auto& [wanted, given] : {std::pair{-2, -2}, {-9, -3}, {4, 0}}) {
    Owned<hipStream_t, hipStreamDestroy> stream;
    ASSERT_HIP(hipStreamCreateWithPriority(stream.out(), hipStreamDefault, wanted));
    int priority = 1;
    ASSERT_HIP(hipStreamGetPriority(stream, &priority));
    EXPECT_EQ(priority, given);
    EXPECT_EQ(stream_priorities().back(), given);
  }
}

TEST(Properties, PeersAreAsTheDriverSays) {
  for (const bool has_atomics : {false, true}) {
    EXPECT_TRUE(passes_in_child([&] {
      machine().has_peer_atomics = has_atomics;
      machine().peer_rank = 2;
      EXPECT_EQ(peer_attribute(hipDevP2PAttrAccessSupported), 1);
      EXPECT_EQ(peer_attribute(hipDevP2PAttrHipArrayAccessSupported), 1);
      EXPECT_EQ(peer_attribute(hipDevP2PAttrNativeAtomicSupported), has_atomics);
      EXPECT_EQ(peer_attribute(hipDevP2PAttrPerformanceRank), 2);
    }));
  }
}

PROCESS_TEST(MissingFeatures, PeerAccess) {
  machine().has_peer_access = false;
  EXPECT_EQ(peer_attribute(hipDevP2PAttrAccessSupported), 0);
  EXPECT_EQ(peer_attribute(hipDevP2PAttrNativeAtomicSupported), 0);
  EXPECT_HIP_ERROR(hipDeviceEnablePeerAccess(1, 0), hipErrorInvalidDevice);
}

PROCESS_TEST(MissingFeatures, CooperativeLaunch) {
  machine().gpus[0].attributes[kCooperativeLaunch] = 0;
  const auto launch = [] {
    return hipLaunchCooperativeKernel(reinterpret_cast<void*>(linger<>), 2, 32, nullptr, 0, nullptr);
  };
  EXPECT_HIP_ERROR(launch(), hipErrorNotSupported);
  ASSERT_HIP(hipSetDevice(1));
  ASSERT_HIP(launch());
  ASSERT_HIP(hipDeviceSynchronize());
  EXPECT_TRUE(launches().back().is_cooperative);
}

PROCESS_TEST(MissingFeatures, WithoutTheDriversPoolsOnlyCooperativeLaunchesAreLost) {
  set_on_every_gpu(kMemoryPools, 0);
  EXPECT_EQ(attribute(hipDeviceAttributeCooperativeLaunch), 0);
  EXPECT_EQ(attribute(hipDeviceAttributeMemoryPoolsSupported), 1);
  void* memory = nullptr;
  EXPECT_HIP(hipMallocAsync(&memory, 64, nullptr));
  EXPECT_HIP(hipFreeAsync(memory, nullptr));
  EXPECT_HIP(hipDeviceSynchronize());
}

PROCESS_TEST(MissingFeatures, ManagedMemory) {
  set_on_every_gpu(kManagedMemory, 0);
  void* memory = nullptr;
  EXPECT_HIP_ERROR(hipMallocManaged(&memory, 64), hipErrorNotSupported);
}

PROCESS_TEST(MissingFeatures, ManagedMemoryWorksWithoutConcurrentAccess) {
  set_on_every_gpu(kConcurrentManagedAccess, 0);
  Owned<void*, hipFree> managed;
  ASSERT_HIP(hipMallocManaged(managed.out(), sizeof(int)));
  EXPECT_HIP(hipMemPrefetchAsync(managed, sizeof(int), 0, nullptr));
  const DeviceBuffer<int> source(Ints{7});
  const Graph graph;
  hipGraphNode_t node = nullptr;
  ASSERT_HIP(hipGraphAddMemcpyNode1D(&node, graph, nullptr, 0, managed, source, sizeof(int), hipMemcpyDefault));
  Executable(graph).run();
  EXPECT_EQ(*static_cast<int*>(*managed.out()), 7);
}

PROCESS_TEST(MissingFeatures, RegisteringHostMemory) {
  machine().gpus[0].attributes[kHostRegister] = 0;
  machine().gpus[1].attributes[kHostPointerForRegistered] = 0;
  Ints values(100);
  EXPECT_HIP_ERROR(hipHostRegister(values.data(), 400, hipHostRegisterDefault), hipErrorNotSupported);
  ASSERT_HIP(hipSetDevice(1));
  ASSERT_HIP(hipHostRegister(values.data(), 400, hipHostRegisterDefault));
  void* mapped = nullptr;
  EXPECT_HIP_ERROR(hipHostGetDevicePointer(&mapped, values.data(), 0), hipErrorNotSupported);
  EXPECT_HIP(hipHostUnregister(values.data()));
}

PROCESS_TEST(MissingFeatures, VirtualMemoryStillServesACpuDevice) {
  machine().gpus.pop_back();
  set_on_every_gpu(kVirtualMemory, 0);
  setenv("HEDDLE_DEVICES", "cuda,cpu", 1);
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemGenericAllocationHandle_t memory = nullptr;
  EXPECT_HIP_ERROR(hipMemCreate(&memory, 2 << 20, &properties, 0), hipErrorNotSupported);
  properties.location.id = 1;
  ASSERT_HIP(hipMemCreate(&memory, 2 << 20, &properties, 0));
  EXPECT_HIP(hipMemRelease(memory));
}

PROCESS_TEST(MissingFeatures, OnlyAGpuThatReachesPageableMemoryTakesHintsAboutIt) {
  machine().gpus[1].attributes[kPageableAccess] = 1;
  Ints values(100);
  for (const auto& [device, expected] : {std::pair{0, hipErrorInvalidValue}, {1, hipSuccess}}) {
    ASSERT_HIP(hipSetDevice(device));
    EXPECT_HIP_ERROR(hipMemPrefetchAsync(values.data(), 400, device, nullptr), expected);
    EXPECT_HIP_ERROR(hipMemAdvise(values.data(), 400, hipMemAdviseSetReadMostly, device), expected);
  }
}

PROCESS_TEST(MissingFeatures, AGpuThatNobodyMayUseGivesAnErrorAndTheOtherWorks) {
  machine().gpus[0].attributes[kComputeMode] = hipComputeModeProhibited;
  void* memory = nullptr;
  EXPECT_NE(hipMalloc(&memory, 4), hipSuccess);
  ASSERT_HIP(hipSetDevice(1));
  EXPECT_EQ(DeviceBuffer<int>(Ints{7}).read(), Ints{7});
}
