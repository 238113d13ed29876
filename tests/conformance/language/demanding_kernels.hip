// Kernels that an AMD GPU runs natively, but that need extra work from the compiler on other hardware.
#include "checks.h"

namespace conformance {
namespace {

constexpr int kLiveValues = 60;

__global__ void keep_many_values(const double* start, int rounds, double* sums) {
  double values[kLiveValues];
#pragma unroll
  for (int i = 0; i < kLiveValues; ++i) values[i] = start[i] + threadIdx.x;
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < kLiveValues; ++i) values[i] += values[(i + 7) % kLiveValues];
  }
#pragma unroll
  for (const double value : values) sums[threadIdx.x] += value;
}

TEST(DemandingKernels, TheLargestBlockRunsHoweverManyRegistersItWants) {
  const DeviceBuffer<double> start(kLiveValues), small(2), large(1024);
  keep_many_values<<<1, small.size()>>>(start, 3, small);
  keep_many_values<<<1, large.size()>>>(start, 3, large);
  finish_kernels();
  const double unit = small.read()[1];
  EXPECT_GT(unit, 0);
  EXPECT_EQ(large.read(), tabulate(large.size(), [&](size_t thread) { return thread * unit; }));
}

TEST(DemandingKernels, ABlockMayShareAlmost64KiB) {
  constexpr int kFixed = 15000, kMore = 1000;
  const auto body = [] __device__(Checker check) {
    __shared__ int fixed[kFixed];
    extern __shared__ int more[];
    const int t = threadIdx.x;
    for (int i = t; i < kFixed; i += blockDim.x) fixed[i] = i;
    for (int i = t; i < kMore; i += blockDim.x) more[i] = -i;
    __syncthreads();
    VERIFY(fixed[t] == t && fixed[kFixed - 1 - t] == kFixed - 1 - t && more[kMore - 1 - t] == t + 1 - kMore);
  };
  check_on_device(2, 64, body, kMore * sizeof(int));
}

struct LowBits {
  int of_double;
  short of_float;
  char of_half;
};

__global__ void store_low_bits(double x, LowBits* bits) {
  bits->of_double = __double2loint(x + x);
  bits->of_float = static_cast<short>(__float_as_int(static_cast<float>(x) * 2));
  bits->of_half = static_cast<char>(__builtin_bit_cast(short, static_cast<_Float16>(x)));
}

TEST(DemandingKernels, StoresTakeTheLowBitsOfFloatingPointResults) {
  DeviceBuffer<LowBits> bits(1);
  store_low_bits<<<1, 1>>>(3.3, bits);
  finish_kernels();
  EXPECT_EQ(bits.read()[0].of_double, 0x66666666);
  EXPECT_EQ(bits.read()[0].of_float, 0x3333);
  EXPECT_EQ(bits.read()[0].of_half, static_cast<char>(0x9a));
}

TEST(DemandingKernels, LanesMeetAgainAfterEveryBranchAndLoop) {
  const DeviceBuffer<int> counter(1);
  check_on_device(2, 128, [counter = counter.data()] __device__(Checker check) {
    const int lane = threadIdx.x % warpSize;
    const unsigned long long all = ~0ULL >> (64 - warpSize);
    const auto dawdle = [&](int steps) {
      for (int step = 0; step < steps; ++step) atomicAdd(counter, 1);
    };
    if (lane % 3 == 0) dawdle(5 * lane);
    VERIFY(__ballot(1) == all);
    if (lane & 1) {
      if (lane & 2) dawdle(7 * lane);
      VERIFY(__ballot(1) == (all & 0xaaaaaaaaaaaaaaaa));
      if (lane & 4) VERIFY(__ballot(1) == (all & 0xa0a0a0a0a0a0a0a0));
    }
    for (int turn = check(0); turn < lane % 4; ++turn) {
      if (lane & 8) dawdle(lane);
      VERIFY(__popcll(__ballot(1)) == warpSize / 4U * (3 - turn));
    }
    if (lane >= 20) return;
    VERIFY(__ballot(1) == 0xfffff);
  });
}

__global__ void pass_round(int* __restrict__ slots, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const int seen = slots[0];
    __syncthreads();
    if (threadIdx.x == static_cast<unsigned>(round)) slots[0] = seen + 1;
    __syncthreads();
  }
}

TEST(DemandingKernels, ARestrictPointerSeesWhatOtherThreadsWrote) {
  const DeviceBuffer<int> slots(1);
  pass_round<<<1, 128>>>(slots, 100);
  finish_kernels();
  EXPECT_EQ(slots.read()[0], 100);
}

}  // namespace
}  // namespace conformance
