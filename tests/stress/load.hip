// Very many launches, graph nodes and host threads.
#include <algorithm>
#include <latch>
#include <thread>

#include "../hip/check.h"
#include "../hip/usage.h"
#include "stress.h"

namespace conformance {
namespace {

struct Ticket {
  unsigned words[64];
};

/// Advances only when it is given the next ticket, so a launch that is lost, repeated or out of turn shows.
__global__ void advance(unsigned* next, Ticket ticket) { *next = ticket.words[*next % 64] == *next ? *next + 1 : ~0U; }

TEST(Launches, AMillionBehindAStalledStreamRunInOrderAndInBoundedMemory) {
  constexpr unsigned kLaunches = 1'000'000;
  constexpr long kAllowedGrowth = 64 * kMiB;  // Queueing every ticket at once would take 244 MiB.
  const Stream stream;
  const Event progress;
  const DeviceBuffer<unsigned> next(1);
  Ticket ticket{};
  // The kernel's code and the thread for host functions do not count as growth.
  advance<<<1, 1, 0, stream>>>(next, ticket);
  delay(stream, 1);
  ASSERT_HIP(hipStreamSynchronize(stream));

  const long before = resident_bytes();
  long peak = before;
  delay(stream, 1000);
  for (unsigned launch = 1; launch <= kLaunches; ++launch) {
    ticket.words[launch % 64] = launch;
    advance<<<1, 1, 0, stream>>>(next, ticket);
    if (launch % 16 == 0) ASSERT_HIP(hipEventRecord(progress, stream));  // An event must not keep its history.
    if (launch % 1000 == 0) peak = std::max(peak, resident_bytes());
  }
  finish_kernels();
  EXPECT_EQ(next.read()[0], kLaunches + 1);
  if (kCanMeasureMemory) EXPECT_LE(std::max(peak, resident_bytes()) - before, kAllowedGrowth);
}

/// Counts itself only if at least `earlier` nodes have counted before it.
__global__ void count_after(unsigned* count, unsigned earlier) {
  if (atomicAdd(count, 0U) >= earlier) atomicAdd(count, 1U);
}

enum class Shape { chain, chain_built_backwards, fan };

/// `add(earlier, dependencies, count)` adds a node that must run after at least `earlier` others.
void build(hipGraph_t graph, Shape shape, unsigned size, const auto& add) {
  std::vector<hipGraphNode_t> nodes(size);
  if (shape == Shape::chain_built_backwards) {
    for (unsigned i = size; i-- > 0;) nodes[i] = add(i, nullptr, 0);
    for (unsigned i = 1; i < size; ++i) ASSERT_HIP(hipGraphAddDependencies(graph, &nodes[i - 1], &nodes[i], 1));
    return;
  }
  nodes[0] = add(0, nullptr, 0);
  if (shape == Shape::chain) {
    for (unsigned i = 1; i < size; ++i) nodes[i] = add(i, &nodes[i - 1], 1);
  } else {
    for (unsigned i = 1; i < size - 1; ++i) nodes[i] = add(1, &nodes[0], 1);
    add(size - 1, &nodes[1], size - 2);
  }
}

/// Builds, instantiates, runs and destroys a graph of each shape.
void run_graphs(unsigned size) {
  for (const Shape shape : {Shape::chain, Shape::chain_built_backwards, Shape::fan}) {
    const DeviceBuffer<unsigned> count(1);
    hipGraph_t graph = nullptr;
    ASSERT_HIP(hipGraphCreate(&graph, 0));
    build(graph, shape, size, [&](unsigned earlier, const hipGraphNode_t* dependencies, size_t dependency_count) {
      unsigned* address = count;
      void* arguments[] = {static_cast<void*>(&address), &earlier};
      hipKernelNodeParams call{};
      call.func = reinterpret_cast<void*>(count_after);
      call.gridDim = call.blockDim = dim3(1);
      call.kernelParams = arguments;
      hipGraphNode_t node = nullptr;
      REQUIRE_HIP(hipGraphAddKernelNode(&node, graph, dependencies, dependency_count, &call));
      return node;
    });
    const Executable executable(graph);
    ASSERT_HIP(hipGraphDestroy(graph));
    executable.run();
    EXPECT_EQ(count.read()[0], size) << "shape " << static_cast<int>(shape);
  }
}

/// Unlike the time on the clock, this does not grow when the machine is busy.
long processor_seconds_of_this_thread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec;
}

TEST(BigGraphs, LongOrWideOnesRunInOrderAndOverflowNoStack) {
  constexpr long kTimeoutSeconds = 20;  // Work that is linear in the size needs about one, and quadratic work far more.
  const long start = processor_seconds_of_this_thread();
  run_graphs(100'000);
  const bool is_cpu_device = device_properties().isLargeBar != 0;
  if (is_cpu_device && !SANITIZED) EXPECT_LT(processor_seconds_of_this_thread() - start, kTimeoutSeconds);
}

constexpr unsigned kThreads = 32;
constexpr unsigned kRounds = 200;

__global__ void tally(unsigned* total) { atomicAdd(total, 1U); }

__global__ void scale(unsigned* data, unsigned count, unsigned factor) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] = data[i] * factor + i;
}

void on_every_thread(const auto& body) {
  std::latch start(kThreads);
  std::vector<std::jthread> threads(kThreads);
  for (unsigned id = 0; id < kThreads; ++id) {
    threads[id] = std::jthread([&, id] {
      start.arrive_and_wait();
      body(id);
    });
  }
}

TEST(HostThreadsDeathTest, AllStartTheRuntimeAtOnce) {
  const auto use_the_device = [](unsigned) {
    const DeviceBuffer<unsigned> total(1);
    tally<<<1, 1>>>(total);
    CHECK(total.read()[0] == 1);
  };
  EXPECT_IN_NEW_PROCESS(on_every_thread(use_the_device), testing::ExitedWithCode(0));
}

/// Uploads in a new stream, and computes and downloads in the common, the per-thread or the null stream.
void run_round(unsigned id, unsigned round, hipStream_t common, unsigned* total) {
  const unsigned count = 1 + (id * 977 + round * 131) % 5000;
  const unsigned block = 64 << id % 3;
  const size_t bytes = count * sizeof(unsigned);
  std::vector<unsigned> host(count, round);
  Owned<void*, hipFree> device;
  ASSERT_HIP(hipMalloc(device.out(), bytes));
  const Stream own(round % 2 != 0 ? hipStreamNonBlocking : hipStreamDefault);
  const Event uploaded;
  const hipStream_t choices[] = {common, hipStreamPerThread, nullptr};
  const hipStream_t other = choices[round % 3];

  ASSERT_HIP(hipMemcpyAsync(device, host.data(), bytes, hipMemcpyHostToDevice, own));
  ASSERT_HIP(hipEventRecord(uploaded, own));
  ASSERT_HIP(hipStreamWaitEvent(other, uploaded, 0));
  scale<<<(count + block - 1) / block, block, 0, other>>>(static_cast<unsigned*>(*device.out()), count, id);
  tally<<<1, 1, 0, common>>>(total);
  ASSERT_HIP(hipGetLastError());  // The errors that odd threads cause below must not reach other threads.
  if (id % 2 != 0) EXPECT_REFUSED(hipSetDevice(-1));
  ASSERT_HIP(hipMemcpyAsync(host.data(), device, bytes, hipMemcpyDeviceToHost, other));
  ASSERT_HIP(hipStreamSynchronize(other));

  unsigned right = 0;
  for (const unsigned* value = host.data(); right < count && value[right] == round * id + right;) ++right;
  ASSERT_EQ(right, count) << "is the first wrong element in thread " << id << ", round " << round;
}

TEST(HostThreads, EachChurnsStreamsEventsAndAllocations) {
  const Stream common;
  const DeviceBuffer<unsigned> total(1);
  on_every_thread([&](unsigned id) {
    for (unsigned round = 0; round < kRounds; ++round) run_round(id, round, common, total);
  });
  EXPECT_EQ(total.read()[0], kThreads * kRounds);
}

}  // namespace
}  // namespace conformance
