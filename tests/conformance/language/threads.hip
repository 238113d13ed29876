// Thread ids, shared memory, barriers and warp operations.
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

/// A template cannot declare one `extern __shared__` array with several types, so programs cast from bytes like this.
template <class T>
__device__ T* dynamic_shared() {
  extern __shared__ __align__(16) unsigned char bytes[];
  return reinterpret_cast<T*>(bytes);
}

template <class T>
void check_dynamic_shared_memory(int count) {
  SCOPED_TRACE(count);
  const auto body = [count] __device__(Checker check) {
    extern __shared__ int words[];
    __shared__ char marks[3];
    T* tile = dynamic_shared<T>();
    const int t = threadIdx.x;
    if (t < 3) marks[t] = static_cast<char>('a' + t);
    for (int i = t; i < count; i += blockDim.x) tile[i] = static_cast<T>(i % 100 + blockIdx.x);
    __syncthreads();
    for (int i = count - 1 - t; i >= 0; i -= blockDim.x) VERIFY(tile[i] == static_cast<T>(i % 100 + blockIdx.x));
    const volatile uintptr_t address = reinterpret_cast<uintptr_t>(tile);
    VERIFY(address % 16 == 0 && address == reinterpret_cast<uintptr_t>(words));
    VERIFY(marks[t % 3] == 'a' + t % 3);
  };
  check_on_device(9, 96, body, count * sizeof(T));
}

TEST(Threads, EveryExternSharedArrayNamesTheSameAlignedMemory) {
  check_dynamic_shared_memory<unsigned char>(13);
  check_dynamic_shared_memory<short>(777);
  check_dynamic_shared_memory<double>(100);
  check_dynamic_shared_memory<double>(5000);  // The same kernel again, with far more memory.
}

constexpr int kTile = 256;

__global__ void reverse_each_tile(int* out, int count) {
  __shared__ int tile[kTile];
  const int first = blockIdx.x * kTile;
  const int t = threadIdx.x;
  if (first + t >= count) return;
  tile[t] = first + t;
  __syncthreads();
  out[first + t] = tile[min(count - first, kTile) - 1 - t];
}

__global__ void sum_with_fewer_threads_each_step(int* sums) {
  __shared__ int tile[kTile];
  const int t = threadIdx.x;
  tile[t] = t + blockIdx.x;
  for (int half = kTile / 2; half > 0; half /= 2) {
    __syncthreads();
    if (t >= half) return;
    tile[t] += tile[t + half];
  }
  sums[blockIdx.x] = tile[0];
}

TEST(Threads, ABarrierDoesNotWaitForThreadsThatReturned) {
  constexpr int kCount = kTile + 75;
  const DeviceBuffer<int> reversed(kCount);
  const DeviceBuffer<int> sums(3);
  reverse_each_tile<<<3, kTile>>>(reversed, kCount);  // In the third block, every thread returns.
  sum_with_fewer_threads_each_step<<<3, kTile>>>(sums);
  finish_kernels();
  EXPECT_EQ(reversed.read(), tabulate(kCount, [](int i) { return (i < kTile ? kTile : kTile + kCount) - 1 - i; }));
  EXPECT_EQ(sums.read(), tabulate(3, [](int block) { return kTile * (kTile - 1) / 2 + kTile * block; }));
}

constexpr int kRing = 77;

__host__ __device__ unsigned churn(unsigned value, int times) {
  for (int i = 0; i < times; ++i) value = value * 5 + 1;
  return value;
}

__global__ void mix_with_neighbours(unsigned* out, int* rounds_done, int rounds, int skipped_step) {
  __shared__ unsigned ring[kRing];
  const int t = threadIdx.x;
  unsigned mine = t + blockIdx.x;
  for (int round = 0; round < rounds; ++round) {
    for (int step = 0; step <= static_cast<int>(blockIdx.x); ++step) {
      mine = churn(mine, t % 5);  // Between the barriers, lanes loop a different number of times.
      if (step == skipped_step) continue;
      ring[t] = mine;
      __syncthreads();
      mine += ring[(t + round + 1) % kRing];
      __syncthreads();
    }
    if (t == 0) ++rounds_done[blockIdx.x];
  }
  out[blockIdx.x * kRing + t] = mine;
}

TEST(Threads, BarriersInNestedLoopsKeepEachThreadsValues) {
  constexpr int kBlocks = 5, kRounds = 4, kSkippedStep = 2;
  const DeviceBuffer<unsigned> out(kBlocks * kRing);
  const DeviceBuffer<int> rounds_done(kBlocks);
  mix_with_neighbours<<<kBlocks, kRing>>>(out, rounds_done, kRounds, kSkippedStep);
  finish_kernels();

  std::vector<unsigned> expected;
  for (int block = 0; block < kBlocks; ++block) {
    auto values = tabulate(kRing, [&](unsigned t) { return t + block; });
    for (int round = 0; round < kRounds; ++round) {
      for (int step = 0; step <= block; ++step) {
        values = tabulate(kRing, [&](int t) { return churn(values[t], t % 5); });
        if (step == kSkippedStep) continue;
        values = tabulate(kRing, [&](int t) { return values[t] + values[(t + round + 1) % kRing]; });
      }
    }
    expected.insert(expected.end(), values.begin(), values.end());
  }
  EXPECT_EQ(out.read(), expected);
  EXPECT_EQ(rounds_done.read(), std::vector(kBlocks, kRounds));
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
      VERIFY(__shfl(t, t + 3, width) == t - place + (t + 3) % width);  // A source beyond the width wraps round.
      VERIFY(__shfl_xor(t * 0x10000000001LL, width / 2, width) == (t ^ width / 2) * 0x10000000001LL);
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

}  // namespace
}  // namespace conformance
