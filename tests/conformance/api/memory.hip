// Allocating each kind of memory, pointer queries, device variables, and memory pools.
#include "answer.h"
#include "fixtures.h"

namespace conformance {
namespace {

constexpr size_t kPage = 4096;

__constant__ int factors[4] = {1, 2, 3, 4};
__device__ int products[4];
__managed__ int managed_total = 100;

__global__ void multiply(int by) {
  products[threadIdx.x] = factors[threadIdx.x] * by;
  atomicAdd(&managed_total, 1);
}

hipPointerAttribute_t describe(const void* address) {
  hipPointerAttribute_t attributes{};
  REQUIRE_HIP(hipPointerGetAttributes(&attributes, address));
  return attributes;
}

int range_attribute(hipMemRangeAttribute attribute, const void* address, size_t bytes) {
  int value = 0;
  REQUIRE_HIP(hipMemRangeGetAttribute(&value, sizeof value, attribute, address, bytes));
  return value;
}

uint64_t pool_figure(hipMemPool_t pool, hipMemPoolAttr attribute) {
  uint64_t value = 0;
  REQUIRE_HIP(hipMemPoolGetAttribute(pool, attribute, &value));
  return value;
}

TEST(Allocation, NothingIsNullAndTooMuchIsHarmless) {
  int local = 0;
  int* memory = &local;
  ASSERT_HIP(hipMalloc(&memory, 0));
  EXPECT_EQ(memory, nullptr);
  EXPECT_HIP(hipFree(nullptr));
  EXPECT_HIP_ERROR(hipMalloc(&memory, SIZE_MAX), hipErrorOutOfMemory);
  EXPECT_HIP_ERROR(hipHostMalloc(&memory, SIZE_MAX - 100), hipErrorOutOfMemory);
  EXPECT_HIP_ERROR(hipMalloc(nullptr, 4), hipErrorInvalidValue);
  EXPECT_EQ(DeviceBuffer<int>(ramp(3)).read(), ramp(3));
}

TEST(Allocation, OnlyItsStartFreesItAndOnlyOnce) {
  int* memory = nullptr;
  int local = 0;
  ASSERT_HIP(hipMalloc(&memory, 64));
  EXPECT_HIP_ERROR(hipFree(memory + 1), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipFree(&local), hipErrorInvalidValue);
  EXPECT_HIP(hipFree(memory));
  EXPECT_HIP_ERROR(hipFree(memory), hipErrorInvalidValue);
}

TEST(Allocation, FreeingWaitsForEveryStream) {
  const Stream stream(hipStreamNonBlocking);
  std::atomic<bool> has_run = false;
  {
    const DeviceBuffer<int> memory(1);
    ASSERT_HIP(hipLaunchHostFunc(stream, set_after_a_pause, &has_run));
  }
  EXPECT_TRUE(has_run);
}

TEST(Allocation, PitchedMemoryHasRoomForEveryRowAndItsSizeCannotWrap) {
  hipPitchedPtr volume{};
  ASSERT_HIP(hipMalloc3D(&volume, make_hipExtent(100, 3, 2)));
  EXPECT_GE(volume.pitch, 100U);
  EXPECT_EQ(volume.pitch % device_properties().texturePitchAlignment, 0U);
  size_t bytes = 0;
  ASSERT_HIP(hipMemPtrGetInfo(volume.ptr, &bytes));
  EXPECT_EQ(bytes, volume.pitch * 6);
  EXPECT_HIP(hipFree(volume.ptr));
  EXPECT_HIP_ERROR(hipMallocPitch(&volume.ptr, &bytes, 1024, (size_t{1} << 54) + 1), hipErrorOutOfMemory);
}

TEST(HostMemory, KernelsReachPinnedMemory) {
  const PinnedInt pinned;
  int* mapped = nullptr;
  ASSERT_HIP(hipHostGetDevicePointer(&mapped, pinned, 0));
  append_digit<<<1, 1>>>(mapped, 6);
  finish_kernels();
  EXPECT_EQ(pinned.value(), 6);
  EXPECT_EQ(describe(mapped).type, hipMemoryTypeHost);
  EXPECT_HIP_ERROR(hipHostMalloc(&mapped, 4, hipHostMallocCoherent | hipHostMallocNonCoherent), hipErrorInvalidValue);
}

TEST(HostMemory, IsRegisteredOnce) {
  Ints memory(kPage, 1);
  const size_t bytes = memory.size() * sizeof(int);
  ASSERT_HIP(hipHostRegister(memory.data(), bytes, hipHostRegisterMapped));
  EXPECT_HIP_ERROR(hipHostRegister(&memory[1], 4, 0), hipErrorHostMemoryAlreadyRegistered);
  EXPECT_HIP_ERROR(hipHostFree(memory.data()), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipHostUnregister(&memory[1]), hipErrorHostMemoryNotRegistered);
  append_digit<<<1, 1>>>(&memory[5], 2);
  ASSERT_HIP(hipHostUnregister(memory.data()));
  EXPECT_EQ(memory[5], 12);
  EXPECT_HIP_ERROR(hipHostUnregister(memory.data()), hipErrorHostMemoryNotRegistered);
  EXPECT_HIP_ERROR(hipHostRegister(memory.data(), size_t{1} << 46, 0), hipErrorInvalidValue);
}

TEST(ManagedMemory, AdviceIsKeptPageByPage) {
  char* memory = nullptr;
  ASSERT_HIP(hipMallocManaged(&memory, 3 * kPage));
  EXPECT_EQ(describe(memory).type, hipMemoryTypeManaged);
  ASSERT_HIP(hipMemAdvise(memory + 1, kPage, hipMemAdviseSetReadMostly, 0));
  EXPECT_EQ(range_attribute(hipMemRangeAttributeReadMostly, memory, 2 * kPage), 1);
  EXPECT_EQ(range_attribute(hipMemRangeAttributeReadMostly, memory, 3 * kPage), 0);

  ASSERT_HIP(hipMemPrefetchAsync(memory, 3 * kPage, 0));
  ASSERT_HIP(hipMemPrefetchAsync(memory + 2 * kPage, kPage, hipCpuDeviceId));
  EXPECT_EQ(range_attribute(hipMemRangeAttributeLastPrefetchLocation, memory, kPage), 0);
  EXPECT_EQ(range_attribute(hipMemRangeAttributeLastPrefetchLocation, memory + 2 * kPage, 1), hipCpuDeviceId);
  EXPECT_EQ(range_attribute(hipMemRangeAttributeLastPrefetchLocation, memory, 3 * kPage), hipInvalidDeviceId);

  Ints accessors(2);
  ASSERT_HIP(hipMemAdvise(memory, kPage, hipMemAdviseSetAccessedBy, 0));
  ASSERT_HIP(hipMemRangeGetAttribute(accessors.data(), 8, hipMemRangeAttributeAccessedBy, memory, kPage));
  EXPECT_EQ(accessors, (Ints{0, hipInvalidDeviceId}));

  EXPECT_HIP_ERROR(hipMemPrefetchAsync(memory, 3 * kPage + 1, 0), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemPrefetchAsync(memory, kPage, device_count()), hipErrorInvalidDevice);
  EXPECT_HIP(hipFree(memory));
}

TEST(Pointers, KnowTheirAllocation) {
  const DeviceBuffer<int> memory(100);
  EXPECT_EQ(describe(memory + 99).type, hipMemoryTypeDevice);
  EXPECT_EQ(describe(memory + 99).devicePointer, memory + 99);
  EXPECT_EQ(describe(&memory).type, hipMemoryTypeUnregistered);

  void* base = nullptr;
  size_t bytes = 0;
  ASSERT_HIP(hipMemGetAddressRange(&base, &bytes, memory + 50));
  EXPECT_EQ(base, memory.data());
  EXPECT_EQ(bytes, memory.bytes());
  EXPECT_HIP_ERROR(hipMemGetAddressRange(&base, &bytes, &bytes), hipErrorNotFound);

  int device = -1;
  ASSERT_HIP(hipPointerGetAttribute(&device, HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL, memory));
  EXPECT_EQ(device, 0);
  Ints size_and_guard{0, -1};
  ASSERT_HIP(hipPointerGetAttribute(size_and_guard.data(), HIP_POINTER_ATTRIBUTE_RANGE_SIZE, memory));
  EXPECT_EQ(size_and_guard, (Ints{400, -1}));
  EXPECT_HIP_ERROR(hipPointerGetAttribute(&base, HIP_POINTER_ATTRIBUTE_HOST_POINTER, memory), hipErrorInvalidValue);
}

TEST(Variables, AreSharedWithKernels) {
  const int ten = 10;
  Ints result(4);
  const int total = managed_total;
  ASSERT_HIP(hipMemcpyToSymbol(HIP_SYMBOL(factors), &ten, sizeof ten, 2 * sizeof(int)));
  multiply<<<1, 4>>>(2);
  ASSERT_HIP(hipMemcpyFromSymbol(result.data(), HIP_SYMBOL(products), sizeof products));
  EXPECT_EQ(result, (Ints{2, 4, 20, 8}));
  EXPECT_EQ(managed_total, total + 4);
  ASSERT_HIP(hipMemcpyToSymbol(HIP_SYMBOL(managed_total), &ten, sizeof ten));
  EXPECT_EQ(managed_total, 10);
}

namespace first {
__device__ int total = 100;
}
namespace second {
__device__ double total[3] = {0.5, 1.5, 2.5};
}

struct Link {
  int step;
  int* target;
};
__device__ Link link_to_total = {1, &first::total};
__constant__ int weights[6] = {1, 2, 3, 4, 5, 6};

__global__ void accumulate() {
  // The constant index tempts a compiler to use the initial value.
  atomicAdd(link_to_total.target, weights[threadIdx.x] * link_to_total.step + weights[4]);
  if (threadIdx.x == 0) second::total[2] *= 2;
}

TEST(Variables, StartWithTheirInitialisersAndKeepChangesAcrossLaunches) {
  const auto total = [] { return ANSWER(int, hipMemcpyFromSymbol(&answer, HIP_SYMBOL(first::total), sizeof answer)); };
  EXPECT_EQ(total(), 100);
  accumulate<<<1, 6>>>();
  EXPECT_EQ(total(), 100 + 21 + 6 * 5);

  const int fresh[] = {40, 50};
  ASSERT_HIP(hipMemcpyToSymbol(HIP_SYMBOL(weights), fresh, sizeof fresh, 3 * sizeof(int)));
  EXPECT_INVALID_VALUE(hipMemcpyToSymbol(HIP_SYMBOL(weights), fresh, sizeof fresh, 5 * sizeof(int)));
  ASSERT_HIP(hipMemset(ANSWER(void*, hipGetSymbolAddress(&answer, HIP_SYMBOL(first::total))), 0, sizeof(int)));
  accumulate<<<1, 6>>>();
  EXPECT_EQ(total(), 102 + 6 * 50);

  EXPECT_EQ(ANSWER(size_t, hipGetSymbolSize(&answer, HIP_SYMBOL(second::total))), 3 * sizeof(double));
  EXPECT_EQ(ANSWER(double, hipMemcpyFromSymbol(&answer, HIP_SYMBOL(second::total), 8, 16)), 10);
}

TEST(Variables, HaveBoundsAndCannotBeFreed) {
  void* address = nullptr;
  size_t bytes = 0;
  int value = 0;
  ASSERT_HIP(hipGetSymbolAddress(&address, HIP_SYMBOL(products)));
  ASSERT_HIP(hipGetSymbolSize(&bytes, HIP_SYMBOL(products)));
  EXPECT_EQ(bytes, sizeof products);
  EXPECT_HIP_ERROR(hipFree(address), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipFree(&managed_total), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemcpyFromSymbol(&value, products, 4, 13), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemcpyFromSymbol(&value, products, 4, SIZE_MAX - 1), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemcpyFromSymbol(&value, products, 4, 0, hipMemcpyHostToDevice), hipErrorInvalidMemcpyDirection);
  EXPECT_HIP_ERROR(hipGetSymbolSize(&bytes, value), hipErrorInvalidSymbol);
}

TEST(Pools, AllocateAndFreeInStreamOrder) {
  const Stream stream;
  const PinnedInt result;
  int* memory = nullptr;
  ASSERT_HIP(hipMallocAsync(&memory, sizeof(int), stream));
  ASSERT_HIP(hipMemsetD32Async(memory, 42, 1, stream));
  ASSERT_HIP(hipMemcpyAsync(result, memory, sizeof(int), hipMemcpyDeviceToHost, stream));
  ASSERT_HIP(hipFreeAsync(memory, stream));
  EXPECT_HIP_ERROR(hipFreeAsync(memory, stream), hipErrorInvalidValue);
  ASSERT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(result.value(), 42);
}

TEST(Pools, KeepMemoryUpToTheirThresholdAndHeedTheirSize) {
  constexpr size_t kBytes = 1 << 20;
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  properties.maxSize = kBytes;
  Owned<hipMemPool_t, hipMemPoolDestroy> pool;
  ASSERT_HIP(hipMemPoolCreate(pool.out(), &properties));
  uint64_t everything = UINT64_MAX;
  ASSERT_HIP(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &everything));

  void* memory = nullptr;
  void* more = nullptr;
  ASSERT_HIP(hipMallocFromPoolAsync(&memory, kBytes, pool, nullptr));
  EXPECT_HIP_ERROR(hipMallocFromPoolAsync(&more, 1, pool, nullptr), hipErrorOutOfMemory);
  EXPECT_EQ(pool_figure(pool, hipMemPoolAttrUsedMemCurrent), kBytes);
  ASSERT_HIP(hipFreeAsync(memory, nullptr));
  ASSERT_HIP(hipDeviceSynchronize());
  EXPECT_EQ(pool_figure(pool, hipMemPoolAttrUsedMemCurrent), 0U);
  EXPECT_GE(pool_figure(pool, hipMemPoolAttrReservedMemCurrent), kBytes);
  ASSERT_HIP(hipMemPoolTrimTo(pool, 0));
  EXPECT_EQ(pool_figure(pool, hipMemPoolAttrReservedMemCurrent), 0U);
}

TEST(Pools, TheDefaultOneStaysAndTakesOverFromADestroyedOne) {
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemPool_t standard = nullptr;
  hipMemPool_t own = nullptr;
  hipMemPool_t current = nullptr;
  ASSERT_HIP(hipDeviceGetDefaultMemPool(&standard, 0));
  EXPECT_HIP_ERROR(hipMemPoolDestroy(standard), hipErrorInvalidValue);
  ASSERT_HIP(hipMemPoolCreate(&own, &properties));
  ASSERT_HIP(hipDeviceSetMemPool(0, own));
  ASSERT_HIP(hipDeviceGetMemPool(&current, 0));
  EXPECT_EQ(current, own);
  ASSERT_HIP(hipMemPoolDestroy(own));
  ASSERT_HIP(hipDeviceGetMemPool(&current, 0));
  EXPECT_EQ(current, standard);
}

}  // namespace
}  // namespace conformance
