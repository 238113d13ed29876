// Under -fgpu-default-stream=per-thread, each call that may use the default stream links to its variant with the suffix
// _spt, for which the null stream means hipStreamPerThread. This is a program of its own, because the inline helpers
// compile differently with the flag.
#include <future>

#include "stream_calls.h"

namespace conformance {
namespace {

TEST(PerThread, QueuedCallsGoToTheThreadsStream) { expect_capture_of_each_call(hipStreamPerThread, nullptr); }

TEST(PerThread, CallsWithNoStreamPassAStreamThatWouldHoldTheLegacyOne) {
  Squares squares;
  const Stream held;
  for (const auto& [text, make, expected] : kDefaultStreamCalls) {
    SCOPED_TRACE(text);
    ASSERT_HIP(make(squares, nullptr));  // A driver may wait for the whole device as it loads what a call needs.
    squares.clear(hipStreamPerThread);
    ASSERT_EQ(squares.written(hipStreamPerThread), Ints(kInts));

    const Gate gate(held);
    EXPECT_HIP(make(squares, nullptr));
    EXPECT_EQ(squares.written(hipStreamPerThread), expected);
    ASSERT_HIP_ERROR(hipStreamQuery(held), hipErrorNotReady);
  }
}

TEST(PerThread, QueriesAndWaitsCoverNoOtherStream) {
  const Stream held;
  const Event event;
  const Gate gate(held);
  EXPECT_HIP(hipEventRecord(event));
  EXPECT_HIP(hipEventSynchronize(event));
  EXPECT_HIP(hipStreamSynchronize(nullptr));
  EXPECT_HIP(hipStreamQuery(nullptr));
  EXPECT_HIP_ERROR(hipStreamQuery(hipStreamLegacy), hipErrorNotReady);

  Gate own(hipStreamPerThread);
  EXPECT_HIP(hipEventRecord(event));
  EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);
  EXPECT_HIP_ERROR(hipStreamQuery(nullptr), hipErrorNotReady);
}

TEST(PerThread, TheNullStreamHasItsAttributes) {
  const auto id_of = [](hipStream_t stream) { return ANSWER(unsigned long long, hipStreamGetId(stream, &answer)); };
  EXPECT_EQ(id_of(nullptr), id_of(hipStreamPerThread));
  EXPECT_NE(id_of(nullptr), id_of(hipStreamLegacy));
  EXPECT_NE(id_of(nullptr), std::async(std::launch::async, id_of, nullptr).get());
  EXPECT_EQ(ANSWER(unsigned, hipStreamGetFlags(nullptr, &answer)), unsigned{hipStreamDefault});
  EXPECT_EQ(ANSWER(int, hipStreamGetPriority(nullptr, &answer)), 0);

  constexpr auto kPolicy = hipStreamAttributeSynchronizationPolicy;
  const Stream copy;
  hipStreamAttrValue value{};
  value.syncPolicy = hipSyncPolicySpin;
  ASSERT_HIP(hipStreamSetAttribute(nullptr, kPolicy, &value));
  ASSERT_HIP(hipStreamCopyAttributes(copy, nullptr));
  for (const hipStream_t stream : {hipStream_t{}, hipStreamPerThread, hipStream_t{copy}, hipStreamLegacy})
    EXPECT_EQ(ANSWER(hipStreamAttrValue, hipStreamGetAttribute(stream, kPolicy, &answer)).syncPolicy,
              stream == hipStreamLegacy ? hipSyncPolicyAuto : hipSyncPolicySpin);
}

TEST(PerThread, FunctionsFoundByNameAreTwinsByDefault) {
  const auto null_streams_id = [](void* function) {
    return ANSWER(unsigned long long, reinterpret_cast<decltype(&hipStreamGetId)>(function)(nullptr, &answer));
  };
  for (const unsigned flags : {hipEnableDefault, hipEnableLegacyStream}) {
    const hipStream_t meant = flags == hipEnableDefault ? hipStreamPerThread : hipStreamLegacy;
    const auto id = ANSWER(unsigned long long, hipStreamGetId(meant, &answer));
    EXPECT_EQ(null_streams_id(ANSWER(void*, hipGetProcAddress("hipStreamGetId", &answer, HIP_VERSION, flags))), id);
    EXPECT_EQ(null_streams_id(ANSWER(void*, hipGetDriverEntryPoint("hipStreamGetId", &answer, flags))), id);
  }
}

// The legacy stream can neither be captured nor take work meanwhile.
TEST(PerThread, TheNullStreamIsCaptured) {
  const Graph graph;
  const Event awaited;
  const Event recorded;
  const PinnedSquare words;
  *words.at(0) = *words.at(1) = 1;
  const hipMemPool_t pool = ANSWER(hipMemPool_t, hipDeviceGetMemPool(&answer, 0));
  hipGraphNode_t first = ANSWER(hipGraphNode_t, hipGraphAddEmptyNode(&answer, graph, nullptr, 0));
  ASSERT_HIP(hipStreamBeginCaptureToGraph(nullptr, graph, nullptr, nullptr, 0, hipStreamCaptureModeGlobal));
  EXPECT_EQ(ANSWER(hipStreamCaptureStatus, hipStreamIsCapturing(nullptr, &answer)), hipStreamCaptureStatusActive);
  EXPECT_EQ(ANSWER(hipStreamCaptureStatus, hipStreamGetCaptureInfo(nullptr, &answer, nullptr)),
            hipStreamCaptureStatusActive);

  const auto expect_latest = [](hipError_t result, hipGraphNodeType type) {
    hipStreamCaptureStatus status{};
    const hipGraphNode_t* latest = nullptr;
    size_t count = 0;
    EXPECT_HIP(result) << type;
    ASSERT_HIP(hipStreamGetCaptureInfo_v2(nullptr, &status, nullptr, nullptr, &latest, &count));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(node_type(*latest), type);
  };
  void* memory = nullptr;
  expect_latest(hipStreamUpdateCaptureDependencies(nullptr, &first, 1), hipGraphNodeTypeEmpty);
  expect_latest(hipMallocAsync(&memory, 8, nullptr), hipGraphNodeTypeMemAlloc);
  expect_latest(hipFreeAsync(memory, nullptr), hipGraphNodeTypeMemFree);
  expect_latest(hipMallocFromPoolAsync(&memory, 8, pool, nullptr), hipGraphNodeTypeMemAlloc);
  expect_latest(hipFreeAsync(memory, nullptr), hipGraphNodeTypeMemFree);
  expect_latest(hipStreamWaitValue32(nullptr, words, 1, hipStreamWaitValueEq), hipGraphNodeTypeBatchMemOp);
  expect_latest(hipStreamWaitEvent(nullptr, awaited, hipEventWaitExternal), hipGraphNodeTypeWaitEvent);
  expect_latest(hipStreamWaitValue64(nullptr, words, 1, hipStreamWaitValueGte), hipGraphNodeTypeBatchMemOp);
  expect_latest(hipEventRecordWithFlags(recorded, nullptr, hipEventRecordExternal), hipGraphNodeTypeEventRecord);
  EXPECT_EQ(ANSWER(hipGraph_t, hipStreamEndCapture(nullptr, &answer)), graph);
}

TEST(PerThread, AGraphIsUploadedToItAndRunsInIt) {
  const PinnedSquare target;
  const Graph graph;
  const hipHostNodeParams call{write_run, target};
  ANSWER(hipGraphNode_t, hipGraphAddHostNode(&answer, graph, nullptr, 0, &call));
  Owned<hipGraphExec_t, hipGraphExecDestroy> executable;
  hipGraphInstantiateParams parameters{nullptr, hipGraphInstantiateFlagUpload, hipGraphInstantiateError, nullptr};
  ASSERT_HIP(hipGraphInstantiateWithParams(executable.out(), graph, &parameters));
  EXPECT_EQ(parameters.result_out, hipGraphInstantiateSuccess);

  const Stream held;
  const Gate gate(held);
  EXPECT_HIP(hipGraphUpload(executable, nullptr));
  EXPECT_HIP(hipGraphLaunch(executable, nullptr));
  EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
  EXPECT_EQ(Ints(target.at(0), target.at(kInts)), kRun);
  EXPECT_HIP_ERROR(hipStreamQuery(held), hipErrorNotReady);
}

TEST(PerThread, ManagedMemoryIsAttachedAndPrefetchedInIt) {
  Owned<void*, hipFree> memory;
  ASSERT_HIP(hipMallocManaged(memory.out(), 64));
  const auto last_prefetch = [&] {
    REQUIRE_HIP(hipStreamSynchronize(hipStreamPerThread));
    return ANSWER(int, hipMemRangeGetAttribute(&answer, 4, hipMemRangeAttributeLastPrefetchLocation, memory, 64));
  };
  EXPECT_HIP(hipMemPrefetchAsync(memory, 64, 0));
  EXPECT_EQ(last_prefetch(), 0);
  EXPECT_HIP(hipMemPrefetchAsync_v2(memory, 64, {hipMemLocationTypeHost, 0}, 0));
  EXPECT_EQ(last_prefetch(), hipCpuDeviceId);

  // Memory cannot belong to the legacy stream alone.
  EXPECT_HIP(hipStreamAttachMemAsync(nullptr, memory, 0, hipMemAttachSingle));
  EXPECT_INVALID_VALUE(hipStreamAttachMemAsync(hipStreamLegacy, memory, 0, hipMemAttachSingle));
}

}  // namespace
}  // namespace conformance
