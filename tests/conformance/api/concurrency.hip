// Independent work runs at the same time, and work in a stream of higher priority goes first.
#include "fixtures.h"

namespace conformance {
namespace {

/// Spins until the word is at least `least`. It gives up after `patience` clock ticks, so that a wrong wait fails the
/// test instead of hanging it.
__device__ bool await_value(volatile int* word, int least, long long patience) {
  for (const long long start = wall_clock64(); wall_clock64() - start < patience;) {
    if (*word >= least) return true;
  }
  return false;
}

long long ticks(double seconds) {
  int khz = 0;
  REQUIRE_HIP(hipDeviceGetAttribute(&khz, hipDeviceAttributeWallClockRate, 0));
  return static_cast<long long>(seconds * 1e3 * khz);
}

/// A rendezvous: adds 1 to `arrived`, and then adds 1 to `met` if all `count` kernels arrive while this one runs.
__global__ void meet(int* arrived, int* met, int count, long long patience) {
  atomicAdd(arrived, 1);
  if (await_value(arrived, count, patience)) atomicAdd(met, 1);
}

struct Meeting {
  explicit Meeting(int parties) : count(parties) {}

  hipGraphNode_t add_to(hipGraph_t graph, const std::vector<hipGraphNode_t>& after = {}) {
    int* arrived = counts;
    int* met = arrived + 1;
    long long patience = ticks(20);
    void* arguments[] = {&arrived, &met, &count, &patience};
    hipKernelNodeParams parameters{};
    parameters.func = reinterpret_cast<void*>(meet);
    parameters.gridDim = parameters.blockDim = dim3(1);
    parameters.kernelParams = arguments;
    hipGraphNode_t node = nullptr;
    REQUIRE_HIP(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &parameters));
    return node;
  }

  bool took_place() const { return counts.read() == Ints{count, count}; }

  int count;
  DeviceBuffer<int> counts{2};
};

TEST(Concurrency, AGraphsBranchesOverlapBetweenAForkAndAJoin) {
  const Graph graph;
  Meeting first(4);
  Meeting second(4);
  std::vector<hipGraphNode_t> branches(4);
  for (hipGraphNode_t& branch : branches) branch = first.add_to(graph);
  for (int branch = 0; branch < 4; ++branch) second.add_to(graph, branches);
  Executable(graph).run();
  EXPECT_TRUE(first.took_place() && second.took_place());
}

TEST(Concurrency, BranchesOverlapAroundEventNodes) {
  const Graph graph;
  const Event recorded;
  Meeting meeting(2);
  hipGraphNode_t record = nullptr;
  meeting.add_to(graph);
  ASSERT_HIP(hipGraphAddEventRecordNode(&record, graph, nullptr, 0, recorded));
  meeting.add_to(graph, {record});
  Executable(graph).run();
  EXPECT_TRUE(meeting.took_place());
}

TEST(Concurrency, AWaitNodeHoldsUpOnlyItsOwnBranch) {
  const Graph graph;
  const Stream other(hipStreamNonBlocking);
  const Stream stream(hipStreamNonBlocking);
  const Event awaited;
  const Event reached;
  hipGraphNode_t node = nullptr;
  ASSERT_HIP(hipGraphAddEventWaitNode(&node, graph, nullptr, 0, awaited));
  ASSERT_HIP(hipGraphAddEventRecordNode(&node, graph, nullptr, 0, reached));
  const Executable executable(graph);
  Gate gate(other);
  ASSERT_HIP(hipEventRecord(awaited, other));
  ASSERT_HIP(hipGraphLaunch(executable, stream));
  EXPECT_HIP(hipEventSynchronize(reached));
  EXPECT_HIP_ERROR(hipStreamQuery(stream), hipErrorNotReady);
  gate.open();
  EXPECT_HIP(hipStreamSynchronize(stream));
}

__global__ void fetch_first(hipTextureObject_t texture, int* value) { *value = tex1Dfetch<int>(texture, 0); }

TEST(Concurrency, ATextureGoesWithoutWaitingForTheKernelThatReadsIt) {
  const DeviceBuffer<int> texels(Ints{7});
  const DeviceBuffer<int> fetched(2);
  const Stream stream(hipStreamNonBlocking);
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {texels.data(), hipCreateChannelDesc<int>(), texels.bytes()};
  const hipTextureDesc sampling{};
  hipTextureObject_t texture = nullptr;
  ASSERT_HIP(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
  fetch_first<<<1, 1, 0, stream>>>(texture, fetched);
  finish_kernels();

  Gate gate(stream);
  fetch_first<<<1, 1, 0, stream>>>(texture, fetched + 1);
  EXPECT_HIP(hipDestroyTextureObject(texture));
  EXPECT_HIP_ERROR(hipStreamQuery(stream), hipErrorNotReady);
  gate.open();
  finish_kernels();
  EXPECT_EQ(fetched.read(), (Ints{7, 7}));
}

/// Each block takes a while. Its first thread counts it in `begun`, and notes how many of `others` have begun.
__global__ void take_time(int* begun, const volatile int* others, int* others_seen, long long duration) {
  if (threadIdx.x != 0) return;
  atomicAdd_system(begun, 1);
  for (const long long start = wall_clock64(); wall_clock64() - start < duration;) {
  }
  atomicMax(others_seen, *others);
}

TEST(Concurrency, AnUrgentStreamsKernelOvertakesOneThatFillsTheDevice) {
  int least = 0;
  int greatest = 0;
  ASSERT_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  Owned<hipStream_t, hipStreamDestroy> slow;
  Owned<hipStream_t, hipStreamDestroy> urgent;
  ASSERT_HIP(hipStreamCreateWithPriority(slow.out(), hipStreamNonBlocking, least));
  ASSERT_HIP(hipStreamCreateWithPriority(urgent.out(), hipStreamNonBlocking, greatest));
  int per_unit = 0;
  ASSERT_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&per_unit, take_time, 1024, 0));
  const int blocks = 200 * per_unit * device_properties().multiProcessorCount;
  const DeviceBuffer<int> counts(4);
  take_time<<<1, 1024, 0, slow>>>(counts + 3, counts + 3, counts + 3, 0);
  finish_kernels();

  // If priorities were ignored, the slow kernel would have begun all its blocks before the urgent one ends.
  take_time<<<blocks, 1024, 0, slow>>>(counts, counts, counts + 3, ticks(1e-3));
  take_time<<<blocks, 1024, 0, urgent>>>(counts + 1, counts, counts + 2, ticks(1e-3));
  finish_kernels();
  EXPECT_LT(counts.read()[2], blocks * 3 / 4);
}

}  // namespace
}  // namespace conformance
