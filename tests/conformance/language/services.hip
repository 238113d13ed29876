// printf and the heap, and the corners of arithmetic in which GPUs differ.
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>
#include <sstream>
#include <utility>

#include "harness.h"

using namespace conformance;

namespace {

std::string output_of(const auto& body) {
  testing::internal::CaptureStdout();
  body();
  return testing::internal::GetCapturedStdout();
}

__global__ void print_number(int* returned) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  returned[index] = printf("%d\n", index);
}

/// Calls `print`, which stands for printf, with conversions of every kind whose values depend on `i`.
__host__ __device__ void print_sample(int i, const auto& print) {
  print("%03d|%-6s|%c|%8.3f|%e|%llu|%lld|%#x|%hd|%+ld|%u%%\n", i, i % 2 != 0 ? "odd" : "even", 'a' + i % 26,
        static_cast<float>(i) / 8, i * 1e10, (1ULL << 63) + i, -(1LL << 40) - i, i + 1, static_cast<short>(-i), -7L * i,
        100U);
}

__global__ void print_samples() {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i % 3 != 1) print_sample(i, [](const char* format, auto... values) { printf(format, values...); });
  __syncthreads();
  if (i == 0) printf("no arguments\n");
}

template <int... kNumbers>
__global__ void print_many(std::integer_sequence<int, kNumbers...>, const char* format) {
  printf(format, kNumbers...);
}

__global__ void print_strings(const char* text, const char* nothing, int* returned) {
  __shared__ char in_block[2];
  char own[3] = {'a', char('b' + threadIdx.x), 'c'};  // With no NUL.
  in_block[0] = 's';
  in_block[1] = 0;
  *returned = printf("%s|%.3s|%s|%s|%*.*s|%s|%c", text, own, in_block, nothing, 4, 2, text, "", 0);
}

__global__ void print_late(long long ticks) {
  for (const long long start = wall_clock64(); wall_clock64() - start < ticks;) {
  }
  printf("the last words\n");
}

[[noreturn]] void exit_with_no_wait() {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  int khz = 0;
  REQUIRE_HIP(hipDeviceGetAttribute(&khz, hipDeviceAttributeWallClockRate, 0));
  print_late<<<1, 1>>>(100LL * khz);
  std::exit(0);
}

__global__ void take(void** blocks, size_t bytes) {
  void*& block = blocks[blockIdx.x * blockDim.x + threadIdx.x];
  block = malloc(bytes);
  if (block != nullptr) static_cast<char*>(block)[bytes - 1] = 1;
}

__global__ void give(void** blocks) { free(blocks[blockIdx.x * blockDim.x + threadIdx.x]); }

__global__ void add_atomically(float* sums, float addend, float* seen) {
  seen[threadIdx.x] = atomicAdd(sums, addend);
  atomicSub(sums + 1, addend);
  atomicAdd_system(sums + 2, addend);
  atomicAdd(sums + 3, addend * 0);
  safeAtomicAdd(sums + 4, addend);

  __shared__ float in_block;
  if (threadIdx.x == 0) in_block = 0;
  __syncthreads();
  atomicAdd(&in_block, addend);
  __syncthreads();
  if (threadIdx.x == 0) sums[5] = in_block;
}

__global__ void take_remainders(unsigned* numbers) {
  numbers[2] = numbers[0] % numbers[1];
  numbers[3] = static_cast<long long>(numbers[0]) % static_cast<int>(numbers[1]);
}

}  // namespace

TEST(Printing, EachLineArrivesOnceAndFormattedAsOnTheHost) {
  std::istringstream output(output_of([] {
    print_samples<<<4, 45>>>();
    finish_kernels();
  }));
  std::multiset<std::string> lines;
  for (std::string line; std::getline(output, line);) lines.insert(line + '\n');

  std::multiset<std::string> expected{"no arguments\n"};
  for (int i = 0; i < 4 * 45; ++i) {
    char line[200];
    print_sample(i, [&](const char* format, auto... values) { std::snprintf(line, sizeof line, format, values...); });
    if (i % 3 != 1) expected.insert(line);
  }
  EXPECT_EQ(lines, expected);
}

TEST(Printing, EveryLineArrivesWhileTheHostOnlyPolls) {
  constexpr int kCount = 200 * 256;
  const DeviceBuffer<int> returned(kCount);
  std::istringstream output(output_of([&] {
    print_number<<<200, 256>>>(returned);
    while (hipStreamQuery(nullptr) == hipErrorNotReady) usleep(100);
  }));
  std::vector<int> numbers{std::istream_iterator<int>(output), {}};
  std::ranges::sort(numbers);
  EXPECT_EQ(numbers, tabulate(kCount, [](size_t index) { return int(index); }));
  EXPECT_EQ(returned.read(), tabulate(kCount, [](size_t index) { return int(std::to_string(index).size() + 1); }));
}

TEST(Printing, TakesAnyNumberOfArguments) {
  constexpr int kCount = 128;
  std::string format, expected;
  for (int number = 0; number < kCount; ++number) {
    format += "%d, ";
    expected += std::to_string(number) + ", ";
  }
  const DeviceBuffer<char> on_device(std::vector(format.c_str(), format.c_str() + format.size() + 1));
  EXPECT_EQ(output_of([&] {
              print_many<<<1, 1>>>(std::make_integer_sequence<int, kCount>(), on_device.data());
              finish_kernels();
            }),
            expected);
}

TEST(Printing, ReadsStringsOfAnyLengthFromAnyMemory) {
  const std::string text(100'000, 'x');
  const DeviceBuffer<char> on_device(std::vector(text.c_str(), text.c_str() + text.size() + 1));
  const DeviceBuffer<int> returned(1);
  const std::string expected = text + "|abc|s|(null)|  xx||" + '\0';
  EXPECT_TRUE(output_of([&] {
                print_strings<<<1, 1>>>(on_device, nullptr, returned);
                finish_kernels();
              }) == expected);
  EXPECT_EQ(returned.read()[0], int(expected.size()));
}

TEST(PrintingDeathTest, ArrivesThoughTheHostNeverWaits) {
  EXPECT_EXIT(exit_with_no_wait(), testing::ExitedWithCode(0), "the last words");
}

TEST(Heap, HasRoomWithNoLimitSet) {
  const DeviceBuffer<void*> blocks(64 * 64);
  take<<<64, 64>>>(blocks, 32 << 10);
  EXPECT_EQ(std::ranges::count(blocks.read(), nullptr), 0);
  give<<<64, 64>>>(blocks);
  finish_kernels();

  size_t limit = 0;
  EXPECT_HIP(hipDeviceSetLimit(hipLimitMallocHeapSize, 64 << 20));
  EXPECT_HIP(hipDeviceGetLimit(&limit, hipLimitMallocHeapSize));
  EXPECT_EQ(limit, size_t{64} << 20);
}

TEST(FloatAtomics, KeepSubnormalNumbers) {
  constexpr int kThreads = 256;
  for (const float addend : {0x1p-149F, 0x1p-130F, 0x1p-101F, 0x1p-100F, 1.0F}) {
    const DeviceBuffer<float> sums(std::vector{0.0F, 0.0F, 0.0F, 0x1p-140F, 0.0F, 0.0F});
    const DeviceBuffer<float> seen(kThreads);
    add_atomically<<<1, kThreads>>>(sums, addend, seen);
    const float total = kThreads * addend;
    EXPECT_EQ(sums.read(), (std::vector{total, -total, total, 0x1p-140F, total, total}));
    std::vector<float> olds = seen.read();
    std::ranges::sort(olds);
    EXPECT_EQ(olds, tabulate(kThreads, [&](size_t index) { return float(index) * addend; }));
  }
}

// Kokkos computes a remainder by zero for an empty league, and uses the result as an index.
TEST(Remainders, ByZeroAreNoLargerThanTheDividend) {
  const DeviceBuffer<unsigned> numbers(std::vector{5U, 0U, 9U, 9U});
  take_remainders<<<1, 1>>>(numbers);
  EXPECT_LE(numbers.read()[2], 5U);
  EXPECT_LE(numbers.read()[3], 5U);
}
