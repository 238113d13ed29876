// How the back end avoids the driver calls that wait for an idle GPU, and how it lives beside other users of the driver
// in the same process.
#include <dlfcn.h>

#include "kernels.h"

using namespace fake_cuda;

namespace {

template <class... Arguments>
void driver(const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_DEFAULT, name));
  ASSERT_EQ(function(arguments...), 0) << name;
}

__global__ void allocating(void** block) { *block = malloc(1); }

void start_lingering(hipStream_t stream) {
  linger<<<1, 1, 0, stream>>>();
  ASSERT_TRUE(eventually([] { return !launches().empty(); }));
}

}  // namespace

PROCESS_TEST(BusyGpu, AFirstLaunchThatCannotBeLoadedRunsInASpareContext) {
  define_append_digit();
  const DeviceBuffer<int> number(1);
  const Stream busy(hipStreamNonBlocking), other(hipStreamNonBlocking);
  HeldKernel held("linger");
  start_lingering(busy);
  append_digit<<<1, 1, 0, other>>>(number.data(), 1);
  append_digit<<<1, 1, 0, other>>>(number.data(), 2);
  EXPECT_HIP(hipStreamSynchronize(other));
  EXPECT_EQ(live_objects()["context"], 2U);

  held.release();
  EXPECT_HIP(hipStreamSynchronize(busy));
  append_digit<<<1, 1>>>(number.data(), 3);
  EXPECT_EQ(number.read(), Ints{123});
  EXPECT_EQ(live_objects()["context"], 1U);
}

PROCESS_TEST(BusyGpu, WithNoRoomForASpareContextAFirstLaunchWaits) {
  define_append_digit();
  const DeviceBuffer<int> number(1);
  const Stream busy(hipStreamNonBlocking), other;
  HeldKernel held("linger");
  start_lingering(busy);
  fail_call("cuCtxCreate_v2", cu::Result::out_of_memory);
  append_digit<<<1, 1, 0, other>>>(number.data(), 1);
  EXPECT_TRUE(eventually([] { return call_count("cuCtxCreate_v2") != 0; }));
  held.release();
  EXPECT_EQ(number.read(), Ints{1});
}

PROCESS_TEST(BusyGpu, FreedMemoryIsReusedAndGoesBackOnceTheGpuIsIdle) {
  const Stream busy(hipStreamNonBlocking), other(hipStreamNonBlocking);
  HeldKernel held("linger");
  start_lingering(busy);
  size_t before = 0, after = 0, total = 0;
  ASSERT_HIP(hipMemGetInfo(&before, &total));
  for (int round = 0; round < 100; ++round) {
    void* memory = nullptr;
    ASSERT_HIP(hipMallocAsync(&memory, total / 16, other));
    ASSERT_HIP(hipFreeAsync(memory, other));
    ASSERT_HIP(hipStreamSynchronize(other));
  }
  held.release();
  EXPECT_HIP(hipStreamSynchronize(busy));
  ASSERT_HIP(hipMemGetInfo(&after, &total));
  EXPECT_EQ(after, before);
}

PROCESS_TEST(BusyGpu, ACallbackBehindAFaultGetsTheError) {
  static std::atomic<hipError_t> status = hipSuccess;
  HeldKernel held("linger");
  start_lingering(nullptr);
  ASSERT_HIP(hipStreamAddCallback(nullptr, [](hipStream_t, hipError_t error, void*) { status = error; }, nullptr, 0));
  held.release(cu::Result::illegal_address);
  EXPECT_TRUE(eventually([] { return status == hipErrorIllegalAddress; }));
}

PROCESS_TEST(Heap, IsSizedOnlyForAKernelThatUsesIt) {
  const DeviceBuffer<void*> block(1);
  ASSERT_HIP(hipDeviceSetLimit(hipLimitMallocHeapSize, size_t{1} << 30));
  linger<<<1, 1>>>();
  finish_kernels();
  EXPECT_EQ(call_count("cuCtxSetLimit"), 0U);
  allocating<<<1, 1>>>(block);
  finish_kernels();
  size_t bytes = 0;
  driver("cuCtxGetLimit", &bytes, cu::Limit::heap_bytes);
  EXPECT_GT(bytes, size_t{1} << 30);
  EXPECT_HIP_ERROR(hipDeviceSetLimit(hipLimitMallocHeapSize, bytes + 1), hipErrorInvalidValue);
}

PROCESS_TEST(OtherUsers, KeepTheirContextAndTheirMemoryCanBeCopied) {
  const DeviceBuffer<int> own(1);
  cu::Context theirs = nullptr, current = nullptr;
  void* foreign = nullptr;
  driver("cuCtxCreate_v2", &theirs, 0U, 0);
  driver("cuMemAlloc_v2", &foreign, sizeof(int));
  int number = 42;
  EXPECT_HIP(hipMemcpy(foreign, &number, sizeof number, hipMemcpyHostToDevice));
  EXPECT_HIP(hipMemcpy(own, foreign, sizeof number, hipMemcpyDefault));
  EXPECT_EQ(own.read(), Ints{42});
  EXPECT_HIP_ERROR(hipMemcpy(own, static_cast<char*>(foreign) + 1, sizeof number, hipMemcpyDefault),
                   hipErrorInvalidValue);
  (void)hipGetLastError();
  linger<<<1, 1>>>();
  finish_kernels();
  driver("cuCtxGetCurrent", &current);
  EXPECT_EQ(current, theirs);
}
