// Ids, shared memory, barriers, warps and atomics.
#include <hip/hip_fp16.h>

#include "checks.h"

namespace conformance {
namespace {

__device__ unsigned flat(dim3 index, dim3 size) { return index.x + size.x * (index.y + size.y * index.z); }

__device__ unsigned long long whole_warp() { return ~0ULL >> (64 - warpSize); }

TEST(Threads, EveryIdOccursOnce) {
  DeviceBuffer<int> visits(2 * 3 * 4 * 5 * 6 * 7);
  check_on_device(dim3(2, 3, 4), dim3(5, 6, 7), [visits = visits.data()] __device__(Checker check) {
    const uint3 thread = threadIdx;
    VERIFY(gridDim.x == 2 && gridDim.y == 3 && hipGridDim_z == 4);
    VERIFY(blockDim.x == 5 && hipBlockDim_y == 6 && blockDim.z == 7);
    VERIFY(thread == make_uint3(hipThreadIdx_x, hipThreadIdx_y, hipThreadIdx_z));
    VERIFY(__lane_id() == flat(threadIdx, blockDim) % warpSize);
    atomicAdd(&visits[flat(blockIdx, gridDim) * 210 + flat(threadIdx, blockDim)], 1);
  });
  EXPECT_EQ(visits.read(), std::vector<int>(visits.size(), 1));
}

TEST(Threads, StaticAndDynamicSharedMemoryAreSeparate) {
  const auto body = [] __device__(Checker check) {
    __shared__ int fixed[100];
    HIP_DYNAMIC_SHARED(double, dynamic)
    const int t = threadIdx.x;
    fixed[t] = t + blockIdx.x;
    dynamic[t] = -t;
    __syncthreads();
    VERIFY(fixed[99 - t] == 99 - t + static_cast<int>(blockIdx.x));
    VERIFY(dynamic[99 - t] == t - 99);
  };
  check_on_device(9, 100, body, 100 * sizeof(double));
}

TEST(Threads, BarriersCountVotes) {
  check_on_device(2, 150, [] __device__(Checker check) {
    const int t = threadIdx.x;
    VERIFY(__syncthreads_count(t % 3 * 7) == 100);
    VERIFY(__syncthreads_and(t + 1) == 1);
    VERIFY(__syncthreads_and(t != 149) == 0);
    VERIFY(__syncthreads_or(t == 77) == 1);
    VERIFY(__syncthreads_or(0) == 0);
  });
}

TEST(Threads, LastBlockSeesWhatOthersFenced) {
  DeviceBuffer<unsigned> memory(41);
  check_on_device(40, 1, [values = memory.data(), arrived = memory.data() + 40] __device__(Checker check) {
    values[blockIdx.x] = blockIdx.x;
    __threadfence();
    if (atomicInc(arrived, 39) != 39) return;
    __threadfence_system();
    unsigned sum = 0;
    for (int i = 0; i < 40; ++i) sum += static_cast<volatile unsigned*>(values)[i];
    VERIFY(sum == 780);
  });
  EXPECT_EQ(memory.read()[40], 0U);
}

TEST(Threads, ClocksAdvance) {
  check_on_device(1, 1, [] __device__(Checker check) {
    const long long start = clock64();
    const long long wall_start = wall_clock64();
    while (wall_clock64() - wall_start < 100000) __builtin_amdgcn_s_sleep(1);
    VERIFY(clock() > start);
  });
}

TEST(Warps, ShufflesStayInTheirSegments) {
  for (int width = 1; width <= warp_size(); width *= 2) {
    SCOPED_TRACE(width);
    check_on_device(1, dim3(16, 8), [width] __device__(Checker check) {
      const int t = flat(threadIdx, blockDim);
      const int place = t % width;
      VERIFY(__shfl(t, 5, width) == t - place + 5 % width);
      VERIFY(__shfl(t * 1.5F, place - 1, width) == (t - place + (place + width - 1) % width) * 1.5F);
      VERIFY(__shfl_up(t + 1e-9, 3, width) == (place >= 3 ? t - 3 : t) + 1e-9);
      VERIFY(__shfl_down(t * 0x100000001LL, 2, width) == (place + 2 < width ? t + 2 : t) * 0x100000001LL);
      VERIFY(__shfl_xor(t, width - 1, width) == (t ^ (width - 1)));
    });
  }
}

TEST(Warps, ShufflesMoveAnyTypeWithMasksOfEitherSize) {
  const int size = warp_size();
  check_on_device(1, 128, [size] __device__(Checker check) {
    const int t = threadIdx.x;
    const int first = t - t % size;
    VERIFY(warpSize == size);
    VERIFY(__shfl_sync(0xffffffff, make_float3(t, 1, -t), size - 1) ==
           make_float3(first + size - 1, 1, 1 - first - size));
    VERIFY(__shfl_xor_sync(~0ULL, static_cast<char>(t), 1) == (t ^ 1));
    VERIFY(__shfl_up_sync(whole_warp(), t, 1) == max(t - 1, first));
    VERIFY(__half2float(__shfl_down(__int2half_rn(t), 1)) == min(t + 1, first + size - 1));
    int sum = t;
    for (int delta = warpSize / 2; delta > 0; delta /= 2) sum += __shfl_down_sync(0xffffffff, sum, delta);
    VERIFY(__builtin_amdgcn_readfirstlane(sum) == size * first + size * (size - 1) / 2);
  });
}

TEST(Warps, VotesCountActiveLanes) {
  check_on_device(1, 128, [] __device__(Checker check) {
    const unsigned lane = __lane_id();
    const unsigned long long odd = 0xaaaaaaaaaaaaaaaa & whole_warp();
    VERIFY(__ballot(lane % 2) == odd);
    VERIFY(__any(lane == 7) == 1);
    VERIFY(__any(0) == 0);
    VERIFY(__all(lane + 1) == 1);
    VERIFY(__all(lane != 7) == 0);
    VERIFY(__popcll(__lanemask_lt()) == lane);
    VERIFY((__lanemask_lt() ^ __lanemask_eq() ^ __lanemask_gt()) == whole_warp());
    VERIFY(__mbcnt_hi(~0U, __mbcnt_lo(~0U, 0)) == lane);
    if (lane % 2 == 1) {
      VERIFY(__activemask() == odd);
      VERIFY(__all_sync(odd, lane % 2) == 1);
      VERIFY(__ballot_sync(odd, lane < 4) == 0xa);
    }
  });
}

TEST(Warps, MasksSplitAWarpIntoGroups) {
  check_on_device(1, 64, [] __device__(Checker check) {
    const unsigned lane = __lane_id();
    const unsigned long long group = 0xffULL << (lane & ~7U);
    VERIFY(__ballot_sync(group, 1) == group);
    VERIFY(__any_sync(group, lane == 9) == (lane / 8 == 1));
    VERIFY(__reduce_add_sync(group, lane) == (lane & ~7U) * 8 + 28);
    VERIFY(__reduce_max_sync(group, -static_cast<int>(lane)) == -static_cast<int>(lane & ~7U));
  });
}

TEST(Warps, APartialWarpHasOnlyItsOwnLanes) {
  check_on_device(1, 69, [] __device__(Checker check) {
    const unsigned long long active = __activemask();
    VERIFY(active == (threadIdx.x < 64 ? whole_warp() : 0x1f));
  });
}

TEST(Warps, MatchFindsEqualValues) {
  check_on_device(1, 64, [] __device__(Checker check) {
    const unsigned lane = __lane_id();
    int same = -1;
    VERIFY(__match_any(lane % 4 * 0.5) == (0x1111111111111111ULL << lane % 4 & whole_warp()));
    VERIFY(__match_any_sync(~0U, lane) == 1ULL << lane);
    VERIFY(__match_all_sync(~0ULL, 3LL << 40, &same) == whole_warp() && same == 1);
    VERIFY(__match_all(lane / 31, &same) == 0 && same == 0);
  });
}

TEST(Warps, SyncwarpOrdersSharedMemory) {
  check_on_device(1, 128, [] __device__(Checker check) {
    __shared__ unsigned values[128];
    const unsigned t = threadIdx.x;
    values[t] = t;
    __syncwarp();
    const unsigned neighbour = values[t ^ 31];
    __syncwarp(0xffffffff);
    values[t] = neighbour * 2;
    __syncwarp();
    VERIFY(values[t ^ 31] == 2 * t);
  });
}

template <class T>
__device__ void verify_arithmetic_atomics(const Checker& check, T* cell) {
  *cell = 10;
  VERIFY(atomicAdd(cell, 5) == 10);
  VERIFY(atomicSub_system(cell, 3) == 15);
  VERIFY(atomicMax(cell, 20) == 12);
  VERIFY(atomicMin_block(cell, 7) == 20);
  VERIFY(atomicCAS(cell, 8, 1) == 7);
  VERIFY(atomicCAS_system(cell, 7, 9) == 7);
  VERIFY(atomicExch(cell, 6) == 9);
  VERIFY(atomicMin(cell, static_cast<T>(-1)) == 6);
  VERIFY(*cell == (std::is_signed_v<T> ? static_cast<T>(-1) : 6));
  if constexpr (std::is_integral_v<T>) {
    *cell = 0b1100;
    VERIFY(atomicAnd(cell, 0b1010) == 0b1100);
    VERIFY(atomicOr_block(cell, 0b0011) == 0b1000);
    VERIFY(atomicXor_system(cell, 0b0110) == 0b1011);
    VERIFY(*cell == 0b1101);
  }
}

TEST(Atomics, EachReturnsTheOldValue) {
  DeviceBuffer<double> cells(6 * 40);
  check_on_device(1, 40, [cells = cells.data()] __device__(Checker check) {
    __shared__ unsigned counters[40];
    double* own = cells + 6 * threadIdx.x;
    verify_arithmetic_atomics(check, reinterpret_cast<int*>(own));
    verify_arithmetic_atomics(check, reinterpret_cast<unsigned long*>(own + 1));
    verify_arithmetic_atomics(check, reinterpret_cast<float*>(own + 2));
    verify_arithmetic_atomics(check, own + 3);
    unsigned* counter = &counters[threadIdx.x];
    verify_arithmetic_atomics(check, counter);
    *counter = 1;
    VERIFY(atomicInc(counter, 2) == 1 && atomicInc(counter, 2) == 2 && atomicDec(counter, 5) == 0);
    VERIFY(atomicDec(counter, 3) == 5 && *counter == 3);
    VERIFY(atomicMin(reinterpret_cast<long long*>(own + 4), -(1LL << 40)) == 0);
    VERIFY(atomicMax(reinterpret_cast<long long*>(own + 4), 1LL) == -(1LL << 40));
    auto* pair = reinterpret_cast<unsigned short*>(own + 5);
    VERIFY(atomicCAS(pair + 1, 0, 0xabcd) == 0 && pair[0] == 0 && pair[1] == 0xabcd);
  });
}

struct Totals {
  unsigned long long wide;
  double precise;
  float real;
  int largest, from_shared, built_in;
  half2 halves;
};

TEST(Atomics, NoUpdateIsLostUnderContention) {
  DeviceBuffer<Totals> totals(1);
  check_on_device(16, 100, [totals = totals.data()] __device__(Checker) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    atomicAdd(&count, 1);
    atomicAdd(&totals->wide, 1ULL << 31);
    unsafeAtomicAdd(&totals->precise, 0.25);
    safeAtomicAdd(&totals->real, 0.5F);
    atomicMax(&totals->largest, blockIdx.x * 100 + threadIdx.x);
    unsafeAtomicAdd(&totals->halves, __floats2half2_rn(1, -0.5F));
    __hip_atomic_fetch_add(&totals->built_in, 2, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&totals->from_shared, count);
  });
  const Totals seen = totals.read()[0];
  EXPECT_EQ(seen.wide, 1600ULL << 31);
  EXPECT_EQ(seen.precise, 400);
  EXPECT_EQ(seen.real, 800);
  EXPECT_EQ(seen.largest, 1599);
  EXPECT_EQ(seen.from_shared, 1600);
  EXPECT_EQ(seen.built_in, 3200);
  EXPECT_EQ(__half22float2(seen.halves), make_float2(1600, -800));
}

}  // namespace
}  // namespace conformance
