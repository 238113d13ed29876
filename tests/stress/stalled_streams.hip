// The waits that HIP implies still happen when a stream is far behind the host.
#include "stress.h"

namespace conformance {
namespace {

class StalledStreams : public testing::Test {
 protected:
  // Compiling the kernel would outlast the delays.
  void SetUp() override {
    append_digit<<<1, 1>>>(number.data(), 0);
    finish_kernels();
  }

  /// Reads `number` in the stream's order, and waits for no other stream.
  int read_in(hipStream_t stream) const {
    REQUIRE_HIP(hipMemcpyAsync(pinned, number, sizeof(int), hipMemcpyDeviceToHost, stream));
    REQUIRE_HIP(hipStreamSynchronize(stream));
    return pinned.value();
  }

  const DeviceBuffer<int> number{1};
  const PinnedInt pinned;
  const Stream blocking;
  const Stream non_blocking{hipStreamNonBlocking};
};

TEST_F(StalledStreams, ACopyInABlockingStreamWaitsForTheNullStream) {
  append_digit_late(nullptr, number, 1);
  EXPECT_EQ(read_in(blocking), 1);
}

TEST_F(StalledStreams, AnAsynchronousCopyIsDoneWithPageableMemoryOnReturn) {
  int pageable = 5;
  delay(blocking, 50);
  ASSERT_HIP(hipMemcpyAsync(number, &pageable, sizeof(int), hipMemcpyHostToDevice, blocking));
  pageable = -1;
  EXPECT_EQ(read_in(blocking), 5);

  append_digit_late(blocking, number, 6);
  ASSERT_HIP(hipMemcpyAsync(&pageable, number, sizeof(int), hipMemcpyDeviceToHost, blocking));
  EXPECT_EQ(pageable, 56);
}

TEST_F(StalledStreams, AnAsynchronousCopyReadsPinnedMemoryAfterTheKernelThatWritesIt) {
  append_digit_late(blocking, pinned.data(), 7);
  ASSERT_HIP(hipMemcpyAsync(number, pinned, sizeof(int), hipMemcpyHostToDevice, blocking));
  EXPECT_EQ(number.read(), Ints{7});
}

TEST_F(StalledStreams, AWaitOutlivesItsEvent) {
  append_digit_late(blocking, number, 8);
  {
    const Event event;
    ASSERT_HIP(hipEventRecord(event, blocking));
    ASSERT_HIP(hipStreamWaitEvent(non_blocking, event, 0));
  }
  EXPECT_EQ(read_in(non_blocking), 8);
}

TEST_F(StalledStreams, FreeingWaitsForAKernelThatNeverUsedTheAllocation) {
  {
    const DeviceBuffer<int> unused(1);
    append_digit_late(non_blocking, pinned.data(), 9);
  }
  EXPECT_EQ(pinned.value(), 9);
}

TEST_F(StalledStreams, ASpoiledCaptureDropsItsKernelsAndLeavesTheStreamUsable) {
  CapturedGraph graph;
  void* memory = nullptr;
  append_digit_late(blocking, number, 1);
  ASSERT_HIP(hipStreamBeginCapture(blocking, hipStreamCaptureModeGlobal));
  append_digit<<<1, 1, 0, blocking>>>(number.data(), 2);
  EXPECT_HIP_ERROR(hipMalloc(&memory, sizeof(int)), hipErrorStreamCaptureUnsupported);
  EXPECT_HIP_ERROR(hipStreamEndCapture(blocking, graph.out()), hipErrorStreamCaptureInvalidated);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorStreamCaptureInvalidated);
  EXPECT_EQ(read_in(blocking), 1);
}

}  // namespace
}  // namespace conformance
