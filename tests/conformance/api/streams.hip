// Launches, streams, events and host functions.
#include <hip/hip_ext.h>

#include "fixtures.h"

namespace conformance {
namespace {

template <class First, class Second>
__global__ void add_pair(int* out, First first, Second second) {
  *out += first + second;
}

__global__ void __launch_bounds__(64) count_bounded(int* count) {
  __shared__ int tile[256];
  tile[threadIdx.x] = 1;
  __syncthreads();
  atomicAdd(count, tile[blockDim.x - 1 - threadIdx.x]);
}

int launch_inner(int* out) {
  append_digit<<<1, 1>>>(out, 1);
  return 2;
}

TEST(Launches, EverySpellingPassesItsArguments) {
  const DeviceBuffer<int> sum(1);
  int* out = sum;
  const auto kernel = add_pair<char, double>;
  hipLaunchKernelGGL(HIP_KERNEL_NAME(add_pair<char, double>), 1, 1, 0, nullptr, out, 1, 10);

  char small = 2;
  double large = 100;
  void* arguments[] = {&out, &small, &large};
  ASSERT_HIP(hipLaunchKernel(reinterpret_cast<const void*>(kernel), 1, 1, arguments));

  const hipLaunchConfig_t config{dim3(1), dim3(1), 0, nullptr, nullptr, 0};
  ASSERT_HIP(hipLaunchKernelEx(&config, kernel, out, 3, 1000));

  large = 10000;
  ASSERT_HIP(hipConfigureCall(1, 1));
  ASSERT_HIP(hipSetupArgument(&out, sizeof out, 0));
  ASSERT_HIP(hipSetupArgument(&small, sizeof small, 8));
  ASSERT_HIP(hipSetupArgument(&large, sizeof large, 16));
  ASSERT_HIP(hipLaunchByPtr(reinterpret_cast<const void*>(kernel)));
  EXPECT_EQ(sum.read(), Ints{11118});
}

TEST(Launches, NestInEachOthersArguments) {
  const DeviceBuffer<int> number(1);
  append_digit<<<1, 1>>>(number.data(), launch_inner(number));
  EXPECT_EQ(number.read(), Ints{12});
}

__global__ void count_threads(int* count) { atomicAdd(count, 1); }

TEST(Launches, BadOnesRunNothingAndDoNoLastingHarm) {
  const DeviceBuffer<int> count(1);
  // Pairs of a grid and a block. In the last three, the number of threads overflows 32 bits.
  const dim3 shapes[][2] = {{0, 1},
                            {{1, 1, 0}, 1},
                            {1, 0},
                            {1, {1, 0, 1}},
                            {1, 1025},
                            {1, {32, 32, 2}},
                            {1, {65536, 65536}},
                            {1, {0x80000001U, 2}},
                            {0x80000000U, 2}};
  for (const auto& shape : shapes) {
    count_threads<<<shape[0], shape[1]>>>(count);
    EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidConfiguration) << "shape " << &shape - shapes;
  }
  for (const size_t shared_bytes : {size_t{1} << 30, size_t{1} << 32, (size_t{1} << 32) + 16}) {
    count_threads<<<1, 1, shared_bytes>>>(count);
    EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidValue) << shared_bytes;
  }
  count_bounded<<<1, 65>>>(count);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorLaunchOutOfResources);
  EXPECT_HIP_ERROR(hipLaunchKernel(&count, 1, 1, nullptr), hipErrorInvalidDeviceFunction);
  EXPECT_HIP_ERROR(hipLaunchByPtr(&count), hipErrorMissingConfiguration);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorMissingConfiguration);
  EXPECT_EQ(count.read(), Ints{0});

  const int most = device_properties().maxThreadsPerBlock;
  count_threads<<<3, most>>>(count);
  finish_kernels();
  EXPECT_EQ(count.read(), Ints{3 * most});
}

template <class T>
__global__ void store(T* place, T value) {
  *place = value;
}

TEST(Launches, TimedOnesDeduceTheirTemplateArguments) {
  const DeviceBuffer<int> number(1);
  hipExtLaunchKernelGGL(store, 1, 1, 0, nullptr, nullptr, nullptr, 0, number.data(), 7);
  EXPECT_EQ(number.read().front(), 7);
}

TEST(Launches, CanBeTimedByTheirOwnEvents) {
  const DeviceBuffer<int> count(1);
  const Event start;
  const Event stop;
  hipExtLaunchKernelGGL(count_bounded, 2, 64, 0, nullptr, start, stop, 0, count.data());
  ASSERT_HIP(hipEventSynchronize(stop));
  float milliseconds = -1;
  ASSERT_HIP(hipEventElapsedTime(&milliseconds, start, stop));
  EXPECT_GE(milliseconds, 0);
  EXPECT_EQ(count.read(), Ints{128});
}

TEST(Kernels, ReportTheirNeedsAndOccupancy) {
  hipFuncAttributes attributes{};
  ASSERT_HIP(hipFuncGetAttributes(&attributes, count_bounded));
  EXPECT_EQ(attributes.maxThreadsPerBlock, 64);
  EXPECT_EQ(attributes.sharedSizeBytes, 256 * sizeof(int));
  EXPECT_HIP(hipFuncSetAttribute(count_bounded, hipFuncAttributeMaxDynamicSharedMemorySize, 1024));
  EXPECT_HIP_ERROR(hipFuncSetAttribute(count_bounded, hipFuncAttributeMaxDynamicSharedMemorySize, 1 << 30),
                   hipErrorInvalidValue);

  int grid = 0;
  int block = 0;
  int resident = 0;
  ASSERT_HIP(hipOccupancyMaxPotentialBlockSize(&grid, &block, count_bounded));
  ASSERT_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&resident, count_bounded, block, 0));
  EXPECT_EQ(block, 64);
  EXPECT_GT(resident, 0);
  EXPECT_EQ(grid, resident * device_properties().multiProcessorCount);

  const auto only_small_blocks = [](int threads) { return threads > 32 ? size_t{1} << 30 : 0; };
  ASSERT_HIP(hipOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, count_bounded, only_small_blocks));
  EXPECT_EQ(block, 32);
}

TEST(Streams, TheNullStreamAndBlockingOnesWaitForEachOther) {
  const Stream blocking;
  const Stream free_running(hipStreamNonBlocking);
  const DeviceBuffer<int> memory(2);
  Gate gate(blocking);
  ASSERT_HIP(hipMemsetD32Async(memory, 1, 1, blocking));
  ASSERT_HIP(hipMemcpyAsync(memory + 1, memory, sizeof(int), hipMemcpyDeviceToDevice, nullptr));
  ASSERT_HIP(hipMemsetD32Async(memory, 2, 1, hipStreamPerThread));
  EXPECT_HIP_ERROR(hipStreamQuery(hipStreamLegacy), hipErrorNotReady);
  EXPECT_HIP(hipStreamQuery(free_running));
  EXPECT_HIP(hipGetLastError());
  gate.open();
  EXPECT_EQ(memory.read(), (Ints{2, 1}));
}

TEST(Streams, KernelsInBlockingStreamsTakeTurnsWithTheNullStream) {
  const Stream first;
  const Stream second;
  const DeviceBuffer<int> number(1);
  append_digit<<<1, 1>>>(number.data(), 0);  // Compiles the kernel, which would outlast the pauses below.
  finish_kernels();

  append_digit_late(first, number, 1);
  append_digit<<<1, 1>>>(number.data(), 2);
  append_digit<<<1, 1, 0, second>>>(number.data(), 3);
  append_digit_late(nullptr, number, 4);
  append_digit<<<1, 1, 0, first>>>(number.data(), 5);
  EXPECT_EQ(number.read(), Ints{12345});
  append_digit_late(hipStreamPerThread, number, 6);
  EXPECT_EQ(number.read(), Ints{123456});
}

TEST(Streams, TheNullStreamAndNonBlockingOnesOvertakeEachOther) {
  const Stream non_blocking(hipStreamNonBlocking);
  const DeviceBuffer<int> number(1);
  append_digit<<<1, 1>>>(number.data(), 1);  // Compiles the kernel before a gate starts to count its time.
  finish_kernels();
  for (const auto [held, running] :
       {std::pair<hipStream_t, hipStream_t>{non_blocking, nullptr}, {nullptr, non_blocking}}) {
    Gate gate(held);
    append_digit<<<1, 1, 0, running>>>(number.data(), 2);
    EXPECT_HIP(hipStreamSynchronize(running));
    EXPECT_HIP_ERROR(hipStreamQuery(held), hipErrorNotReady);
    gate.open();
    EXPECT_HIP(hipStreamSynchronize(held));
  }
  EXPECT_EQ(number.read(), Ints{122});
}

TEST(Streams, KeepTheirFlagsAndAClampedPriority) {
  int greatest = 1;
  int priority = 1;
  unsigned flags = 0;
  Owned<hipStream_t, hipStreamDestroy> stream;
  ASSERT_HIP(hipDeviceGetStreamPriorityRange(nullptr, &greatest));
  ASSERT_HIP(hipStreamCreateWithPriority(stream.out(), hipStreamNonBlocking, -1000));
  ASSERT_HIP(hipStreamGetPriority(stream, &priority));
  ASSERT_HIP(hipStreamGetFlags(stream, &flags));
  EXPECT_EQ(priority, greatest);
  EXPECT_EQ(flags, unsigned{hipStreamNonBlocking});
  EXPECT_HIP_ERROR(hipStreamCreateWithFlags(stream.out(), 2), hipErrorInvalidValue);
}

TEST(Streams, DestroyingOneCancelsNothingAndEndsItsHandle) {
  const DeviceBuffer<int> memory(1);
  hipStream_t stream = nullptr;
  ASSERT_HIP(hipStreamCreate(&stream));
  Gate gate(stream);
  ASSERT_HIP(hipMemsetD32Async(memory, 4, 1, stream));
  ASSERT_HIP(hipStreamDestroy(stream));
  gate.open();
  EXPECT_EQ(memory.read(), Ints{4});

  const Stream next;
  EXPECT_NE(next, stream);
  EXPECT_HIP_ERROR(hipStreamSynchronize(stream), hipErrorContextIsDestroyed);
  EXPECT_HIP_ERROR(hipStreamDestroy(hipStreamPerThread), hipErrorInvalidHandle);
  EXPECT_HIP_ERROR(hipEventQuery(reinterpret_cast<hipEvent_t>(static_cast<hipStream_t>(next))), hipErrorInvalidHandle);
}

TEST(Streams, HostFunctionsAndCallbacksRunInTurn) {
  const Stream stream;
  const PinnedInt number;
  const auto function = [](void* data) { *static_cast<int*>(data) *= 2; };
  const auto callback = [](hipStream_t, hipError_t status, void* data) {
    *static_cast<int*>(data) += status == hipSuccess ? 100 : 0;
  };
  append_digit<<<1, 1, 0, stream>>>(number.data(), 3);
  ASSERT_HIP(hipLaunchHostFunc(stream, function, number));
  ASSERT_HIP(hipStreamAddCallback(stream, callback, number, 0));
  append_digit<<<1, 1, 0, stream>>>(number.data(), 7);
  ASSERT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(number.value(), 1067);
  EXPECT_HIP_ERROR(hipLaunchHostFunc(stream, nullptr, nullptr), hipErrorInvalidValue);
}

TEST(Events, AWaitBindsToTheLatestRecord) {
  const Stream held(hipStreamNonBlocking);
  const Stream idle(hipStreamNonBlocking);
  const Stream waiting(hipStreamNonBlocking);
  const Event event;
  Gate gate(held);
  ASSERT_HIP(hipEventRecord(event, held));
  EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);
  ASSERT_HIP(hipStreamWaitEvent(waiting, event));
  ASSERT_HIP(hipEventRecord(event, idle));
  ASSERT_HIP(hipEventSynchronize(event));
  EXPECT_HIP_ERROR(hipStreamQuery(waiting), hipErrorNotReady);
  gate.open();
  EXPECT_HIP(hipStreamSynchronize(waiting));
}

TEST(Events, TimingNeedsTwoFinishedTimedRecords) {
  const Event start;
  const Event stop;
  const Event untimed(hipEventDisableTiming);
  float milliseconds = 0;
  EXPECT_HIP(hipEventQuery(start));
  EXPECT_HIP_ERROR(hipEventElapsedTime(&milliseconds, start, stop), hipErrorInvalidHandle);
  ASSERT_HIP(hipEventRecord(start));
  ASSERT_HIP(hipEventSynchronize(start));
  ASSERT_HIP(hipEventRecord(untimed));
  Gate gate(nullptr);
  ASSERT_HIP(hipEventRecord(stop));
  EXPECT_HIP_ERROR(hipEventElapsedTime(&milliseconds, start, stop), hipErrorNotReady);
  gate.open();
  ASSERT_HIP(hipEventSynchronize(stop));
  ASSERT_HIP(hipEventElapsedTime(&milliseconds, start, stop));
  EXPECT_GT(milliseconds, 0);
  EXPECT_HIP_ERROR(hipEventElapsedTime(&milliseconds, start, untimed), hipErrorInvalidHandle);
}

}  // namespace
}  // namespace conformance
