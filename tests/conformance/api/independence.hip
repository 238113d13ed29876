// A stream that is blocked holds up neither the host's calls nor other streams.
#include <chrono>
#include <deque>
#include <thread>

#include "fixtures.h"

using namespace conformance;

namespace {

constexpr std::chrono::seconds kPatience{20};

bool eventually(const auto& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  return condition();
}

bool finishes(hipStream_t stream) {
  return eventually([&] { return hipStreamQuery(stream) == hipSuccess; });
}

struct Apart : Stream {
  Apart() : Stream(hipStreamNonBlocking) {}
};

/// Each number gives a separate kernel, so that each test can make a kernel's very first launch.
template <int kNumber>
__global__ void store(volatile int* to, int value) {
  *to = value;
}

/// This kernel needs more stack than a GPU's threads have by default.
__global__ void store_through_array(volatile int* to, int index) {
  volatile int array[2000];
  array[index] = 1;
  *to = array[index];
}

__global__ void spin(volatile int* state, const volatile int* go, long long patience) {
  *state = 1;
  __threadfence_system();
  const long long start = wall_clock64();
  while (*go == 0 && wall_clock64() - start < patience) {
  }
  *state = *go != 0 ? 2 : -1;
}

/// A kernel that runs until `go` is set. The test fails if it has to give up.
class Spinner {
 public:
  Spinner() {
    int khz = 0;
    REQUIRE_HIP(hipDeviceGetAttribute(&khz, hipDeviceAttributeWallClockRate, 0));
    spin<<<1, 1, 0, stream>>>(state_.data(), go.data(), kPatience.count() * 1000 * khz);
    EXPECT_TRUE(eventually([&] { return state_.value() != 0; }));
  }
  ~Spinner() {
    go.value() = 1;
    EXPECT_HIP(hipStreamSynchronize(stream));
    EXPECT_EQ(state_.value(), 2);
  }

  const PinnedInt go;
  const Apart stream;

 private:
  const PinnedInt state_;
};

hipGraphNode_t add_word_node(hipGraph_t graph, hipStreamBatchMemOpType type, void* word, uint32_t value,
                             std::vector<hipGraphNode_t> after = {}) {
  hipStreamBatchMemOpParams operation{};
  operation.waitValue = {type, word, {value}, type == hipStreamMemOpWaitValue32 ? hipStreamWaitValueEq : 0U, nullptr};
  const hipBatchMemOpNodeParams batch{nullptr, 1, &operation, 0};
  hipGraphNode_t node = nullptr;
  REQUIRE_HIP(hipGraphAddBatchMemOpNode(&node, graph, after.data(), after.size(), &batch));
  return node;
}

void launch_behind_a_gate(bool is_graph) {
  const PinnedInt result;
  const Apart stream;
  Gate gate(stream);
  CapturedGraph graph;
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  store<0><<<1, 1, 0, stream>>>(result.data(), 7);
  ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));
  const Executable executable(graph);
  if (is_graph) EXPECT_HIP(hipGraphLaunch(executable, stream));
  if (!is_graph) store<1><<<1, 1, 0, stream>>>(result.data(), 7);
  EXPECT_EQ(result.value(), 0);
  gate.open();
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(result.value(), 7);
}

}  // namespace

TEST(Independence, AFirstLaunchReturnsBehindAHostFunction) { launch_behind_a_gate(false); }
TEST(Independence, AGraphOfNewKernelsLaunchesBehindAHostFunction) { launch_behind_a_gate(true); }

TEST(Independence, AFirstLaunchCanEndAWaitForAWord) {
  const DeviceBuffer<int> word(1);
  const PinnedInt result;
  const Apart waiter, writer;
  ASSERT_HIP(hipStreamWaitValue32(waiter, word, 3, hipStreamWaitValueEq));
  store<2><<<1, 1, 0, waiter>>>(result.data(), 7);
  store<3><<<1, 1, 0, writer>>>(word.data(), 3);
  ASSERT_TRUE(finishes(waiter));
  EXPECT_EQ(result.value(), 7);
}

TEST(Independence, AFirstLaunchReturnsBehindAKernelThatWaitsForTheHost) {
  const PinnedInt result;
  {
    const Spinner spinner;
    store<4><<<1, 1, 0, spinner.stream>>>(result.data(), 7);
    EXPECT_HIP(hipGetLastError());
    int blocks = 0;
    EXPECT_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, store<5>, 256, 0));
    EXPECT_GT(blocks, 0);
  }
  EXPECT_EQ(result.value(), 7);
}

TEST(Independence, AFirstLaunchCanEndAKernelThatWaitsForIt) {
  const DeviceBuffer<int> number(1);
  const Apart other;
  const Spinner spinner;
  store<6><<<1, 1, 0, other>>>(number.data(), 4);
  store_through_array<<<1, 1, 0, other>>>(spinner.go.data(), 1999);
  EXPECT_TRUE(finishes(spinner.stream));
  EXPECT_TRUE(finishes(other));
  EXPECT_EQ(number.read(), Ints{4});
}

TEST(Independence, AKernelWithALargeStackRunsBesideOneThatWaits) {
  hipFuncAttributes attributes{};
  ASSERT_HIP(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(store_through_array)));
  const Apart other;
  const Spinner spinner;
  store_through_array<<<1, 1, 0, other>>>(spinner.go.data(), 5);
  EXPECT_TRUE(finishes(spinner.stream));
}

TEST(Independence, PoolsWaitForNoOtherStream) {
  const Apart stream;
  hipMemPool_t pool = nullptr;
  ASSERT_HIP(hipDeviceGetDefaultMemPool(&pool, 0));
  const Spinner spinner;
  // The allocations add up to more than a GPU has, so the pool must reuse or release them.
  for (int round = 0; round < 1000; ++round) {
    void* memory = nullptr;
    ASSERT_HIP(hipMallocAsync(&memory, 256 << 20, stream));
    ASSERT_HIP(hipMemsetAsync(memory, 1, 4096, stream));
    ASSERT_HIP(hipFreeAsync(memory, stream));
    ASSERT_HIP(hipStreamSynchronize(stream));
    ASSERT_HIP(hipMemPoolTrimTo(pool, 0));
  }
}

TEST(Independence, AGraphThatAllocatesIsDestroyedWithNoWait) {
  const Apart stream;
  const Spinner spinner;
  CapturedGraph graph;
  void* memory = nullptr;
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
  ASSERT_HIP(hipMallocAsync(&memory, 4096, stream));
  ASSERT_HIP(hipMemsetAsync(memory, 1, 4096, stream));
  ASSERT_HIP(hipFreeAsync(memory, stream));
  ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));
  const Executable executable(graph);
  EXPECT_HIP(hipGraphLaunch(executable, stream));
  EXPECT_HIP(hipStreamSynchronize(stream));
}

TEST(Independence, ManyStreamsWaitForAWordThatAnotherWrites) {
  constexpr int kWaiters = 50;
  const DeviceBuffer<uint64_t> word(1);
  const DeviceBuffer<int> marks(kWaiters);
  std::deque<Apart> waiters(kWaiters);
  const Apart writer;
  constexpr uint64_t kValue = 0x5'0000'0003;
  for (int index = 0; index < kWaiters; ++index) {
    const auto wait = [&](uint64_t value, unsigned comparison, uint64_t mask) {
      return hipStreamWaitValue64(waiters[index], word, value, comparison, mask);
    };
    if (index % 4 == 0) ASSERT_HIP(wait(kValue, hipStreamWaitValueGte, UINT64_MAX));
    if (index % 4 == 1) ASSERT_HIP(wait(3, hipStreamWaitValueEq, 0xff));
    if (index % 4 == 2) ASSERT_HIP(wait(uint64_t{1} << 32, hipStreamWaitValueAnd, UINT64_MAX));
    if (index % 4 == 3) ASSERT_HIP(hipStreamWaitValue32(waiters[index], word, 3, hipStreamWaitValueEq));
    ASSERT_HIP(hipMemsetD32Async(marks + index, index, 1, waiters[index]));
  }
  for (const Apart& waiter : waiters) EXPECT_HIP_ERROR(hipStreamQuery(waiter), hipErrorNotReady);
  ASSERT_HIP(hipStreamWriteValue64(writer, word, kValue, 0));
  for (const Apart& waiter : waiters) ASSERT_TRUE(finishes(waiter));
  EXPECT_EQ(marks.read(), ramp(kWaiters));
}

TEST(Independence, AGraphsBranchWritesTheWordThatAnotherWaitsFor) {
  const DeviceBuffer<int> words(3);
  const Graph graph;
  const hipGraphNode_t wait = add_word_node(graph, hipStreamMemOpWaitValue32, words, 1);
  add_word_node(graph, hipStreamMemOpWriteValue32, words + 1, 2, {wait});
  const hipGraphNode_t outside = add_word_node(graph, hipStreamMemOpWaitValue32, words + 2, 3);
  add_word_node(graph, hipStreamMemOpWriteValue32, words, 1, {outside});
  const Executable executable(graph);
  const Apart stream, writer;
  ASSERT_HIP(hipGraphLaunch(executable, stream));
  EXPECT_HIP_ERROR(hipStreamQuery(stream), hipErrorNotReady);
  ASSERT_HIP(hipMemsetD32Async(words + 2, 3, 1, writer));
  ASSERT_TRUE(finishes(stream));
  EXPECT_EQ(words.read(), (Ints{1, 2, 3}));
}

TEST(Independence, AHostNodeThatBlocksHoldsUpNoOtherStream) {
  const PinnedInt go, filled;
  const Graph graph;
  const hipHostNodeParams call{
      [](void* word) { EXPECT_TRUE(eventually([&] { return *static_cast<volatile int*>(word) != 0; })); }, go.data()};
  hipGraphNode_t node = nullptr;
  ASSERT_HIP(hipGraphAddHostNode(&node, graph, nullptr, 0, &call));
  const Executable executable(graph);
  const Apart blocked, other;
  ASSERT_HIP(hipGraphLaunch(executable, blocked));
  EXPECT_HIP(hipMemsetD32Async(filled.data(), 5, 1, other));
  EXPECT_HIP(hipLaunchHostFunc(other, [](void* word) { *static_cast<volatile int*>(word) = 1; }, go.data()));
  EXPECT_TRUE(finishes(blocked));
  EXPECT_EQ(filled.value(), 5);
}

TEST(Independence, AHeldLaunchOfAGraphKeepsItsParameters) {
  const DeviceBuffer<int> numbers(2);
  const Graph graph;
  hipMemsetParams fill{.dst = numbers, .elementSize = 4, .height = 1, .pitch = 0, .value = 1, .width = 1};
  hipGraphNode_t node = nullptr;
  ASSERT_HIP(hipGraphAddMemsetNode(&node, graph, nullptr, 0, &fill));
  const Executable executable(graph);
  const Stream stream;
  Gate gate(stream);
  EXPECT_HIP(hipGraphLaunch(executable, stream));
  fill.dst = numbers + 1;
  fill.value = 2;
  EXPECT_HIP(hipGraphExecMemsetNodeSetParams(executable, node, &fill));
  EXPECT_HIP(hipGraphLaunch(executable, stream));
  gate.open();
  EXPECT_EQ(numbers.read(), (Ints{1, 2}));
}

// On a machine with a GPU and a CPU device, both the wait and the copy cross from one back end to the other.
TEST(Independence, WaitsAndCopiesBetweenDevicesDoNotBlockTheCaller) {
  SKIP_WITH_ONE_DEVICE();
  const int last = device_count() - 1;
  for (const auto [from, to] : {std::pair(0, last), std::pair(last, 0)}) {
    ASSERT_HIP(hipSetDevice(from));
    const DeviceBuffer<int> source(1);
    const Apart producer;
    const Event produced;
    ASSERT_HIP(hipSetDevice(to));
    const DeviceBuffer<int> target(1);
    const Apart consumer;
    Gate gate(producer);
    EXPECT_HIP(hipMemsetD32Async(source, 9, 1, producer));
    EXPECT_HIP(hipEventRecord(produced, producer));
    EXPECT_HIP(hipStreamWaitEvent(consumer, produced, 0));
    EXPECT_HIP(hipMemcpyPeerAsync(target, to, source, from, sizeof(int), consumer));
    EXPECT_HIP(hipStreamWriteValue32(consumer, source, 8, 0));
    EXPECT_HIP(hipStreamWaitValue32(producer, source, 8, hipStreamWaitValueEq));
    EXPECT_HIP_ERROR(hipEventQuery(produced), hipErrorNotReady);
    gate.open();
    ASSERT_TRUE(finishes(producer));
    EXPECT_EQ(target.read(), Ints{9});
  }
}

namespace {

__global__ void trap_when_told(const volatile int* go) {
  while (*go == 0) {
  }
  __trap();
}

/// The host calls nothing of HIP's after the fault, so the runtime must notice it alone.
[[noreturn]] void exit_once_callbacks_report_a_fault() {
  static std::atomic<int> failures = 0;
  const auto count = [](hipStream_t, hipError_t status, void*) { failures += status == hipErrorLaunchFailure; };
  const PinnedInt go, never;
  const Apart stream, waiter;
  trap_when_told<<<1, 1, 0, stream>>>(go.data());
  REQUIRE_HIP(hipStreamWaitValue32(waiter, never.data(), 1, hipStreamWaitValueEq));
  for (const Apart* each : {&stream, &stream, &waiter}) REQUIRE_HIP(hipStreamAddCallback(*each, count, nullptr, 0));
  go.value() = 1;
  std::_Exit(eventually([] { return failures == 3; }) ? 0 : 1);
}

}  // namespace

TEST(IndependenceDeathTest, CallbacksRunAfterAFault) {
  EXPECT_EXIT(exit_once_callbacks_report_a_fault(), testing::ExitedWithCode(0), "");
}
