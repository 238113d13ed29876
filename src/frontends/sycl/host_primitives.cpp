// Host definitions of the device primitives. A function that kernels call is compiled for the host too, so it must link
// there. Calling one of these on the host throws.
#include "frontends/sycl/errors.h"

namespace sycl::detail {

[[noreturn]] void refuse_on_host() { throw_error(errc::feature_not_supported, "only a kernel can call this function"); }

}  // namespace sycl::detail

#define REFUSE(name) \
  extern "C" void name() { sycl::detail::refuse_on_host(); }

REFUSE(__heddle_thread_id_x)
REFUSE(__heddle_thread_id_y)
REFUSE(__heddle_thread_id_z)
REFUSE(__heddle_block_id_x)
REFUSE(__heddle_block_id_y)
REFUSE(__heddle_block_id_z)
REFUSE(__heddle_block_size_x)
REFUSE(__heddle_block_size_y)
REFUSE(__heddle_block_size_z)
REFUSE(__heddle_grid_size_x)
REFUSE(__heddle_grid_size_y)
REFUSE(__heddle_grid_size_z)
REFUSE(__heddle_warp_size)
REFUSE(__heddle_sub_group_size)
REFUSE(__heddle_lane_id)
REFUSE(__heddle_global_offset_x)
REFUSE(__heddle_global_offset_y)
REFUSE(__heddle_global_offset_z)
REFUSE(__heddle_barrier)
REFUSE(__heddle_barrier_count)
REFUSE(__heddle_grid_barrier)
REFUSE(__heddle_shuffle)
REFUSE(__heddle_ballot)
REFUSE(__heddle_warp_barrier)
REFUSE(__heddle_atomic_u32)
REFUSE(__heddle_atomic_u64)
REFUSE(__heddle_atomic_f32)
REFUSE(__heddle_atomic_f64)
REFUSE(__heddle_compare_swap_u16)
REFUSE(__heddle_compare_swap_u32)
REFUSE(__heddle_compare_swap_u64)
REFUSE(__heddle_fence)
REFUSE(__heddle_clock)
REFUSE(__heddle_wall_clock)
REFUSE(__heddle_sleep)
REFUSE(__heddle_abort)
REFUSE(__heddle_assert_fail)
