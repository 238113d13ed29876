// The allocation calls that memory.hip leaves out, the attributes of pointers and ranges, and access to pools.
#include <fcntl.h>

#include "answer.h"
#include "fixtures.h"
#include "guest.h"

namespace conformance {
namespace {

constexpr size_t kPage = 4096;
constexpr auto kDescriptor = hipMemHandleTypePosixFileDescriptor;

hipPointerAttribute_t describe(const void* address) {
  return ANSWER(hipPointerAttribute_t, hipPointerGetAttributes(&answer, address));
}

int* ints(void* address) { return static_cast<int*>(address); }

int first_int(const void* address) { return ANSWER(int, hipMemcpy(&answer, address, sizeof answer, hipMemcpyDefault)); }

TEST(MemoryKinds, EverySpellingOfPinnedMemoryKeepsItsFlags) {
  constexpr unsigned kFlags = hipHostMallocPortable | hipHostMallocMapped;
  const std::pair<void*, unsigned> allocations[] = {
      {ANSWER(void*, hipHostAlloc(&answer, 8, kFlags)), kFlags},
      {ANSWER(void*, hipExtHostAlloc(&answer, 8, hipExtHostAllocCoherent)), hipExtHostAllocCoherent},
      {ANSWER(void*, hipMallocHost(&answer, 8)), hipHostMallocDefault},
      {ANSWER(void*, hipMemAllocHost(&answer, 8)), hipHostMallocDefault},
  };
  for (const auto& [memory, flags] : allocations) {
    EXPECT_EQ(describe(memory).type, hipMemoryTypeHost);
    EXPECT_EQ(ANSWER(unsigned, hipHostGetFlags(&answer, memory)), flags);
    *static_cast<int*>(memory) = 0;
    ASSERT_HIP(hipMemsetD32(memory, 6, 2));
    EXPECT_EQ(*static_cast<int*>(memory), 6);
    EXPECT_HIP(hipFreeHost(memory));
    EXPECT_EQ(describe(memory).type, hipMemoryTypeUnregistered);
  }

  unsigned flags = 0;
  void* refused = nullptr;
  EXPECT_INVALID_VALUE(hipHostGetFlags(&flags, DeviceBuffer<int>(1)));
  EXPECT_INVALID_VALUE(hipHostAlloc(&refused, 8, 1 << 8));
  EXPECT_INVALID_VALUE(hipMemAllocHost(nullptr, 8));
  EXPECT_INVALID_VALUE(hipFreeHost(&flags));
}

TEST(MemoryKinds, DeviceMemoryTakesFlagsAndAPitch) {
  for (const unsigned flags : {hipDeviceMallocDefault, hipDeviceMallocFinegrained, hipDeviceMallocUncached}) {
    Owned<void*, hipFree> memory;
    ASSERT_HIP(hipExtMallocWithFlags(memory.out(), 64, flags));
    EXPECT_EQ(describe(memory).type, hipMemoryTypeDevice);
    EXPECT_EQ(describe(memory).allocationFlags, flags);
    ASSERT_HIP(hipMemsetD32(memory, 6, 16));
    EXPECT_EQ(first_int(memory), 6);
  }

  Owned<void*, hipFree> rows;
  size_t pitch = 0;
  EXPECT_INVALID_VALUE(hipExtMallocWithFlags(rows.out(), 64, hipMallocSignalMemory));  // A signal has 8 bytes.
  EXPECT_INVALID_VALUE(hipMemAllocPitch(rows.out(), &pitch, 100, 3, 5));
  ASSERT_HIP(hipMemAllocPitch(rows.out(), &pitch, 100, 3, 4));
  EXPECT_GE(pitch, 100U);
  EXPECT_EQ(pitch % device_properties().texturePitchAlignment, 0U);
  EXPECT_EQ(ANSWER(size_t, hipMemPtrGetInfo(rows, &answer)), 3 * pitch);
}

// Other programs may be using the device, so only bounds hold.
TEST(MemoryKinds, WhatIsAllocatedIsNotFree) {
  const DeviceBuffer<char> memory(8 << 20);
  size_t total = 0;
  const size_t free = ANSWER(size_t, hipMemGetInfo(&answer, &total));
  EXPECT_EQ(total, device_properties().totalGlobalMem);
  EXPECT_GT(free, 0U);
  EXPECT_LE(free, total - memory.bytes());
}

TEST(MemoryKinds, SeveralOfAPointersAttributesComeAtOnce) {
  const DeviceBuffer<int> memory(100);
  hipPointer_attribute names[] = {HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                  HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
                                  HIP_POINTER_ATTRIBUTE_MAPPED};
  auto type = hipMemoryTypeArray;
  int device = -1;
  void* start = nullptr;
  uint32_t size = 0;
  bool is_mapped = false;
  void* values[] = {&type, &device, &start, &size, &is_mapped};
  const auto attributes_of = [&](void* address) {
    REQUIRE_HIP(hipDrvPointerGetAttributes(5, names, values, address));
    return std::tuple(type, device, start, size, is_mapped);
  };
  EXPECT_EQ(attributes_of(memory + 7), std::tuple(hipMemoryTypeDevice, 0, memory.data(), 400U, true));
  EXPECT_EQ(attributes_of(&device), std::tuple(hipMemoryTypeUnregistered, hipInvalidDeviceId, nullptr, 0U, false));
  EXPECT_EQ(std::get<0>(attributes_of(Array(hipCreateChannelDesc<int>(), {4, 0, 0}))), hipMemoryTypeArray);
  EXPECT_INVALID_VALUE(hipDrvPointerGetAttributes(0, names, values, memory));
}

TEST(MemoryKinds, AskingForSynchronousTransfersMakesAFillWait) {
  const DeviceBuffer<int> memory(1);
  const int yes = 1;
  EXPECT_INVALID_VALUE(hipPointerSetAttribute(&yes, HIP_POINTER_ATTRIBUTE_IS_MANAGED, memory));
  ASSERT_HIP(hipPointerSetAttribute(&yes, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, memory));
  int kept = 0;
  EXPECT_HIP(hipPointerGetAttribute(&kept, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, memory));
  EXPECT_EQ(kept, 1);

  std::atomic<bool> has_run = false;
  ASSERT_HIP(hipLaunchHostFunc(nullptr, set_after_a_pause, &has_run));
  EXPECT_HIP(hipMemset(memory, 0, sizeof(int)));
  EXPECT_TRUE(has_run);
}

TEST(MemoryKinds, AdviceAndPrefetchesTakeLocations) {
  Owned<void*, hipFree> memory;
  ASSERT_HIP(hipMallocManaged(memory.out(), kPage));
  const auto advice = [&] {
    hipMemRangeAttribute names[] = {hipMemRangeAttributeReadMostly, hipMemRangeAttributePreferredLocation,
                                    hipMemRangeAttributeLastPrefetchLocation};
    Ints values(3, 9);
    void* addresses[] = {&values[0], &values[1], &values[2]};
    size_t sizes[] = {4, 4, 4};
    REQUIRE_HIP(hipDeviceSynchronize());
    REQUIRE_HIP(hipMemRangeGetAttributes(addresses, sizes, names, 3, memory, kPage));
    return values;
  };
  EXPECT_EQ(advice(), (Ints{0, hipInvalidDeviceId, hipInvalidDeviceId}));

  const hipMemLocation host{hipMemLocationTypeHost, 0};
  const hipMemLocation device{hipMemLocationTypeDevice, 0};
  const hipMemLocation absent{hipMemLocationTypeDevice, device_count()};
  *ints(memory) = 7;
  EXPECT_HIP(hipMemAdvise_v2(memory, kPage, hipMemAdviseSetPreferredLocation, host));
  EXPECT_HIP(hipMemAdvise_v2(memory, kPage, hipMemAdviseSetReadMostly, device));
  EXPECT_HIP(hipMemPrefetchAsync_v2(memory, kPage, device, 0));
  EXPECT_HIP_ERROR(hipMemAdvise_v2(memory, kPage, hipMemAdviseSetPreferredLocation, absent), hipErrorInvalidDevice);
  EXPECT_INVALID_VALUE(hipMemPrefetchAsync_v2(memory, kPage, host, 1));
  EXPECT_EQ(advice(), (Ints{1, hipCpuDeviceId, 0}));
  EXPECT_EQ(first_int(memory), 7);
}

TEST(MemoryKinds, AttachedMemoryServesItsStreamAndThenTheHost) {
  const Stream stream;
  Owned<void*, hipFree> memory;
  ASSERT_HIP(hipMallocManaged(memory.out(), kPage, hipMemAttachHost));
  int* const number = ints(memory);
  *number = 4;
  EXPECT_HIP(hipStreamAttachMemAsync(stream, memory, 0, hipMemAttachSingle));
  append_digit<<<1, 1, 0, stream>>>(number, 2);
  EXPECT_HIP(hipStreamAttachMemAsync(stream, memory, kPage, hipMemAttachHost));
  ASSERT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(*number, 42);

  EXPECT_INVALID_VALUE(hipStreamAttachMemAsync(nullptr, memory, 0, hipMemAttachSingle));
  EXPECT_INVALID_VALUE(hipStreamAttachMemAsync(stream, memory, kPage / 2, hipMemAttachGlobal));
  EXPECT_INVALID_VALUE(hipStreamAttachMemAsync(stream, DeviceBuffer<int>(1), 0, hipMemAttachGlobal));
}

TEST(MemoryKinds, PhysicalMemoryKeepsItsProperties) {
  const hipMemAllocationProp wanted{hipMemAllocationTypePinned, {kDescriptor}, {hipMemLocationTypeDevice, 0}, {}, {}};
  const size_t unit =
      ANSWER(size_t, hipMemGetAllocationGranularity(&answer, &wanted, hipMemAllocationGranularityMinimum));
  const auto memory = ANSWER(hipMemGenericAllocationHandle_t, hipMemCreate(&answer, unit, &wanted, 0));
  auto kept = ANSWER(hipMemAllocationProp, hipMemGetAllocationPropertiesFromHandle(&answer, memory));
  EXPECT_EQ((Ints{kept.type, static_cast<int>(kept.requestedHandleType), kept.location.type, kept.location.id}),
            (Ints{hipMemAllocationTypePinned, kDescriptor, hipMemLocationTypeDevice, 0}));
  ASSERT_HIP(hipMemRelease(memory));
  EXPECT_INVALID_VALUE(hipMemGetAllocationPropertiesFromHandle(&kept, memory));
}

struct Pool : Owned<hipMemPool_t, hipMemPoolDestroy> {
  explicit Pool(hipMemAllocationHandleType sharing = hipMemHandleTypeNone) {
    const hipMemPoolProps properties{
        hipMemAllocationTypePinned, sharing, {hipMemLocationTypeDevice, 0}, nullptr, 0, {}};
    REQUIRE_HIP(hipMemPoolCreate(out(), &properties));
  }

  hipMemAccessFlags access(int device) const {
    hipMemLocation location{hipMemLocationTypeDevice, device};
    return ANSWER(hipMemAccessFlags, hipMemPoolGetAccess(&answer, *this, &location));
  }

  hipError_t grant(int device, hipMemAccessFlags flags) const {
    const hipMemAccessDesc description{{hipMemLocationTypeDevice, device}, flags};
    return hipMemPoolSetAccess(*this, &description, 1);
  }
};

TEST(PoolAccess, ItsOwnDeviceCannotLoseIt) {
  const Pool pool;
  EXPECT_HIP(pool.grant(0, hipMemAccessFlagsProtReadWrite));
  EXPECT_HIP_ERROR(pool.grant(0, hipMemAccessFlagsProtNone), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(pool.grant(device_count(), hipMemAccessFlagsProtReadWrite), hipErrorInvalidDevice);
  EXPECT_EQ(pool.access(0), hipMemAccessFlagsProtReadWrite);
}

TEST(PoolAccess, APeerIsGrantedIt) {
  SKIP_WITH_ONE_DEVICE();
  SKIP_UNLESS(ANSWER(int, hipDeviceCanAccessPeer(&answer, 1, 0)) != 0, "these two devices are not peers");
  const Pool pool;
  EXPECT_EQ(pool.access(1), hipMemAccessFlagsProtNone);
  ASSERT_HIP(pool.grant(1, hipMemAccessFlagsProtReadWrite));
  EXPECT_EQ(pool.access(1), hipMemAccessFlagsProtReadWrite);

  Owned<void*, hipFree> memory;
  ASSERT_HIP(hipMallocFromPoolAsync(memory.out(), sizeof(int), pool, nullptr));
  ASSERT_HIP(hipMemsetD32Async(memory, 4, 1));
  ASSERT_HIP(hipStreamSynchronize(nullptr));
  ASSERT_HIP(hipSetDevice(1));
  append_digit<<<1, 1>>>(ints(memory), 2);
  EXPECT_EQ(first_int(memory), 42);
}

struct PoolExport {
  int descriptor;
  hipMemPoolPtrExportData pointer;
};

// The other process of the next test.
TEST(PoolAccess, DISABLED_Guest) {
  PoolExport shared{};
  ASSERT_EQ(read(STDIN_FILENO, &shared, sizeof shared), ssize_t{sizeof shared});
  Owned<hipMemPool_t, hipMemPoolDestroy> pool;
  void* const descriptor = reinterpret_cast<void*>(intptr_t{shared.descriptor});
  ASSERT_HIP(hipMemPoolImportFromShareableHandle(pool.out(), descriptor, kDescriptor, 0));
  Owned<void*, hipFree> memory;
  EXPECT_INVALID_VALUE(hipMallocFromPoolAsync(memory.out(), 4, pool, nullptr));  // Only its creator may.
  ASSERT_HIP(hipMemPoolImportPointer(memory.out(), pool, &shared.pointer));
  ASSERT_HIP(hipMemsetD32(memory, first_int(memory) + 1, 1));
  ASSERT_HIP(hipDeviceSynchronize());
}

TEST(PoolAccess, AnotherProcessImportsAPoolAndAPointer) {
  SKIP_UNLESS((device_properties().memoryPoolSupportedHandleTypes & kDescriptor) != 0, "it shares no pools");
  const Pool pool(kDescriptor);
  Owned<void*, hipFree> memory;
  ASSERT_HIP(hipMallocFromPoolAsync(memory.out(), sizeof(int), pool, nullptr));
  ASSERT_HIP(hipMemsetD32Async(memory, 41, 1));
  ASSERT_HIP(hipStreamSynchronize(nullptr));

  PoolExport shared{};
  EXPECT_INVALID_VALUE(hipMemPoolExportToShareableHandle(&shared.descriptor, Pool(), kDescriptor, 0));
  EXPECT_INVALID_VALUE(hipMemPoolExportPointer(&shared.pointer, DeviceBuffer<int>(1)));
  ASSERT_HIP(hipMemPoolExportToShareableHandle(&shared.descriptor, pool, kDescriptor, 0));
  ASSERT_HIP(hipMemPoolExportPointer(&shared.pointer, memory));
  ASSERT_EQ(fcntl(shared.descriptor, F_SETFD, 0), 0);  // For the guest to inherit.
  const Guest guest("PoolAccess.DISABLED_Guest");
  close(shared.descriptor);
  guest.send(shared);
  guest.expect_to_pass();
  EXPECT_EQ(first_int(memory), 42);
}

}  // namespace
}  // namespace conformance
