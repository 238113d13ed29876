// Cooperative groups: the grid, the block, and sets of lanes within a warp, as values that can be passed around.
#pragma once
#define HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H

#include <hip/hip_runtime.h>

#ifdef __HIP__
#include <heddle/grid_primitives.h>
#include <hip/detail/lane_groups.h>

using lane_mask = unsigned long long;

namespace cooperative_groups {

class thread_block : public thread_group {
 public:
  static HEDDLE_DEVICE dim3 group_index() { return blockIdx; }
  static HEDDLE_DEVICE dim3 thread_index() { return threadIdx; }
  static HEDDLE_DEVICE dim3 group_dim() { return blockDim; }
  static HEDDLE_DEVICE dim3 dim_threads() { return blockDim; }
  static HEDDLE_DEVICE unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static HEDDLE_DEVICE unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static HEDDLE_DEVICE unsigned size() { return num_threads(); }
  static HEDDLE_DEVICE void sync() { __heddle_barrier(); }

 private:
  friend __device__ thread_block this_thread_block();

  HEDDLE_DEVICE thread_block() : thread_group(Kind::block, size(), thread_rank()) {}
};

HEDDLE_DEVICE thread_block this_thread_block() { return {}; }

/// sync() works only in a cooperative launch.
class grid_group : public thread_group {
 public:
  static HEDDLE_DEVICE dim3 group_dim() { return gridDim; }
  static HEDDLE_DEVICE dim3 dim_blocks() { return gridDim; }
  static HEDDLE_DEVICE dim3 block_index() { return blockIdx; }
  static HEDDLE_DEVICE unsigned block_rank() { return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
  static HEDDLE_DEVICE unsigned num_blocks() { return gridDim.x * gridDim.y * gridDim.z; }

 private:
  friend __device__ grid_group this_grid();

  HEDDLE_DEVICE grid_group()
      : thread_group(Kind::grid, num_blocks() * thread_block::size(),
                     block_rank() * thread_block::size() + thread_block::thread_rank()) {}
};

HEDDLE_DEVICE grid_group this_grid() { return {}; }

/// The grids of one hipLaunchCooperativeKernelMultiDevice.
class multi_grid_group : public thread_group {
 public:
  static HEDDLE_DEVICE unsigned num_grids() { return __heddle_is_cooperative() ? __heddle_team_grids() : 1; }
  static HEDDLE_DEVICE unsigned grid_rank() { return __heddle_is_cooperative() ? __heddle_team_rank() : 0; }

 private:
  friend __device__ multi_grid_group this_multi_grid();

  HEDDLE_DEVICE multi_grid_group() : thread_group(Kind::team, this_grid().size(), this_grid().thread_rank()) {
    if (!__heddle_is_cooperative()) return;
    size_ = static_cast<unsigned>(__heddle_team_threads());
    rank_ += static_cast<unsigned>(__heddle_team_first_thread());
  }
};

HEDDLE_DEVICE multi_grid_group this_multi_grid() { return {}; }

template <class Group>
HEDDLE_DEVICE unsigned group_size(const Group& group) {
  return group.size();
}

template <class Group>
HEDDLE_DEVICE unsigned thread_rank(const Group& group) {
  return group.thread_rank();
}

template <class Group>
HEDDLE_DEVICE bool is_valid(const Group& group) {
  return group.is_valid();
}

template <class Group>
HEDDLE_DEVICE void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
#endif
