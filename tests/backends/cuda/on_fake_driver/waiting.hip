// Calls that the driver would make wait for the whole GPU. Here the GPU stays busy, so a wrong wait is a hang.
#include "kernels.h"

using namespace fake_cuda;

PROCESS_TEST(Waiting, AFirstLaunchReturnsBehindAWaitForAWord) {
  define_append_digit();
  const DeviceBuffer<int> number(1);
  const PinnedInt word;
  const Stream stream(hipStreamNonBlocking);
  ASSERT_HIP(hipStreamWaitValue32(stream, word.data(), 1, hipStreamWaitValueEq, ~0U));
  append_digit<<<1, 1, 0, stream>>>(number.data(), 7);
  EXPECT_HIP_ERROR(hipStreamQuery(stream), hipErrorNotReady);
  EXPECT_TRUE(launches().empty());
  word.value() = 1;
  ASSERT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(number.read(), Ints{7});
}

PROCESS_TEST(Waiting, APoolWaitsForNoOtherStream) {
  const Stream busy(hipStreamNonBlocking);
  const Stream stream(hipStreamNonBlocking);
  HeldKernel held("linger");
  linger<<<1, 1, 0, busy>>>();
  hipMemPool_t pool = nullptr;
  ASSERT_HIP(hipDeviceGetDefaultMemPool(&pool, 0));
  for (const size_t bytes : {4 << 10, 64 << 20}) {
    void* memory = nullptr;
    ASSERT_HIP(hipMallocAsync(&memory, bytes, stream));
    ASSERT_HIP(hipFreeAsync(memory, stream));
    ASSERT_HIP(hipStreamSynchronize(stream));
    ASSERT_HIP(hipMemPoolTrimTo(pool, 0));
  }
  EXPECT_HIP_ERROR(hipStreamQuery(busy), hipErrorNotReady);
}
