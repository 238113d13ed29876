// Lanes of a warp exchange values with no barrier, as on AMD's GPUs.
#include "harness.h"

using namespace conformance;

namespace {

constexpr int kThreads = 128;

/// Delays the lanes that call it, so that a GPU without lockstep would let the other lanes go ahead.
__device__ void dawdle(int turns) {
  for (int turn = 0; turn < turns; ++turn) __builtin_amdgcn_s_sleep(20);
}

/// Each of these kernels must leave `value` in out[thread] for every thread. The second half of `out` is scratch space.
using Exchange = void (*)(int* out, int value, int turns);

void expect_every_lane_gets_the_value(Exchange kernel, dim3 block = kThreads) {
  DeviceBuffer<int> out(2 * kThreads);
  kernel<<<1, block, 2 * kThreads * sizeof(int)>>>(out, 42, 20);
  finish_kernels();
  std::vector<int> got = out.read();
  got.resize(kThreads);
  EXPECT_EQ(got, std::vector(kThreads, 42));
}

__global__ void broadcast(int* out, int value, int turns) {
  __shared__ int slots[kThreads];
  int& slot = slots[threadIdx.x / warpSize];
  slots[threadIdx.x] = -1;
  __syncthreads();
  if (threadIdx.x % warpSize == 0) dawdle(turns), slot = value;
  out[threadIdx.x] = slot;
}

TEST(Lockstep, LanesReadWhatOneHasJustWritten) { expect_every_lane_gets_the_value(broadcast); }

__global__ void broadcast_down_columns(int* out, int value, int turns) {
  __shared__ int slots[kThreads][16];
  const unsigned thread = threadIdx.y * 16 + threadIdx.x;
  int& slot = slots[thread / warpSize][threadIdx.x];
  slot = -1;
  if (threadIdx.y % (warpSize / 16) == 1) dawdle(turns), slot = value;
  out[thread] = slot;
}

TEST(Lockstep, LanesOfDifferentRowsShareAColumn) {
  expect_every_lane_gets_the_value(broadcast_down_columns, dim3(16, kThreads / 16));
}

__global__ void vote_by_writing(int* out, int value, int /*turns*/) {
  __shared__ int flags[kThreads];
  int& flag = flags[threadIdx.x / warpSize];
  flag = 0;
  if (threadIdx.x % warpSize == 3) flag = value;
  out[threadIdx.x] = flag;
}

TEST(Lockstep, AConditionalWriteIsNotMergedWithAnEarlierOne) { expect_every_lane_gets_the_value(vote_by_writing); }

__global__ void read_where_others_wrote(int* out, int value, int /*turns*/) {
  __shared__ int slots[kThreads];
  slots[threadIdx.x] = -1;
  __syncthreads();
  const bool writes = threadIdx.x % 2 == 0;
  int seen = value;
  if (writes) slots[threadIdx.x] = value;
  if (!writes) seen = slots[threadIdx.x ^ 1];
  out[threadIdx.x] = seen;
}

TEST(Lockstep, BranchesOnOppositeConditionsKeepTheirOrder) {
  expect_every_lane_gets_the_value(read_where_others_wrote);
}

__global__ void overwrite(int* out, int value, int turns) {
  __shared__ int slots[kThreads];
  if (threadIdx.x % 2 != 0) dawdle(turns), slots[threadIdx.x ^ 1] = -1;
  slots[threadIdx.x] = value;
  __syncthreads();
  out[threadIdx.x] = slots[threadIdx.x];
}

__global__ void overwrite_at_once(int* out, int value, int /*turns*/) {
  __shared__ int slots[kThreads + 1];
  const int place = threadIdx.x % warpSize;
  if (place != warpSize - 1) slots[threadIdx.x + 1] = -1;
  slots[threadIdx.x] = value;
  __syncthreads();
  out[threadIdx.x] = slots[threadIdx.x];
}

TEST(Lockstep, TheLaterWriteWins) {
  expect_every_lane_gets_the_value(overwrite);
  expect_every_lane_gets_the_value(overwrite_at_once);
}

__global__ void read_then_overwrite(int* out, int value, int turns) {
  __shared__ int slots[kThreads];
  slots[threadIdx.x] = value;
  __syncthreads();
  if (threadIdx.x % 2 != 0) dawdle(turns);
  const int seen = slots[threadIdx.x ^ 1];
  slots[threadIdx.x] = seen + 1;
  out[threadIdx.x] = seen;
}

TEST(Lockstep, AllLanesReadBeforeAnyOverwrites) { expect_every_lane_gets_the_value(read_then_overwrite); }

__global__ void count_then_read(int* out, int value, int turns) {
  __shared__ int sums[kThreads];
  sums[threadIdx.x] = 0;
  __syncthreads();
  const int lane = threadIdx.x % warpSize;
  if (lane < 7) dawdle(turns * lane), atomicAdd(&sums[threadIdx.x - lane], value / 7);
  out[threadIdx.x] = sums[threadIdx.x - lane];
}

TEST(Lockstep, AReadFollowsEveryLanesAtomic) { expect_every_lane_gets_the_value(count_then_read); }

/// The length of a Collatz sequence. With a loop like this, a CPU runs fewer lanes at a time than a warp has.
__host__ __device__ unsigned collatz_steps(unsigned x) {
  unsigned steps = 0;
  for (; x != 1; ++steps) x = x % 2 != 0 ? 3 * x + 1 : x / 2;
  return steps;
}

__global__ void update_cells_in_rotation(unsigned* out, unsigned rounds) {
  __shared__ unsigned cells[32];
  const unsigned own = collatz_steps(threadIdx.x + 1);
  cells[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned round = 0; round < rounds; ++round) {
    unsigned& cell = cells[(threadIdx.x + round) % 32];
    cell = cell * 3 + own;
  }
  __syncthreads();
  out[threadIdx.x] = cells[threadIdx.x];
}

TEST(Lockstep, AnUpdateInALoopSeesAnotherLanesUpdateOfTheRoundBefore) {
  const DeviceBuffer<unsigned> out(32);
  update_cells_in_rotation<<<1, 32>>>(out, 32);
  finish_kernels();
  EXPECT_EQ(out.read(), tabulate(32, [](unsigned cell) {
              unsigned value = 0;
              for (unsigned round = 0; round < 32; ++round) value = value * 3 + collatz_steps((cell - round) % 32 + 1);
              return value;
            }));
}

extern __shared__ int first_name[];
extern __shared__ char second_name[];

__global__ void use_two_names(int* out, int value, int turns) {
  first_name[threadIdx.x] = -1;
  if (threadIdx.x % 2 != 0) dawdle(turns), first_name[threadIdx.x] = value;
  out[threadIdx.x] = reinterpret_cast<int*>(second_name)[threadIdx.x | 1];
}

__global__ void go_through_integer(int* out, int value, int turns) {
  int* aligned = reinterpret_cast<int*>((reinterpret_cast<uintptr_t>(second_name) + 63) & ~uintptr_t{63});
  aligned[threadIdx.x] = -1;
  if (threadIdx.x % 2 != 0) dawdle(turns), aligned[threadIdx.x] = value;
  out[threadIdx.x] = aligned[threadIdx.x | 1];
}

__global__ void go_through_memory(int* out, int value, int turns) {
  __shared__ int slots[kThreads];
  __shared__ int* where;
  where = slots;
  slots[threadIdx.x] = -1;
  __syncthreads();
  if (threadIdx.x % 2 != 0) dawdle(turns), where[threadIdx.x] = value;
  out[threadIdx.x] = slots[threadIdx.x | 1];
}

TEST(Lockstep, AnArrayMayBeReachedInAnyWay) {
  for (const Exchange kernel : {use_two_names, go_through_integer, go_through_memory})
    expect_every_lane_gets_the_value(kernel);
}

__global__ void use_global_memory(int* out, int value, int turns) {
  volatile int* slots = out + kThreads;
  slots[threadIdx.x] = -1;
  if (threadIdx.x % 2 != 0) {
    dawdle(turns);
    slots[threadIdx.x] = value;
  }
  out[threadIdx.x] = slots[threadIdx.x | 1];
}

TEST(Lockstep, VolatileGlobalMemoryServesToo) { expect_every_lane_gets_the_value(use_global_memory); }

__global__ void clear_then_scatter(int* __restrict__ out, int value, int turns) {
  const int lane = threadIdx.x % warpSize;
  int* row = out + threadIdx.x / warpSize * warpSize;
  if (lane % 2 == 0) dawdle(turns);
  row[lane] = 0;
  row[(lane * 5 + 3) % warpSize] = value;
}

__global__ void divide_by_pivot(int* __restrict__ out, int value, int turns) {
  const int lane = threadIdx.x % warpSize;
  int* pivot = out + kThreads + threadIdx.x / warpSize;
  if (lane == 0) dawdle(turns), *pivot = 2 * value;
  const int half = *pivot / 2;
  if (lane == 0) *pivot = half;
  out[threadIdx.x] = half;
}

TEST(Lockstep, PlainGlobalMemoryServesAKernelThatKnowsItsLanes) {
  expect_every_lane_gets_the_value(clear_then_scatter);
  expect_every_lane_gets_the_value(divide_by_pivot);
}

// Each warp adds 1 to the row of the warp after it. One lane waits for that row, and one lane announces the new row.
__global__ void pass_rows_on(int* __restrict__ rows, int* __restrict__ is_ready, int turns) {
  const int lane = threadIdx.x, row = threadIdx.y;
  int value = lane;
  if (row + 1 < static_cast<int>(blockDim.y)) {
    if (lane == 0) {
      while (__hip_atomic_load(&is_ready[row + 1], __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT) == 0) {
      }
    }
    value = rows[(row + 1) * blockDim.x + lane] + 1;
  }
  if (lane != 0) dawdle(turns);
  rows[row * blockDim.x + lane] = value;
  if (lane == 0) __hip_atomic_store(&is_ready[row], 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
}

TEST(Lockstep, OneLaneAcquiresAndReleasesForItsWarp) {
  const int lanes = warp_size();
  DeviceBuffer<int> rows(std::vector(4 * lanes, 0)), is_ready(std::vector(4, 0));
  pass_rows_on<<<1, dim3(lanes, 4)>>>(rows, is_ready, 20);
  finish_kernels();
  EXPECT_EQ(rows.read(), tabulate(4 * lanes, [&](int index) { return index % lanes + 3 - index / lanes; }));
}

__global__ void leave_loop_early(int* out, int value, int turns) {
  __shared__ int sums[kThreads];
  const int lane = threadIdx.x % warpSize;
  int& sum = sums[threadIdx.x - lane];
  sum = 0;
  // Only lane 3 gets to the last round, long after the others have left.
  for (int round = 0; round < (lane == 3 ? 6 : 1); ++round) {
    dawdle(turns);
    if (lane == 3) sum += value / 6;
  }
  out[threadIdx.x] = sum;
}

TEST(Lockstep, LanesThatLeaveALoopWaitForTheRest) { expect_every_lane_gets_the_value(leave_loop_early); }

__global__ void join_after_break(int* out, int value, int turns) {
  __shared__ int slots[kThreads];
  slots[threadIdx.x] = -1;
  int seen = value;
  for (int round = 0; round < turns; ++round) {
    if (threadIdx.x % 2 != 0) {
      dawdle(turns);
      slots[threadIdx.x] = value - round;
      if (out[kThreads + threadIdx.x] != 0) break;
    }
    if (slots[threadIdx.x | 1] != value - round) seen = -1;
  }
  out[threadIdx.x] = seen;
}

TEST(Lockstep, LanesJoinAfterABranchThatCouldLeaveTheLoop) { expect_every_lane_gets_the_value(join_after_break); }

struct Record {
  int words[6];
};

__global__ void rotate_records(int* out, int value, int turns) {
  __shared__ Record records[kThreads];
  for (int& word : records[threadIdx.x].words) word = value + static_cast<int>(threadIdx.x);
  if (threadIdx.x % 2 != 0) dawdle(turns);
  records[threadIdx.x] = records[threadIdx.x ^ 1];
  out[threadIdx.x] = records[threadIdx.x].words[turns % 6] - static_cast<int>(threadIdx.x ^ 1);
}

TEST(Lockstep, AStructIsReadWholeBeforeItIsWritten) { expect_every_lane_gets_the_value(rotate_records); }

__device__ int pass_along(int* slots, int value, int depth) {
  if (depth == 0) return value;
  slots[threadIdx.x] = value + 1;
  return pass_along(slots, slots[threadIdx.x ^ 1], depth - 1) - slots[threadIdx.x] + slots[threadIdx.x ^ 1] - 1;
}

__global__ void exchange_in_recursion(int* out, int value, int turns) {
  __shared__ int slots[kThreads];
  out[threadIdx.x] = pass_along(slots, value, turns / 4);
}

TEST(Lockstep, LanesMayExchangeInARecursiveFunction) { expect_every_lane_gets_the_value(exchange_in_recursion); }

__device__ unsigned descend(unsigned a, unsigned b) {
  return a % 4 == 0 ? b + threadIdx.x : descend(a - 1, b) * descend(a / 4 * 4, a);
}

__global__ void meet_after_recursion(int* out, int value, int turns) {
  __shared__ int slots[kThreads];
  slots[threadIdx.x] = -1;
  __syncthreads();
  if (threadIdx.x % 3 == 0) out[kThreads + threadIdx.x] = static_cast<int>(descend(threadIdx.x * 7 + turns, value));
  slots[threadIdx.x] = value;
  __syncthreads();
  out[threadIdx.x] = slots[(threadIdx.x + 33) % kThreads];
}

TEST(Lockstep, AWarpIsTogetherAgainAfterRecursion) { expect_every_lane_gets_the_value(meet_after_recursion); }

// The first warp sums what the second wrote, and answers in the same buffer. They meet at different barriers.
__global__ void answer_by_shuffles(int* sums, int rounds) {
  __shared__ int buffer[64];
  const int lane = threadIdx.x % warpSize;
  for (int round = 0; round < rounds; ++round) {
    if (static_cast<int>(threadIdx.x) < warpSize) {
      __syncthreads();
      int sum = buffer[lane ^ 1];
      for (int mask = warpSize / 2; mask > 0; mask /= 2) sum += __shfl_xor(sum, mask);
      buffer[lane] = sum;
      __syncthreads();
    } else {
      buffer[lane] = round + 1;
      __syncthreads();
      __syncthreads();
      if (lane == 0) sums[round] = buffer[0];
    }
  }
}

TEST(Lockstep, WarpsPassOnlyTheBarriersThatTheProgramWrote) {
  DeviceBuffer<int> sums(4);
  answer_by_shuffles<<<1, 2 * warp_size()>>>(sums, 4);
  finish_kernels();
  EXPECT_EQ(sums.read(), tabulate(4, [](int round) { return warp_size() * (round + 1); }));
}

}  // namespace
