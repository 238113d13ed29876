// Capturing streams into graphs.
#include <functional>
#include <thread>

#include "fixtures.h"

namespace conformance {
namespace {

hipStreamCaptureStatus status_of(hipStream_t stream) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  REQUIRE_HIP(hipStreamIsCapturing(stream, &status));
  return status;
}

TEST(Capture, RunsNothingAndKeepsAddressesForEachReplay) {
  const Stream stream;
  const DeviceBuffer<int> number(1);
  int in = 0;
  int out = 0;
  CapturedGraph graph;
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  ASSERT_HIP(hipMemcpyAsync(number, &in, sizeof in, hipMemcpyHostToDevice, stream));
  append_digit<<<1, 1, 0, stream>>>(number.data(), 9);
  ASSERT_HIP(hipMemcpyAsync(&out, number, sizeof out, hipMemcpyDeviceToHost, stream));
  ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));
  EXPECT_EQ(number.read(), Ints{0});

  const Executable executable(graph);
  for (in = 1; in <= 2; ++in) {
    executable.run();
    EXPECT_EQ(out, in * 10 + 9);
  }
}

__global__ void combine(int* out, const int* scaled, int factor, const int* added) { *out = *scaled * factor + *added; }

TEST(Capture, ForksAndJoinsThroughEvents) {
  const Stream origin;
  const Stream branch;
  const Event fork;
  const Event join;
  const DeviceBuffer<int> numbers(Ints{0, 0, 0, 0, 1});
  int *const top = numbers, *const left = top + 1, *const right = top + 2, *const bottom = top + 3,
             *const one = top + 4;

  ASSERT_HIP(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  combine<<<1, 1, 0, origin>>>(top, bottom, 1, one);
  ASSERT_HIP(hipEventRecord(fork, origin));
  EXPECT_EQ(status_of(branch), hipStreamCaptureStatusNone);
  ASSERT_HIP(hipStreamWaitEvent(branch, fork));
  EXPECT_EQ(status_of(branch), hipStreamCaptureStatusActive);
  combine<<<1, 1, 0, origin>>>(left, top, 2, one);
  combine<<<1, 1, 0, branch>>>(right, top, 3, one);
  ASSERT_HIP(hipEventRecord(join, branch));
  ASSERT_HIP(hipStreamWaitEvent(origin, join));
  combine<<<1, 1, 0, origin>>>(bottom, left, 10, right);
  hipGraph_t graph = nullptr;
  ASSERT_HIP(hipStreamEndCapture(origin, &graph));
  EXPECT_EQ(status_of(branch), hipStreamCaptureStatusNone);
  EXPECT_EQ(numbers.read(), (Ints{0, 0, 0, 0, 1}));

  size_t roots = 0;
  EXPECT_HIP(hipGraphGetRootNodes(graph, nullptr, &roots));
  EXPECT_EQ(roots, 1U);
  EXPECT_EQ(node_count(graph), 4U);
  EXPECT_EQ(edge_count(graph), 4U);

  // Each launch starts from the result of the one before.
  const Executable executable(graph);
  ASSERT_HIP(hipGraphDestroy(graph));
  int expected = 0;
  for (int launch = 0; launch < 4; ++launch) {
    EXPECT_HIP(hipGraphLaunch(executable, branch));
    expected = 23 * (expected + 1) + 11;
  }
  EXPECT_EQ(numbers.read()[3], expected);
}

TEST(Capture, ABranchMustBeJoined) {
  const Stream origin;
  const Stream branch;
  const Event fork;
  const DeviceBuffer<int> number(1);
  CapturedGraph graph;
  ASSERT_HIP(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  ASSERT_HIP(hipEventRecord(fork, origin));
  ASSERT_HIP(hipStreamWaitEvent(branch, fork));
  ASSERT_HIP(hipMemsetAsync(number, 0, sizeof(int), branch));
  EXPECT_HIP_ERROR(hipStreamEndCapture(branch, graph.out()), hipErrorStreamCaptureUnmatched);
  EXPECT_HIP_ERROR(hipStreamEndCapture(origin, graph.out()), hipErrorStreamCaptureUnjoined);
  EXPECT_HIP(hipStreamSynchronize(branch));
}

TEST(Capture, AForbiddenCallSpoilsItUntilItEnds) {
  const Stream stream;
  const Stream other;
  const DeviceBuffer<int> number(1);
  void* memory = nullptr;
  const std::pair<std::function<hipError_t()>, hipError_t> calls[] = {
      {[&] { return hipMalloc(&memory, 4); }, hipErrorStreamCaptureUnsupported},
      {[&] { return hipDeviceSynchronize(); }, hipErrorStreamCaptureUnsupported},
      {[&] { return hipStreamSynchronize(stream); }, hipErrorStreamCaptureUnsupported},
      {[&] { return hipStreamSynchronize(other); }, hipErrorStreamCaptureUnsupported},
      {[&] { return hipMemset(number, 1, 4); }, hipErrorStreamCaptureImplicit},
      {[&] { return hipMemcpy(&memory, number, 4, hipMemcpyDeviceToHost); }, hipErrorStreamCaptureImplicit},
  };
  for (const auto& [call, code] : calls) {
    CapturedGraph graph;
    ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    EXPECT_HIP_ERROR(call(), code);
    EXPECT_EQ(status_of(stream), hipStreamCaptureStatusInvalidated);
    EXPECT_HIP_ERROR(hipMemsetAsync(number, 1, 4, stream), hipErrorStreamCaptureInvalidated);
    EXPECT_HIP_ERROR(hipStreamEndCapture(stream, graph.out()), hipErrorStreamCaptureInvalidated);
    EXPECT_HIP(hipStreamSynchronize(stream));
  }
  EXPECT_EQ(number.read(), Ints{0});
}

TEST(Capture, ItsModeSaysWhichThreadsItBinds) {
  const Stream stream(hipStreamNonBlocking);
  CapturedGraph graph;
  void* memory[2] = {};
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
  std::thread([&] {
    EXPECT_HIP(hipMalloc(&memory[0], 4));
    EXPECT_HIP_ERROR(hipStreamEndCapture(stream, graph.out()), hipErrorStreamCaptureWrongThread);
  }).join();
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  ASSERT_HIP(hipThreadExchangeStreamCaptureMode(&mode));
  EXPECT_HIP(hipMalloc(&memory[1], 4));
  ASSERT_HIP(hipThreadExchangeStreamCaptureMode(&mode));
  EXPECT_HIP(hipStreamEndCapture(stream, graph.out()));
  for (void* piece : memory) EXPECT_HIP(hipFree(piece));
}

TEST(Capture, NeedsAStreamOfItsOwn) {
  const Stream stream;
  CapturedGraph graph;
  EXPECT_HIP_ERROR(hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal), hipErrorStreamCaptureUnsupported);
  EXPECT_HIP_ERROR(hipStreamEndCapture(stream, graph.out()), hipErrorIllegalState);
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  EXPECT_HIP_ERROR(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipErrorIllegalState);
  EXPECT_HIP(hipStreamEndCapture(stream, graph.out()));
}

TEST(Capture, MixesWithNodesAddedByHand) {
  const Stream stream;
  const DeviceBuffer<int> number(1);
  const Graph graph;
  ASSERT_HIP(hipStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, hipStreamCaptureModeGlobal));
  append_digit<<<1, 1, 0, stream>>>(number.data(), 1);

  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  hipGraph_t growing = nullptr;
  const hipGraphNode_t* last = nullptr;
  size_t count = 0;
  ASSERT_HIP(hipStreamGetCaptureInfo_v2(stream, &status, nullptr, &growing, &last, &count));
  ASSERT_EQ(growing, graph);
  ASSERT_EQ(count, 1U);
  hipKernelNodeParams again{};
  hipGraphNode_t added = nullptr;
  ASSERT_HIP(hipGraphKernelNodeGetParams(last[0], &again));
  ASSERT_HIP(hipGraphAddKernelNode(&added, growing, last, count, &again));
  ASSERT_HIP(hipStreamUpdateCaptureDependencies(stream, &added, 1, hipStreamSetCaptureDependencies));

  append_digit<<<1, 1, 0, stream>>>(number.data(), 2);
  ASSERT_HIP(hipStreamEndCapture(stream, &growing));
  EXPECT_EQ(edge_count(graph), 2U);
  Executable(graph).run();
  EXPECT_EQ(number.read(), Ints{112});
}

TEST(Capture, TurnsAGraphLaunchAndAnExternalRecordIntoNodes) {
  const Stream stream;
  const Event event;
  const Graph inner;
  const Executable executable(inner);
  CapturedGraph graph;
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  ASSERT_HIP(hipGraphLaunch(executable, stream));
  ASSERT_HIP(hipEventRecordWithFlags(event, stream, hipEventRecordExternal));
  ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));

  hipGraphNode_t nodes[2] = {};
  size_t count = 2;
  hipEvent_t recorded = nullptr;
  ASSERT_HIP(hipGraphGetNodes(graph, nodes, &count));
  EXPECT_EQ(node_type(nodes[0]), hipGraphNodeTypeGraph);
  ASSERT_HIP(hipGraphEventRecordNodeGetEvent(nodes[1], &recorded));
  EXPECT_EQ(recorded, event);
}

}  // namespace
}  // namespace conformance
