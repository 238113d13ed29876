// Threads wait for each other, lanes of one warp included, as they may on NVIDIA's GPUs.
#include "harness.h"

using namespace conformance;

namespace {

constexpr int kThreads = 100;  // The last warp is not full.

/// In each of these kernels, a thread waits for the count of the thread before it, and stores that count plus 1.
using Chain = void (*)(volatile int* counts);

void expect_chain_to_finish(Chain kernel, dim3 block = kThreads) {
  DeviceBuffer<int> counts(kThreads);
  kernel<<<1, block>>>(counts.data());
  finish_kernels();
  EXPECT_EQ(counts.read(), tabulate(kThreads, [](int thread) { return thread + 1; }));
}

__global__ void signal_after_loop(volatile int* counts) {
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  int before = 0;
  while (thread != 0 && (before = counts[thread - 1]) == 0) {
  }
  counts[thread] = before + 1;
}

__global__ void signal_inside_loop(volatile int* counts) {
  for (bool is_done = false; !is_done;) {
    const int before = threadIdx.x == 0 ? 0 : counts[threadIdx.x - 1];
    if (threadIdx.x != 0 && before == 0) continue;
    counts[threadIdx.x] = before + 1;
    is_done = true;
  }
}

TEST(Progress, EachLaneMayWaitForTheOneBeforeIt) {
  expect_chain_to_finish(signal_after_loop);
  expect_chain_to_finish(signal_after_loop, dim3(20, 5));
  expect_chain_to_finish(signal_inside_loop);
}

__global__ void poll_behind_fence(volatile int* counts) {
  int* plain = const_cast<int*>(counts);
  while (threadIdx.x != 0 && plain[threadIdx.x - 1] == 0) __threadfence();
  plain[threadIdx.x] = threadIdx.x + 1;
  __threadfence();
}

__global__ void poll_through_local_array(volatile int* counts) {
  int seen[8] = {};
  const unsigned last = blockDim.x % 8;
  for (unsigned turn = 0; threadIdx.x != 0 && seen[last] == 0; ++turn) seen[turn % 8] = counts[threadIdx.x - 1];
  counts[threadIdx.x] = seen[last] + 1;
}

__device__ int poll_by_recursion(const volatile int* count) {
  const int seen = *count;
  if (seen != 0) return seen;
  return poll_by_recursion(count);
}

__global__ void poll_in_recursion(volatile int* counts) {
  counts[threadIdx.x] = 1 + (threadIdx.x == 0 ? 0 : poll_by_recursion(&counts[threadIdx.x - 1]));
}

__device__ int ask(const volatile int* count, int tries);

__device__ int rest_and_ask(const volatile int* count, int tries) {
  __builtin_amdgcn_s_sleep(1);
  return ask(count, tries + 1);
}

__device__ int ask_again(const volatile int* count, int tries) {
  return (tries & 2) != 0 ? rest_and_ask(count, tries) : ask(count, tries + 1);
}

__device__ int ask(const volatile int* count, int tries) {
  const int seen = *count;
  return seen != 0 ? seen : ask_again(count, tries);
}

__global__ void poll_in_mutual_recursion(volatile int* counts) {
  int before = 0;
  if (threadIdx.x != 0) {
    const volatile int* count = &counts[threadIdx.x - 1];
    before = threadIdx.x % 2 != 0 ? ask(count, 0) : rest_and_ask(count, 0);
  }
  counts[threadIdx.x] = before + 1;
}

__global__ void poll_with_goto(volatile int* counts) {
  int before = 0;
  if (threadIdx.x == 0) goto signal;
  if (threadIdx.x % 2 != 0) goto odd;
even:
  if ((before = counts[threadIdx.x - 1]) != 0) goto signal;
odd:
  if ((before = atomicAdd(const_cast<int*>(&counts[threadIdx.x - 1]), 0)) == 0) goto even;
signal:
  counts[threadIdx.x] = before + 1;
}

TEST(Progress, TheAwaitedValueMayReachTheLoopInAnyWay) {
  for (const Chain kernel :
       {poll_behind_fence, poll_through_local_array, poll_in_recursion, poll_in_mutual_recursion, poll_with_goto})
    expect_chain_to_finish(kernel);
}

// Even and odd lanes take turns, each in a loop of its own, so whichever runs first must let the other in.
__global__ void play_ping_pong(int* hits, int rounds) {
  __shared__ volatile int balls[kThreads / 2];
  volatile int& ball = balls[threadIdx.x / 2];
  ball = 0;
  __syncthreads();
  if (threadIdx.x % 2 == 0) {
    for (int round = 0; round < rounds; ++round) {
      while (ball != 2 * round + 1) {
      }
      ball = 2 * round + 2;
    }
  } else {
    for (int round = 0; round < rounds; ++round) {
      while (ball < 2 * round) __builtin_amdgcn_s_sleep(1);
      ball = 2 * round + 1;
    }
  }
  __syncthreads();
  hits[threadIdx.x] = ball;
}

TEST(Progress, TheTwoSidesOfABranchMayWaitForEachOther) {
  DeviceBuffer<int> hits(kThreads);
  play_ping_pong<<<1, kThreads>>>(hits, 200);
  finish_kernels();
  EXPECT_EQ(hits.read(), std::vector(kThreads, 400));
}

// All that a thread holds when it starts to wait is still there afterwards, and its warp is in lockstep again.
__global__ void carry_state_through_waits(double* sums, int rounds) {
  __shared__ volatile int turn;
  __shared__ int slots[kThreads];
  const int thread = threadIdx.x;
  int history[5] = {};
  double sum = 0.5 * thread;
  const bool is_odd = thread % 2 != 0;
  for (int round = 0; round < rounds; ++round) {
    if (thread == 0) turn = kThreads - 1;
    __syncthreads();
    history[(round + thread) % 5] += thread;
    while (turn != thread) {
    }
    turn = thread - 1;
    slots[thread] = round + thread;
    sum += slots[thread ^ 1] + __shfl_xor(thread, 1);
    sum += __syncthreads_count(is_odd);
  }
  for (const int entry : history) sum += entry;
  sums[thread] = is_odd ? sum : -sum;
}

TEST(Progress, AThreadKeepsItsStateThroughAWaitForItsOwnWarp) {
  constexpr int kRounds = 3;
  DeviceBuffer<double> sums(kThreads);
  carry_state_through_waits<<<2, kThreads>>>(sums, kRounds);
  finish_kernels();
  EXPECT_EQ(sums.read(), tabulate(kThreads, [](int thread) {
              const int each_round = 2 * (thread ^ 1) + kThreads / 2 + thread;
              const double sum = 0.5 * thread + kRounds * each_round + (0 + 1 + 2);
              return thread % 2 != 0 ? sum : -sum;
            }));
}

__global__ void exchange_after_lock(int* words, int* out) {
  __shared__ int slots[128];
  while (atomicCAS(words, 0, 1) != 0) {
  }
  __threadfence();
  volatile int& count = words[1];
  count = count + 1;
  __threadfence();
  atomicExch(words, 0);
  slots[threadIdx.x] = threadIdx.x;
  out[blockIdx.x * blockDim.x + threadIdx.x] = slots[threadIdx.x ^ 31];
}

TEST(Progress, AWarpIsInLockstepAgainAfterALock) {
  DeviceBuffer<int> words(2);
  DeviceBuffer<int> out(4 * 128);
  exchange_after_lock<<<4, 128>>>(words, out);
  finish_kernels();
  EXPECT_EQ(words.read(), (std::vector{0, 4 * 128}));
  EXPECT_EQ(out.read(), tabulate(out.size(), [](int at) { return at % 128 ^ 31; }));
}

__global__ void broadcast_after_long_wait(int* out, long long ticks) {
  __shared__ int value;
  if (threadIdx.x == 0) {
    for (const long long end = wall_clock64() + ticks; wall_clock64() < end;) {
    }
    value = 42;
  }
  out[threadIdx.x] = value;
}

TEST(Progress, ALongWaitDoesNotBreakLockstep) {
  int ticks_per_ms = 0;
  ASSERT_HIP(hipDeviceGetAttribute(&ticks_per_ms, hipDeviceAttributeWallClockRate, 0));
  DeviceBuffer<int> out(32);
  broadcast_after_long_wait<<<1, 32>>>(out, 300LL * ticks_per_ms);
  finish_kernels();
  EXPECT_EQ(out.read(), std::vector(32, 42));
}

__global__ void meet_through_shared_memory(unsigned* arrived, unsigned* counts) {
  __shared__ unsigned seen;
  if (threadIdx.x == 0) atomicAdd(arrived, 1U);
  unsigned count = 0;
  while (count < gridDim.x) {
    if (threadIdx.x == 0) seen = atomicAdd(arrived, 0U);
    __syncthreads();
    count = seen;
    __syncthreads();
  }
  counts[blockIdx.x] = count;
}

TEST(Progress, OneThreadMayPollForItsWholeBlock) {
  constexpr unsigned kBlocks = 8;
  DeviceBuffer<unsigned> arrived(1);
  DeviceBuffer<unsigned> counts(kBlocks);
  unsigned* pointers[] = {arrived.data(), counts.data()};
  void* arguments[] = {static_cast<void*>(&pointers[0]), static_cast<void*>(&pointers[1])};
  ASSERT_HIP(hipLaunchCooperativeKernel(reinterpret_cast<void*>(meet_through_shared_memory), kBlocks, 64, arguments, 0,
                                        nullptr));
  finish_kernels();
  EXPECT_EQ(counts.read(), std::vector(kBlocks, kBlocks));
}

constexpr int kTile = 128;

/// A prefix sum in one pass ("decoupled look-back"). Each tile publishes its own sum and then its running sum in
/// `states`, and spins on the states of earlier tiles.
__global__ void scan_with_look_back(unsigned* data, unsigned long long* states, unsigned* next_tile) {
  constexpr unsigned long long kOwnSum = 1ULL << 32, kRunningSum = 2ULL << 32;
  __shared__ unsigned sums[kTile], tile, before;
  const int t = threadIdx.x;
  if (t == 0) tile = atomicAdd(next_tile, 1U);  // Blocks take tiles as they start, so earlier tiles are under way.
  __syncthreads();
  sums[t] = data[tile * kTile + t];
  for (int gap = 1; gap < kTile; gap *= 2) {
    __syncthreads();
    const unsigned left = t >= gap ? sums[t - gap] : 0;
    __syncthreads();
    sums[t] += left;
  }
  if (t == kTile - 1) {
    atomicExch(&states[tile], kOwnSum | sums[t]);
    unsigned prefix = 0;
    for (int earlier = static_cast<int>(tile) - 1; earlier >= 0; --earlier) {
      unsigned long long state = 0;
      while (state == 0) state = atomicAdd(&states[earlier], 0ULL);
      prefix += static_cast<unsigned>(state);
      if ((state & kRunningSum) != 0) break;
    }
    atomicExch(&states[tile], kRunningSum | (prefix + sums[t]));
    before = prefix;
  }
  __syncthreads();
  data[tile * kTile + t] = before + sums[t];
}

TEST(Progress, EachBlockOfALargeGridMayWaitForEarlierBlocks) {
  constexpr int kTiles = 1500;
  const DeviceBuffer<unsigned> data(tabulate(kTiles * kTile, [](unsigned i) { return i % 13; }));
  const DeviceBuffer<unsigned long long> states(kTiles);
  const DeviceBuffer<unsigned> next_tile(1);
  scan_with_look_back<<<kTiles, kTile>>>(data, states, next_tile);
  finish_kernels();
  EXPECT_EQ(data.read(), tabulate(data.size(), [sum = 0U](unsigned i) mutable { return sum += i % 13; }));
}

}  // namespace
