// Cooperative groups and launches, and AMD's builtins that move words between lanes.
#include <hip/cooperative_groups/hip_reduce.h>

#include "../api/fixtures.h"
#include "checks.h"

namespace conformance {
namespace {

namespace cg = cooperative_groups;

__device__ void meet(const cg::thread_group& any) { any.sync(); }

TEST(Groups, TilesWorkApartFromTheirNeighbours) {
  check_on_device(2, dim3(16, 6), [] __device__(Checker check) {
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    const unsigned t = block.thread_rank();
    const unsigned first = t / 8 * 8;
    VERIFY(t == threadIdx.y * 16 + threadIdx.x && cg::group_size(block) == 96);
    VERIFY(tile.thread_rank() == t % 8 && tile.meta_group_rank() == t / 8 && tile.meta_group_size() == 12);
    if (tile.meta_group_rank() % 3 == 0) {
      VERIFY(cg::reduce(tile, t, cg::plus<unsigned>()) == 8 * first + 28);
      VERIFY(tile.ballot(t % 2) == 0xaa && !tile.all(t % 2) && tile.any(t % 8 == 7));
    } else {
      VERIFY(tile.shfl_down(t, 3) == (t % 8 < 5 ? t + 3 : t) && tile.shfl_xor(t, 5) == (t ^ 5));
      VERIFY(tile.match_any(static_cast<char>(t / 4)) == (t % 8 < 4 ? 0x0fU : 0xf0U));
    }
    VERIFY(tile.shfl(t, 7) == first + 7 && (tile.any(t % 20 == 0) != 0) == ((first + 7) / 20 * 20 >= first));
    const auto pair = cg::tiled_partition<2>(tile);
    VERIFY(pair.meta_group_size() == 4 && pair.shfl(t, 1) == (t | 1));

    __shared__ unsigned slots[96];
    slots[t] = t;
    meet(cg::tiled_partition(block, 4));
    VERIFY(slots[t ^ 3] == (t ^ 3));
    meet(block);
    VERIFY(slots[95 - t] == 95 - t);
  });
}

TEST(Groups, ALastTileIsShortOnlyIfItsSizeIsDynamic) {
  check_on_device(1, 13, [] __device__(Checker check) {
    const cg::thread_block block = cg::this_thread_block();
    VERIFY(cg::tiled_partition(block, 8).size() == (threadIdx.x < 8 ? 8 : 5));
    VERIFY(cg::tiled_partition<8>(block).size() == 8);
  });
}

TEST(Groups, CoalescedThreadsHaveDenseRanks) {
  check_on_device(1, 32, [] __device__(Checker check) {
    const unsigned t = threadIdx.x;
    const cg::coalesced_group thirds =
        cg::labeled_partition(cg::tiled_partition<32>(cg::this_thread_block()), static_cast<char>(t % 3));
    VERIFY(thirds.thread_rank() == t / 3 && thirds.meta_group_rank() == t % 3 && thirds.meta_group_size() == 3);
    if (t % 3 != 1) return;
    const cg::coalesced_group here = cg::coalesced_threads();
    const unsigned rank = here.thread_rank();
    VERIFY(here.size() == 11 && rank == t / 3);
    VERIFY(here.shfl(t, 10) == 31 && cg::tiled_partition(here, 64).size() == 11);
    VERIFY(here.shfl_up(t, 2) == (rank < 2 ? t : t - 6));
    VERIFY(here.ballot(t > 20) == 0x780);
    VERIFY(cg::exclusive_scan(here, 2U) == 2 * rank);

    const cg::coalesced_group four = cg::tiled_partition(here, 4);
    VERIFY(four.size() == (rank < 8 ? 4 : 3) && four.meta_group_size() == 3);
    VERIFY(four.shfl(rank, 0) == rank / 4 * 4);
    const cg::coalesced_group side = cg::binary_partition(here, rank % 2 != 0);
    VERIFY(side.size() == 6 - rank % 2 && side.thread_rank() == rank / 2);
  });
}

// A warp-aggregated atomic: however the active lanes are grouped, each must get a slot of its own.
TEST(Groups, CoalescedThreadsShareOneAtomic) {
  constexpr int kTakers = 26;
  const DeviceBuffer<int> next(1);
  const DeviceBuffer<int> slots(kTakers);
  check_on_device(1, dim3(32, 4), [next = next.data(), slots = slots.data()] __device__(Checker) {
    const cg::thread_block block = cg::this_thread_block();
    if (block.thread_rank() % 5 == 0) {
      const cg::coalesced_group here = cg::coalesced_threads();
      int first = 0;
      if (here.thread_rank() == 0) first = atomicAdd(next, static_cast<int>(here.size()));
      atomicAdd(&slots[here.shfl(first, 0) + here.thread_rank()], 1);
    }
    block.sync();
  });
  EXPECT_EQ(next.read(), Ints{kTakers});
  EXPECT_EQ(slots.read(), Ints(kTakers, 1));
}

constexpr unsigned kRounds = 5;

/// Each round, every thread takes the value of the one opposite it in the team, and adds one.
__global__ void reflect(unsigned* values) {
  const cg::grid_group grid = cg::this_grid();
  const cg::multi_grid_group team = cg::this_multi_grid();
  if (!grid.is_valid()) return;
  for (unsigned round = 0; round < kRounds; ++round) {
    const unsigned opposite = values[team.size() - 1 - team.thread_rank()];
    team.num_grids() == 1 ? grid.sync() : team.sync();
    values[team.thread_rank()] = opposite + 1;
    team.sync();
  }
}

class Reflection {
 public:
  explicit Reflection(unsigned count) : count_(count) {
    REQUIRE_HIP(hipHostMalloc(memory_.out(), count * sizeof(unsigned), hipHostMallocPortable));
    void* const start = memory_;
    values_ = static_cast<unsigned*>(start);
    for (unsigned index = 0; index < count; ++index) values_[index] = index;
  }

  void** arguments() { return &argument_; }

  void expect_launches(unsigned launches) const {
    const auto expected = tabulate(
        count_, [&](unsigned index) { return (launches % 2 != 0 ? count_ - 1 - index : index) + launches * kRounds; });
    EXPECT_EQ(std::vector(values_, values_ + count_), expected);
  }

 private:
  unsigned count_;
  Owned<void*, hipHostFree> memory_;
  unsigned* values_ = nullptr;
  void* argument_ = &values_;
};

TEST(CooperativeLaunches, SynchroniseTheGridInStreamsAndGraphs) {
  Reflection reflection(12 * 40);
  const Stream stream;
  const auto launch = [&](dim3 grid) {
    return hipLaunchCooperativeKernel(reflect, grid, 40, reflection.arguments(), 0, stream);
  };
  EXPECT_HIP_ERROR(launch(1 << 20), hipErrorCooperativeLaunchTooLarge);
  EXPECT_HIP(hipLaunchKernel(reinterpret_cast<void*>(reflect), 12, 40, reflection.arguments(), 0, stream));
  EXPECT_HIP(launch({3, 2, 2}));
  EXPECT_HIP(hipStreamSynchronize(stream));
  reflection.expect_launches(1);

  CapturedGraph graph;
  ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  EXPECT_HIP(launch(12));
  ASSERT_HIP(hipStreamEndCapture(stream, graph.out()));
  const Executable executable(graph);
  executable.run();
  executable.run();
  reflection.expect_launches(3);
}

TEST(CooperativeLaunches, SynchroniseSeveralDevices) {
  SKIP_WITH_ONE_DEVICE();
  Reflection reflection(5 * 40);
  const Stream first;
  ASSERT_HIP(hipSetDevice(1));
  const Stream second;
  hipLaunchParams launches[] = {{reinterpret_cast<void*>(reflect), 2, 40, reflection.arguments(), 0, first},
                                {reinterpret_cast<void*>(reflect), 3, 40, reflection.arguments(), 0, second}};
  ASSERT_HIP(hipLaunchCooperativeKernelMultiDevice(launches, 2));
  EXPECT_HIP(hipStreamSynchronize(first));
  reflection.expect_launches(1);
}

TEST(Blocks, MayWaitForLaterOnesOfASmallGrid) {
  const DeviceBuffer<unsigned> arrived(1);
  check_on_device(24, 32, [count = arrived.data()] __device__(Checker check) {
    if (threadIdx.x == 0) atomicAdd(count, 1U);
    __syncthreads();
    while (*static_cast<volatile unsigned*>(count) < gridDim.x) {
    }
    VERIFY(atomicAdd(count, 0U) == gridDim.x);
  });
}

}  // namespace
}  // namespace conformance
