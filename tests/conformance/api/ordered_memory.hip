// Virtual memory, words that streams write and wait for, batches of copies, and what graphs own.
#include <unistd.h>

#include <deque>

#include "fixtures.h"

namespace conformance {
namespace {

TEST(VirtualMemory, MappingsJoinAliasAndLimitAccess) {
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  size_t unit = 0;
  ASSERT_HIP(hipMemGetAllocationGranularity(&unit, &properties, hipMemAllocationGranularityMinimum));
  void* start = nullptr;
  ASSERT_HIP(hipMemAddressReserve(&start, 3 * unit, 4 * unit, nullptr, 0));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(start) % (4 * unit), 0U);
  int* first = static_cast<int*>(start);
  int* second = reinterpret_cast<int*>(static_cast<char*>(start) + unit);

  hipMemGenericAllocationHandle_t memory = nullptr;
  hipMemGenericAllocationHandle_t retained = nullptr;
  ASSERT_HIP(hipMemCreate(&memory, unit, &properties, 0));
  ASSERT_HIP(hipMemMap(first, unit, 0, memory, 0));
  ASSERT_HIP(hipMemMap(second, unit, 0, memory, 0));
  EXPECT_HIP_ERROR(hipMemMap(second, unit, 0, memory, 0), hipErrorInvalidValue);
  EXPECT_HIP(hipMemRelease(memory));
  EXPECT_HIP(hipMemRetainAllocationHandle(&retained, second + 1));
  EXPECT_EQ(retained, memory);
  EXPECT_HIP(hipMemRelease(memory));
  EXPECT_HIP_ERROR(hipMemset(first, 0, 4), hipErrorInvalidValue);

  hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
  ASSERT_HIP(hipMemSetAccess(first, 2 * unit, &access, 1));
  ASSERT_HIP(hipMemsetD32(first, 4, unit / sizeof(int)));
  append_digit<<<1, 1>>>(first, 2);
  Ints across(2);
  EXPECT_HIP(hipMemcpy(across.data(), second - 1, 2 * sizeof(int), hipMemcpyDeviceToHost));
  EXPECT_EQ(across, (Ints{4, 42}));
  EXPECT_HIP_ERROR(hipMemset(second, 0, unit + 1), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipFree(first), hipErrorInvalidValue);

  access.flags = hipMemAccessFlagsProtRead;
  unsigned long long flags = 0;
  EXPECT_HIP(hipMemSetAccess(second, unit, &access, 1));
  EXPECT_HIP(hipMemGetAccess(&flags, &access.location, second));
  EXPECT_EQ(flags, hipMemAccessFlagsProtRead);
  EXPECT_HIP_ERROR(hipMemcpy(second, across.data(), 4, hipMemcpyHostToDevice), hipErrorInvalidValue);
  EXPECT_HIP(hipMemUnmap(first, 2 * unit));
  EXPECT_HIP_ERROR(hipMemUnmap(first, unit), hipErrorInvalidValue);
  EXPECT_HIP(hipMemAddressFree(start, 3 * unit));
}

TEST(VirtualMemory, ADescriptorKeepsAndSharesIt) {
  constexpr auto kType = hipMemHandleTypePosixFileDescriptor;
  const hipMemAllocationProp properties{hipMemAllocationTypePinned, {kType}, {hipMemLocationTypeDevice, 0}, {}, {}};
  size_t unit = 0;
  hipMemGenericAllocationHandle_t memory[3]{};
  ASSERT_HIP(hipMemGetAllocationGranularity(&unit, &properties, hipMemAllocationGranularityMinimum));
  ASSERT_HIP(hipMemCreate(&memory[0], unit, &properties, 0));
  int descriptor = -1;
  ASSERT_HIP(hipMemExportToShareableHandle(&descriptor, memory[0], kType, 0));
  EXPECT_HIP(hipMemRelease(memory[0]));
  ASSERT_HIP(hipMemImportFromShareableHandle(&memory[1], reinterpret_cast<void*>(intptr_t{descriptor}), kType));
  ASSERT_HIP(hipMemImportFromShareableHandle(&memory[2], &descriptor, kType));
  close(descriptor);
  EXPECT_HIP_ERROR(hipMemImportFromShareableHandle(&memory[0], &descriptor, kType), hipErrorInvalidValue);

  void* start = nullptr;
  ASSERT_HIP(hipMemAddressReserve(&start, 2 * unit, 0, nullptr, 0));
  int* second = reinterpret_cast<int*>(static_cast<char*>(start) + unit);
  ASSERT_HIP(hipMemMap(start, unit, 0, memory[1], 0));
  ASSERT_HIP(hipMemMap(second, unit, 0, memory[2], 0));
  const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
  ASSERT_HIP(hipMemSetAccess(start, 2 * unit, &access, 1));
  ASSERT_HIP(hipMemsetD32(start, 42, 1));
  int seen = 0;
  EXPECT_HIP(hipMemcpy(&seen, second, sizeof seen, hipMemcpyDeviceToHost));
  EXPECT_EQ(seen, 42);
  EXPECT_HIP(hipMemAddressFree(start, 2 * unit));
  EXPECT_HIP(hipMemRelease(memory[1]));
  EXPECT_HIP(hipMemRelease(memory[2]));
}

TEST(StreamWords, HoldAStreamUntilAnotherWrites) {
  const DeviceBuffer<int> word(2);
  const PinnedInt done;
  const Stream waiter(hipStreamNonBlocking);
  const Stream writer(hipStreamNonBlocking);
  EXPECT_HIP_ERROR(hipStreamWaitValue32(waiter, word, 1, 4), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipStreamWriteValue64(writer, word + 1, 1, 0), hipErrorInvalidValue);

  EXPECT_HIP(hipStreamWaitValue64(waiter, word, 0x20, hipStreamWaitValueGte, 0xff));
  EXPECT_HIP(hipStreamWriteValue32(waiter, done, 1, 0));
  EXPECT_HIP(hipStreamWriteValue64(writer, word, 0x110, 0));
  EXPECT_HIP(hipStreamSynchronize(writer));
  EXPECT_HIP_ERROR(hipStreamQuery(waiter), hipErrorNotReady);
  EXPECT_HIP(hipStreamWriteValue32(writer, word, 0x21, 0));
  EXPECT_HIP(hipStreamSynchronize(waiter));
  EXPECT_EQ(+done.value(), 1);
}

TEST(StreamWords, BatchesAreNodes) {
  const PinnedInt word;
  hipStreamBatchMemOpParams operations[2]{};
  operations[0].writeValue = {hipStreamMemOpWriteValue32, word, {6}, 0, nullptr};
  operations[1].waitValue = {hipStreamMemOpWaitValue32, word, {2}, hipStreamWaitValueAnd, nullptr};
  const hipBatchMemOpNodeParams batch{nullptr, 2, operations, 0};
  const Graph graph;
  hipGraphNode_t node = nullptr;
  ASSERT_HIP(hipGraphAddBatchMemOpNode(&node, graph, nullptr, 0, &batch));
  EXPECT_EQ(node_type(node), hipGraphNodeTypeBatchMemOp);
  const Executable executable(graph);
  executable.run();
  EXPECT_EQ(+word.value(), 6);
  operations[0].writeValue.value = 3;
  EXPECT_HIP(hipGraphExecBatchMemOpNodeSetParams(executable, node, &batch));
  executable.run();
  EXPECT_EQ(+word.value(), 3);
}

TEST(BatchedCopies, AreAllOrNone) {
  const DeviceBuffer<int> values(4);
  Ints source = ramp(4, 1);
  void* to[] = {values + 2, values};
  void* from[] = {&source[0], &source[2]};
  size_t bytes[] = {8, 20};
  size_t failed = 0;
  EXPECT_HIP_ERROR(hipMemcpyBatchAsync(to, from, bytes, 2, nullptr, nullptr, 0, &failed), hipErrorInvalidValue);
  EXPECT_EQ(failed, 1U);
  EXPECT_EQ(values.read(), Ints(4));
  bytes[1] = 8;
  EXPECT_HIP(hipMemcpyBatchAsync(to, from, bytes, 2, nullptr, nullptr, 0, &failed));
  EXPECT_EQ(values.read(), (Ints{3, 4, 1, 2}));

  hipMemcpy3DBatchOp column{};
  column.src = {hipMemcpyOperandTypePointer, {{source.data(), 0, 0, {}}}};
  column.dst = {hipMemcpyOperandTypePointer, {{values, 8, 0, {}}}};
  column.extent = {4, 2, 1};
  EXPECT_HIP(hipMemcpy3DBatchAsync(1, &column, &failed, 0));
  EXPECT_EQ(values.read(), (Ints{1, 4, 2, 2}));
}

uint64_t graph_bytes(hipGraphMemAttributeType attribute) {
  uint64_t bytes = 0;
  REQUIRE_HIP(hipDeviceGetGraphMemAttribute(0, attribute, &bytes));
  return bytes;
}

TEST(GraphMemory, CapturedAllocationsAreReusedAndGoWithTheGraph) {
  const DeviceBuffer<int> results(3);
  {
    const Stream stream;
    CapturedGraph graph;
    ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    for (int round = 0; round < 3; ++round) {
      int* scratch = nullptr;
      EXPECT_HIP(hipMallocAsync(&scratch, 1000, stream));
      EXPECT_HIP(hipMemsetD32Async(scratch, round + 1, 1, stream));
      append_digit<<<1, 1, 0, stream>>>(scratch, 7);
      EXPECT_HIP(hipMemcpyAsync(results + round, scratch, sizeof(int), hipMemcpyDefault, stream));
      EXPECT_HIP(hipFreeAsync(scratch, stream));
    }
    ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));
    const Executable executable(graph);
    executable.run();
    executable.run();
    EXPECT_EQ(graph_bytes(hipGraphMemAttrUsedMemCurrent), 0U);
    EXPECT_EQ(graph_bytes(hipGraphMemAttrReservedMemCurrent), 1000U);
  }
  EXPECT_EQ(results.read(), (Ints{17, 27, 37}));
  EXPECT_EQ(graph_bytes(hipGraphMemAttrReservedMemCurrent), 0U);
}

/// Captures, for each size, an allocation, a copy of `value` through its last word into `result`, and a free.
void capture_temporaries(CapturedGraph& graph, const std::vector<size_t>& sizes, int value, int* result) {
  const Stream stream;
  REQUIRE_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  for (const size_t size : sizes) {
    int* scratch = nullptr;
    REQUIRE_HIP(hipMallocAsync(&scratch, size, stream));
    const size_t count = size / sizeof(int);
    int* last = scratch + count - 1;
    EXPECT_HIP(hipMemsetD32Async(last, value, 1, stream));
    EXPECT_HIP(hipMemcpyAsync(result, last, sizeof(int), hipMemcpyDefault, stream));
    EXPECT_HIP(hipFreeAsync(scratch, stream));
  }
  REQUIRE_HIP(hipStreamEndCapture(stream, graph.out()));
}

size_t free_bytes() {
  size_t bytes = 0;
  size_t total = 0;
  REQUIRE_HIP(hipMemGetInfo(&bytes, &total));
  return bytes;
}

TEST(GraphMemory, ServesGraphsThatWouldNotFitTogether) {
  constexpr int kGraphs = 6;
  const size_t size = free_bytes() / 10 * 4;
  const DeviceBuffer<int> results(kGraphs);
  std::deque<Executable> executables;
  for (int index = 0; index < kGraphs; ++index) {
    CapturedGraph graph;
    capture_temporaries(graph, {size}, index + 1, results + index);
    executables.emplace_back(graph);
  }
  for (int round = 0; round < 2; ++round) {
    EXPECT_HIP(hipMemset(results, 0, kGraphs * sizeof(int)));
    for (const Executable& executable : executables) EXPECT_HIP(hipGraphLaunch(executable, nullptr));
    EXPECT_EQ(results.read(), ramp(kGraphs, 1));
  }
  void* plain = nullptr;
  EXPECT_HIP(hipMalloc(&plain, 2 * size));
  EXPECT_HIP_ERROR(hipGraphLaunch(executables.front(), nullptr), hipErrorOutOfMemory);
  EXPECT_HIP(hipFree(plain));
  executables.front().run();
}

TEST(GraphMemory, GrowsWithItsGraphAndIsTrimmed) {
  constexpr size_t kStep = 2 << 20;
  const DeviceBuffer<int> result(1);
  std::vector<size_t> sizes;
  for (size_t steps = 16; steps <= 32; ++steps) sizes.push_back(steps * kStep);
  CapturedGraph graph;
  capture_temporaries(graph, sizes, 5, result);
  const Executable executable(graph);
  for (int round = 0; round < 2; ++round) {
    EXPECT_HIP(hipMemset(result, 0, sizeof(int)));
    executable.run();
    EXPECT_EQ(result.read(), Ints{5});
    EXPECT_EQ(graph_bytes(hipGraphMemAttrReservedMemCurrent), sizes.back());
    EXPECT_HIP(hipDeviceGraphMemTrim(0));
    EXPECT_EQ(graph_bytes(hipGraphMemAttrReservedMemCurrent), 0U);
  }
}

TEST(GraphMemory, IsNotTrimmedWhileLiveOrPending) {
  constexpr size_t kSize = 16 << 20;
  const Stream stream;
  CapturedGraph graph;
  int* kept = nullptr;
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  EXPECT_HIP(hipMallocAsync(&kept, kSize, stream));
  EXPECT_HIP(hipMemsetD32Async(kept + 5000, 8, 1, stream));
  ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));
  const Executable executable(graph);
  executable.run();
  EXPECT_HIP(hipDeviceGraphMemTrim(0));

  const PinnedInt seen;
  Gate gate(stream);
  EXPECT_HIP(hipMemcpyAsync(seen, kept + 5000, sizeof(int), hipMemcpyDefault, stream));
  EXPECT_HIP(hipFreeAsync(kept, stream));
  EXPECT_HIP(hipDeviceGraphMemTrim(0));
  EXPECT_EQ(graph_bytes(hipGraphMemAttrReservedMemCurrent), kSize);
  gate.open();
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(+seen.value(), 8);
}

TEST(GraphMemory, MustBeFreedBeforeItIsAllocatedAgain) {
  const Graph graph;
  hipMemAllocNodeParams parameters{};
  parameters.poolProps.allocType = hipMemAllocationTypePinned;
  parameters.poolProps.location = {hipMemLocationTypeDevice, 0};
  parameters.bytesize = 64;
  hipGraphNode_t node = nullptr;
  ASSERT_HIP(hipGraphAddMemAllocNode(&node, graph, nullptr, 0, &parameters));
  EXPECT_EQ(node_type(node), hipGraphNodeTypeMemAlloc);
  const Executable executable(graph);
  hipGraphExec_t second = nullptr;
  EXPECT_HIP_ERROR(hipGraphInstantiateWithFlags(&second, graph, 0), hipErrorNotSupported);

  EXPECT_HIP_ERROR(hipFree(parameters.dptr), hipErrorInvalidValue);
  executable.run();
  EXPECT_EQ(graph_bytes(hipGraphMemAttrUsedMemCurrent), 64U);
  EXPECT_HIP_ERROR(hipGraphLaunch(executable, nullptr), hipErrorInvalidValue);
  EXPECT_HIP(hipFree(parameters.dptr));
  executable.run();
  EXPECT_HIP(hipFreeAsync(parameters.dptr, nullptr));
  EXPECT_HIP(hipStreamSynchronize(nullptr));
  EXPECT_EQ(graph_bytes(hipGraphMemAttrUsedMemCurrent), 0U);
}

TEST(UserObjects, LastUntilTheirGraphsLaunchesAreDone) {
  std::atomic<int> destroyed = 0;
  const Stream stream;
  Gate gate(stream);
  {
    const Graph graph;
    hipUserObject_t object = nullptr;
    const auto count = [](void* counter) { ++*static_cast<std::atomic<int>*>(counter); };
    ASSERT_HIP(hipUserObjectCreate(&object, &destroyed, count, 2, hipUserObjectNoDestructorSync));
    EXPECT_HIP(hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove));
    EXPECT_HIP(hipUserObjectRelease(object));
    CapturedGraph clone;
    ASSERT_HIP(hipGraphClone(clone.out(), graph));
    EXPECT_HIP(hipGraphReleaseUserObject(graph, object));
    EXPECT_HIP(hipGraphLaunch(Executable(clone), stream));
  }
  EXPECT_EQ(destroyed, 0);
  gate.open();
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(destroyed, 1);
}

}  // namespace
}  // namespace conformance
