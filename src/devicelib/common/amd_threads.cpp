// AMD's builtins for ids, barriers, fences, clocks and scheduling.
#include <heddle/grid_primitives.h>
#include <heddle/service_primitives.h>

#include "devicelib/common/amd.h"

namespace heddle::devicelib {
namespace {

/// Counts the threads that have each bit set, which takes no shared memory.
template <class Combine>
int reduce_in_block(int value, Combine combine) {
  unsigned total = 0;
  for (unsigned bit = 0; bit < 32; ++bit) total += combine(static_cast<unsigned>(value) >> bit & 1) << bit;
  return static_cast<int>(total);
}

}  // namespace

extern "C" {

#define DEFINE_AXIS(axis)                                                            \
  unsigned BUILTIN(workitem_id_##axis)() { return __heddle_thread_id_##axis(); }     \
  unsigned BUILTIN(workgroup_id_##axis)() { return __heddle_block_id_##axis(); }     \
  uint16_t BUILTIN(workgroup_size_##axis)() { return __heddle_block_size_##axis(); } \
  unsigned BUILTIN(grid_size_##axis)() { return __heddle_grid_size_##axis() * __heddle_block_size_##axis(); }
DEFINE_AXIS(x)
DEFINE_AXIS(y)
DEFINE_AXIS(z)

#define DEFINE_BY_AXIS(name, primitive, beyond)                                                              \
  uint64_t __ockl_get_##name(unsigned axis) {                                                                \
    return axis == 0 ? primitive##_x() : axis == 1 ? primitive##_y() : axis == 2 ? primitive##_z() : beyond; \
  }
DEFINE_BY_AXIS(local_id, __heddle_thread_id, 0)
DEFINE_BY_AXIS(group_id, __heddle_block_id, 0)
DEFINE_BY_AXIS(local_size, __heddle_block_size, 1)
DEFINE_BY_AXIS(num_groups, __heddle_grid_size, 1)

uint64_t __ockl_get_global_id(unsigned axis) {
  return __ockl_get_group_id(axis) * __ockl_get_local_size(axis) + __ockl_get_local_id(axis);
}
uint64_t __ockl_get_global_size(unsigned axis) { return __ockl_get_num_groups(axis) * __ockl_get_local_size(axis); }
uint64_t __ockl_get_local_linear_id() { return thread_in_block(); }

unsigned BUILTIN(wavefrontsize)() { return __heddle_warp_size(); }

void BUILTIN(s_barrier)() { __heddle_barrier(); }
void BUILTIN(wave_barrier)() { __heddle_warp_barrier(kActiveLanes); }

// gfx12 splits the block's barrier, whose number is -1, in two. A warp that waits has signalled, so waiting is enough.
void BUILTIN(s_barrier_signal)(int barrier) {
  if (barrier != -1) __heddle_assert_fail("the barrier is the block's", "AMD's builtins", 0, "s_barrier_signal");
}
void BUILTIN(s_barrier_wait)(short barrier) {
  BUILTIN(s_barrier_signal)(barrier);
  __heddle_barrier();
}

int __ockl_wgred_add_i32(int value) { return reduce_in_block(value, __heddle_barrier_count); }
int __ockl_wgred_or_i32(int value) {
  return reduce_in_block(value, [](unsigned bit) -> unsigned { return __heddle_barrier_count(bit) != 0; });
}
int __ockl_wgred_and_i32(int value) { return ~__ockl_wgred_or_i32(~value); }

int __ockl_grid_is_valid() { return __heddle_is_cooperative(); }
void __ockl_grid_sync() { __heddle_grid_barrier(); }
int __ockl_multi_grid_is_valid() { return __heddle_is_cooperative(); }
void __ockl_multi_grid_sync() { __heddle_team_barrier(); }
unsigned __ockl_multi_grid_num_grids() { return __heddle_team_grids(); }
unsigned __ockl_multi_grid_grid_rank() { return __heddle_team_rank(); }
unsigned __ockl_multi_grid_size() { return __heddle_team_threads(); }
unsigned __ockl_multi_grid_thread_rank() {
  const unsigned block =
      (__heddle_block_id_z() * __heddle_grid_size_y() + __heddle_block_id_y()) * __heddle_grid_size_x() +
      __heddle_block_id_x();
  const unsigned block_threads = __heddle_block_size_x() * __heddle_block_size_y() * __heddle_block_size_z();
  return __heddle_team_first_thread() + block * block_threads + thread_in_block();
}

// Programs use these to order their memory accesses for the rest of the device, so they are fences.
#define DEFINE_FENCE(name, ...) \
  void BUILTIN(name)(__VA_ARGS__) { __heddle_fence(__ATOMIC_SEQ_CST, __heddle_scope_device); }
DEFINE_FENCE(s_waitcnt, int)
DEFINE_FENCE(buffer_wbinvl1)
DEFINE_FENCE(buffer_wbinvl1_vol)
DEFINE_FENCE(s_dcache_inv)
DEFINE_FENCE(s_dcache_inv_vol)
DEFINE_FENCE(s_dcache_wb)

uint64_t BUILTIN(s_memtime)() { return __heddle_clock(); }
uint64_t BUILTIN(s_memrealtime)() { return __heddle_wall_clock(); }
uint64_t __ockl_cyclectr_u64() { return __heddle_clock(); }
uint64_t __ockl_steadyctr_u64() { return __heddle_wall_clock(); }

// From gfx11 on, a message reads the wall clock.
uint64_t BUILTIN(s_sendmsg_rtnl)(unsigned message) {
  if (message != 0x83) __heddle_assert_fail("the message asks for the time", "AMD's builtins", 0, "s_sendmsg_rtn");
  return __heddle_wall_clock();
}
unsigned BUILTIN(s_sendmsg_rtn)(unsigned message) { return BUILTIN(s_sendmsg_rtnl)(message); }

// AMD's unit is 64 cycles, which Heddle takes to be 64 ns.
void BUILTIN(s_sleep)(int units) { __heddle_sleep(64 * units); }
void BUILTIN(s_sleep_var)(unsigned units) { __heddle_sleep(64 * (units & 127)); }

// These are hints for AMD's schedulers, caches and profilers, so they do nothing.
void BUILTIN(iglp_opt)(int) {}
void BUILTIN(s_buffer_prefetch_data)(Vector<unsigned, 4>, int, unsigned) {}
void BUILTIN(s_decperflevel)(int) {}
void BUILTIN(s_incperflevel)(int) {}
void BUILTIN(s_prefetch_data)(const void*, unsigned) {}
void BUILTIN(s_setprio)(short) {}
void BUILTIN(s_ttracedata)(int) {}
void BUILTIN(s_ttracedata_imm)(short) {}
void BUILTIN(sched_barrier)(int) {}
void BUILTIN(sched_group_barrier)(int, int, int) {}
}

}  // namespace heddle::devicelib
