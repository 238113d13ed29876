// Each call that takes a stream does its work in that stream. Also the queries about streams.
#include "stream_calls.h"

namespace conformance {
namespace {

TEST(StreamCalls, RunInTheOrderOfTheirStream) {
  Squares squares;
  const Stream stream(hipStreamNonBlocking);
  ANSWER(hipFuncAttributes, hipFuncGetAttributes(&answer, squares.kernel));  // Loads it before a gate's time runs.
  for (const auto& [text, make, expected] : kQueuedCalls) {
    SCOPED_TRACE(text);
    // Work that went to the null stream, or was done at once, would be cleared afterwards.
    Gate gate(stream);
    squares.clear(stream);
    EXPECT_HIP(make(squares, stream));
    EXPECT_HIP(hipStreamSynchronize(nullptr));
    gate.open();
    EXPECT_EQ(squares.written(stream), expected);
  }
}

TEST(StreamCalls, BecomeNodesInACapture) {
  const Stream stream;
  expect_capture_of_each_call(stream, stream);
}

TEST(StreamCalls, RefuseADestroyedStreamAndWriteNothing) {
  Squares squares;
  const hipStream_t destroyed = Stream();
  squares.clear(nullptr);
  for (const auto& [text, make, expected] : kQueuedCalls)
    EXPECT_HIP_ERROR(make(squares, destroyed), hipErrorContextIsDestroyed) << text;
  EXPECT_EQ(squares.written(nullptr), Ints(kInts));
}

TEST(StreamCalls, WithNoStreamFollowTheBlockingOnes) {
  Squares squares;
  const Stream blocking;
  for (const auto& [text, make, expected] : kDefaultStreamCalls) {
    SCOPED_TRACE(text);
    squares.clear(blocking);
    EXPECT_HIP(make(squares, nullptr));
    EXPECT_EQ(squares.written(blocking), expected);
  }
}

TEST(StreamCalls, StayWithinTheirMemoryAndDevices) {
  Squares s;
  s.clear(nullptr);
  EXPECT_INVALID_VALUE(hipMemsetD8(s.to + 1, 1, kBytes));
  EXPECT_INVALID_VALUE(hipMemsetD16Async(s.to, 1, 2 * kInts + 1));
  EXPECT_INVALID_VALUE(hipMemsetD2D16(s.to, kPitch, 1, 9, 2));
  EXPECT_INVALID_VALUE(hipMemsetD2D32Async(s.to, kPitch, 1, 4, 5));
  EXPECT_INVALID_VALUE(hipMemcpyDtoD(s.to + 1, s.from, kBytes));
  EXPECT_INVALID_VALUE(hipMemcpyDtoA(s.to_array, 4, s.from, kPitch));
  EXPECT_INVALID_VALUE(hipMemcpyAtoD(s.to, nullptr, 0, 4));
  EXPECT_INVALID_VALUE(hipMemcpyFromArray(s.to, s.from_array, 4, 0, kBytes, hipMemcpyDefault));
  EXPECT_INVALID_VALUE(hipMemcpy2DToArrayAsync(s.to_array, 0, 1, s.from, kPitch, kPitch, 4, hipMemcpyDefault));
  EXPECT_INVALID_VALUE(hipMemcpyToSymbolAsync(target_variable, s.from, kBytes, 4, hipMemcpyDefault));
  EXPECT_INVALID_VALUE(hipMemcpy3DAsync(nullptr));
  EXPECT_HIP_ERROR(hipMemcpyFromSymbolAsync(s.to, source_variable, 4, 0, hipMemcpyHostToDevice),
                   hipErrorInvalidMemcpyDirection);
  EXPECT_HIP_ERROR(hipMemcpy2DFromArrayAsync(s.to, 4, s.from_array, 0, 0, 8, 2, hipMemcpyDefault),
                   hipErrorInvalidPitchValue);
  EXPECT_HIP_ERROR(hipMemcpyPeerAsync(s.to, device_count(), s.from, 0, 4), hipErrorInvalidDevice);
  hipMemcpy3DPeerParms copy = *s.peer_box();
  copy.srcDevice = device_count();
  EXPECT_HIP_ERROR(hipMemcpy3DPeer(&copy), hipErrorInvalidDevice);
  EXPECT_INVALID_VALUE(hipStreamBatchMemOp(nullptr, 0, nullptr, 0));
  EXPECT_EQ(s.written(nullptr), Ints(kInts));
}

hipSynchronizationPolicy policy_of(hipStream_t stream) {
  return ANSWER(hipStreamAttrValue, hipStreamGetAttribute(stream, hipStreamAttributeSynchronizationPolicy, &answer))
      .syncPolicy;
}

TEST(StreamQueries, AttributesAreKeptAndCopied) {
  const Stream first;
  const Stream second;
  hipStreamAttrValue value{};
  value.syncPolicy = hipSyncPolicyYield;
  ASSERT_HIP(hipStreamSetAttribute(first, hipStreamAttributeSynchronizationPolicy, &value));
  EXPECT_EQ(policy_of(first), hipSyncPolicyYield);
  EXPECT_EQ(policy_of(second), hipSyncPolicyAuto);
  ASSERT_HIP(hipStreamCopyAttributes(second, first));
  EXPECT_EQ(policy_of(second), hipSyncPolicyYield);

  value.syncPolicy = static_cast<hipSynchronizationPolicy>(0);
  EXPECT_INVALID_VALUE(hipStreamSetAttribute(first, hipStreamAttributeSynchronizationPolicy, &value));
  EXPECT_INVALID_VALUE(hipStreamGetAttribute(first, hipLaunchAttributeCooperative, &value));
  EXPECT_EQ(policy_of(first), hipSyncPolicyYield);
}

TEST(StreamQueries, EachHasItsDeviceAndAnIdOfItsOwn) {
  const int last = device_count() - 1;
  const Stream first;
  ASSERT_HIP(hipSetDevice(last));
  const Stream second;
  ASSERT_HIP(hipSetDevice(0));
  EXPECT_EQ(ANSWER(int, hipStreamGetDevice(second, &answer)), last);
  EXPECT_EQ(ANSWER(int, hipStreamGetDevice(nullptr, &answer)), 0);
  EXPECT_INVALID_VALUE(hipStreamGetDevice(first, nullptr));

  const auto id_of = [](hipStream_t stream) { return ANSWER(unsigned long long, hipStreamGetId(stream, &answer)); };
  EXPECT_NE(id_of(first), id_of(second));
  EXPECT_NE(id_of(nullptr), id_of(hipStreamPerThread));
  EXPECT_EQ(id_of(nullptr), id_of(hipStreamLegacy));
}

TEST(StreamQueries, AMaskOfComputeUnitsComesBack) {
  const auto units = static_cast<uint32_t>(device_properties().multiProcessorCount);
  const auto mask_of = [&](hipStream_t stream) {
    std::vector<uint32_t> mask((units + 31) / 32, 0x5a);
    REQUIRE_HIP(hipExtStreamGetCUMask(stream, mask.size(), mask.data()));
    return mask;
  };
  const std::vector<uint32_t> all = mask_of(nullptr);
  for (uint32_t unit = 0; unit < 32 * all.size(); ++unit) EXPECT_EQ((all[unit / 32] >> unit % 32) & 1, unit < units);

  std::vector<uint32_t> only_first(all.size());
  only_first[0] = 1;
  Owned<hipStream_t, hipStreamDestroy> stream;
  EXPECT_INVALID_VALUE(hipExtStreamCreateWithCUMask(stream.out(), 0, only_first.data()));
  ASSERT_HIP(hipExtStreamCreateWithCUMask(stream.out(), only_first.size(), only_first.data()));
  EXPECT_EQ(mask_of(stream), only_first);
  EXPECT_INVALID_VALUE(hipExtStreamGetCUMask(stream, 0, only_first.data()));

  Squares squares;
  squares.clear(stream);
  EXPECT_HIP(launch_with_chevrons(squares, stream));
  EXPECT_EQ(squares.written(stream), kRun);
}

TEST(StreamQueries, EachCaptureHasAnIdOfItsOwn) {
  const Stream stream;
  hipStreamCaptureStatus status{};
  unsigned long long ids[2]{};
  for (unsigned long long& id : ids) {
    CapturedGraph graph;
    ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    EXPECT_HIP(hipStreamGetCaptureInfo(stream, &status, &id));
    EXPECT_EQ(status, hipStreamCaptureStatusActive);
    ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));
  }
  EXPECT_NE(ids[0], ids[1]);
  EXPECT_HIP(hipStreamGetCaptureInfo(stream, &status, nullptr));
  EXPECT_EQ(status, hipStreamCaptureStatusNone);
}

TEST(StreamQueries, APlainEventIsTimed) {
  Owned<hipEvent_t, hipEventDestroy> event;
  EXPECT_INVALID_VALUE(hipEventCreate(nullptr));
  ASSERT_HIP(hipEventCreate(event.out()));
  ASSERT_HIP(hipEventRecord(event));
  ASSERT_HIP(hipEventSynchronize(event));
  EXPECT_EQ(ANSWER(float, hipEventElapsedTime(&answer, event, event)), 0);
}

}  // namespace
}  // namespace conformance
