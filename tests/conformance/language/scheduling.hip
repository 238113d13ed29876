// Kernels that rely on how a GPU schedules its threads.
#include "harness.h"

using namespace conformance;

namespace {

constexpr int kThreads = 256;

// The last warp goes first, so running warps one after another would never end.
__global__ void relay(int* order) {
  __shared__ volatile int turn;
  const int warp = threadIdx.x / warpSize;
  if (threadIdx.x == 0) turn = blockDim.x / warpSize - 1;
  __syncthreads();
  if (threadIdx.x % warpSize == 0) {
    while (turn != warp) {
    }
    order[1 + atomicAdd(order, 1)] = warp;
    __threadfence_block();
    turn = warp - 1;
  }
  // The warps that are done must wait here for those that still spin.
  const int arrived = __syncthreads_count(1);
  if (threadIdx.x == blockDim.x - 1) order[0] = arrived + turn;
}

TEST(Scheduling, AWarpMayWaitForALaterOne) {
  const int warps = kThreads / warp_size();
  DeviceBuffer<int> order(1 + warps);
  relay<<<1, kThreads>>>(order);
  finish_kernels();
  EXPECT_EQ(order.read(), tabulate(1 + warps, [&](int at) { return at == 0 ? kThreads - 1 : warps - at; }));
}

__global__ void wait_by_the_clock(int* has_begun, int* saw_last, long long ticks) {
  if (blockIdx.x == gridDim.x - 1) *has_begun = 1;
  const long long end = wall_clock64() + ticks;
  while (wall_clock64() < end) {
  }
  saw_last[blockIdx.x] = *has_begun;
}

TEST(Scheduling, BlocksThatWaitByTheClockOverlap) {
  int ticks_per_ms = 0;
  ASSERT_EQ(hipDeviceGetAttribute(&ticks_per_ms, hipDeviceAttributeWallClockRate, 0), hipSuccess);
  constexpr int kBlocks = 8;
  DeviceBuffer<int> has_begun(1);
  DeviceBuffer<int> saw_last(kBlocks);
  wait_by_the_clock<<<kBlocks, 1>>>(has_begun, saw_last, 1000LL * ticks_per_ms);
  finish_kernels();
  EXPECT_EQ(saw_last.read(), std::vector(kBlocks, 1));
}

__global__ void count_under_lock(int* lock, volatile int* count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *count = *count + 1;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void count_with_lock_inside_loop(int* lock, volatile int* count) {
  for (bool is_done = false; !is_done;) {
    if (atomicCAS(lock, 0, 1) != 0) continue;
    __threadfence();
    *count = *count + 1;
    __threadfence();
    is_done = true;
    atomicExch(lock, 0);
  }
}

TEST(Scheduling, EveryThreadGetsALock) {
  for (const auto kernel : {count_under_lock, count_with_lock_inside_loop}) {
    DeviceBuffer<int> words(2);
    kernel<<<3, 96>>>(words, words.data() + 1);
    finish_kernels();
    EXPECT_EQ(words.read(), (std::vector{0, 3 * 96}));
  }
}

__global__ void sum_with_volatile_tail(int* total) {
  __shared__ int sums[kThreads];
  const int thread = threadIdx.x;
  sums[thread] = thread;
  for (int half = kThreads / 2; half > 32; half /= 2) {
    __syncthreads();
    if (thread < half) sums[thread] += sums[thread + half];
  }
  __syncthreads();
  if (thread >= 32) return;
  volatile int* tail = sums;
  for (int half = 32; half > 0; half /= 2) tail[thread] = tail[thread] + tail[thread + half];
  if (thread == 0) *total = tail[0];
}

TEST(Scheduling, AWarpIsInLockstepOnVolatileMemory) {
  DeviceBuffer<int> total(1);
  sum_with_volatile_tail<<<1, kThreads>>>(total);
  finish_kernels();
  EXPECT_EQ(total.read()[0], kThreads * (kThreads - 1) / 2);
}

// As Kokkos does it: a step reads what other lanes wrote in the last one, before they write again.
__global__ void scan_each_warp_in_place(int* totals, int lanes) {
  __shared__ int sums[kThreads];
  const int thread = threadIdx.y;
  const int lane = thread % lanes;
  sums[thread] = 1;
  for (int distance = 1; distance < lanes; distance *= 2) {
    if (lane >= distance) sums[thread] += sums[thread - distance];
  }
  totals[thread] = 100 * sums[thread] + sums[thread - lane + lanes - 1];
}

TEST(Scheduling, AWarpIsInLockstepOnPlainSharedMemory) {
  DeviceBuffer<int> totals(kThreads);
  const int lanes = warp_size();
  scan_each_warp_in_place<<<1, dim3(1, kThreads)>>>(totals, lanes);
  finish_kernels();
  EXPECT_EQ(totals.read(), tabulate(kThreads, [&](int thread) { return 100 * (thread % lanes + 1) + lanes; }));
}

// NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the other lanes' values are not used.
__device__ int from_first_lane(int& value) { return __shfl(value, 0); }

__global__ void take_one_ticket_a_warp(int* counter, int* tickets) {
  int ticket;
  if (threadIdx.x % warpSize == 0) ticket = atomicAdd(counter, 1);
  tickets[threadIdx.x] = from_first_lane(ticket);
}

TEST(Scheduling, LanesThatOnlyReceiveMayShuffleAnUninitialisedValue) {
  DeviceBuffer<int> counter(std::vector{5});
  DeviceBuffer<int> tickets(warp_size());
  take_one_ticket_a_warp<<<1, warp_size()>>>(counter, tickets);
  finish_kernels();
  EXPECT_EQ(counter.read()[0], 6);
  EXPECT_EQ(tickets.read(), std::vector(warp_size(), 5));
}

__device__ int sum_over_warp(int value) {
  for (int mask = warpSize / 2; mask > 0; mask /= 2) value += __shfl_xor(value, mask);
  return value;
}

// Like many reductions in real programs, this one has no barrier after its last read of `sums`.
__device__ int sum_over_block(int value) {
  __shared__ int sums[32];
  const unsigned lane = threadIdx.x % warpSize;
  value = sum_over_warp(value);
  if (lane == 0) sums[threadIdx.x / warpSize] = value;
  __syncthreads();
  return sum_over_warp(lane < blockDim.x / warpSize ? sums[lane] : 0);
}

__global__ void sum_twice(int* totals) { totals[threadIdx.x] = sum_over_block(sum_over_block(1)); }

TEST(Scheduling, AReductionOnACpuMayReuseItsBufferAtOnce) {
  SKIP_UNLESS(device_properties().isLargeBar, "it is a race, which a GPU only seldom loses");
  DeviceBuffer<int> totals(kThreads);
  sum_twice<<<1, kThreads>>>(totals);
  finish_kernels();
  EXPECT_EQ(totals.read(), std::vector<int>(kThreads, kThreads * kThreads));
}

// Half the warps produce and the others consume, each at barriers of their own.
__global__ void pipeline(int* sums, int rounds) {
  __shared__ int slots[kThreads / 2];
  const int slot = threadIdx.x % (kThreads / 2);
  if (threadIdx.x >= kThreads / 2) {
    for (int round = 0; round < rounds; ++round) {
      slots[slot] = slot * round;
      __syncthreads();
      __syncthreads();
    }
    return;
  }
  for (int round = 0; round < rounds; ++round) {
    __syncthreads();
    sums[slot] += slots[slot];
    __syncthreads();
  }
}

TEST(Scheduling, WarpsMayMeetAtDifferentBarriers) {
  DeviceBuffer<int> sums(kThreads / 2);
  pipeline<<<1, kThreads>>>(sums, 5);
  finish_kernels();
  EXPECT_EQ(sums.read(), tabulate(kThreads / 2, [](int slot) { return slot * 10; }));
}

__global__ void keep_large_array(int* out, int stride) {
  int own[3000];
  for (int index = 0; index < 3000; ++index) own[index] = index + threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = own[threadIdx.x * stride % 3000];
}

TEST(Scheduling, LargeLocalsSurviveABarrierInTheLargestBlock) {
  DeviceBuffer<int> out(1024);
  keep_large_array<<<1, 1024>>>(out, 7);
  finish_kernels();
  EXPECT_EQ(out.read(), tabulate(1024, [](int thread) { return thread * 7 % 3000 + thread; }));
}

__global__ void note_last_ids(unsigned* ids, unsigned first) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= first) ids[id - first] = int(id) / 2;
}

TEST(Scheduling, GlobalIdsMayPassTheLargestInt) {
  constexpr unsigned kFirst = (1U << 31) - 1000;
  DeviceBuffer<unsigned> ids(1000 + 1024);
  note_last_ids<<<4, 1024>>>(ids, kFirst);  // A small grid first, whose code must not serve the large one.
  note_last_ids<<<(1U << 21) + 1, 1024>>>(ids, kFirst);
  finish_kernels();
  EXPECT_EQ(ids.read(), tabulate(ids.size(), [](unsigned at) { return unsigned(int(kFirst + at) / 2); }));
}

}  // namespace
