// The operations that kernels cannot express in plain C++. Every kernel language is written on top of these, and each
// back end resolves them. Users' binaries store calls to them, so a name's signature and meaning never change.
#pragma once

#define HEDDLE_PRIMITIVE extern "C" __attribute__((device, convergent, nothrow))

// The thread's position in the launch, and the launch's dimensions.
HEDDLE_PRIMITIVE unsigned __heddle_thread_id_x();
HEDDLE_PRIMITIVE unsigned __heddle_thread_id_y();
HEDDLE_PRIMITIVE unsigned __heddle_thread_id_z();
HEDDLE_PRIMITIVE unsigned __heddle_block_id_x();
HEDDLE_PRIMITIVE unsigned __heddle_block_id_y();
HEDDLE_PRIMITIVE unsigned __heddle_block_id_z();
HEDDLE_PRIMITIVE unsigned __heddle_block_size_x();
HEDDLE_PRIMITIVE unsigned __heddle_block_size_y();
HEDDLE_PRIMITIVE unsigned __heddle_block_size_z();
HEDDLE_PRIMITIVE unsigned __heddle_grid_size_x();
HEDDLE_PRIMITIVE unsigned __heddle_grid_size_y();
HEDDLE_PRIMITIVE unsigned __heddle_grid_size_z();
HEDDLE_PRIMITIVE unsigned __heddle_warp_size();
HEDDLE_PRIMITIVE unsigned __heddle_lane_id();

// The offset that the launch adds to global ids. It is 0 in a HIP launch.
HEDDLE_PRIMITIVE unsigned long __heddle_global_offset_x();
HEDDLE_PRIMITIVE unsigned long __heddle_global_offset_y();
HEDDLE_PRIMITIVE unsigned long __heddle_global_offset_z();

// Block barriers. Threads that have returned take no part. __heddle_barrier_count returns how many threads passed a
// nonzero `vote`.
HEDDLE_PRIMITIVE void __heddle_barrier();
HEDDLE_PRIMITIVE unsigned __heddle_barrier_count(unsigned vote);

// Warp operations. `lanes` is a mask of the participants, and 0 stands for whichever lanes are active.
// A shuffle's `source` is taken modulo the warp size. A ballot has bits for participants only.
HEDDLE_PRIMITIVE unsigned __heddle_shuffle(unsigned long long lanes, unsigned value, unsigned source);
HEDDLE_PRIMITIVE unsigned long long __heddle_ballot(unsigned long long lanes, unsigned vote);
HEDDLE_PRIMITIVE void __heddle_warp_barrier(unsigned long long lanes);

// Atomics. `order` is one of the __ATOMIC_* values. `operation` must be a constant in the calling function, while
// an `order` or `scope` that is still unknown after inlining counts as the strongest.
enum __heddle_scope {
  __heddle_scope_thread,
  __heddle_scope_warp,
  __heddle_scope_block,
  __heddle_scope_device,
  __heddle_scope_system
};

enum __heddle_atomic_operation {
  __heddle_atomic_load,
  __heddle_atomic_store,  // Returns `value`.
  __heddle_atomic_exchange,
  __heddle_atomic_add,
  __heddle_atomic_sub,
  __heddle_atomic_min,  // Signed, for integers.
  __heddle_atomic_max,
  // For integers only:
  __heddle_atomic_unsigned_min,
  __heddle_atomic_unsigned_max,
  __heddle_atomic_and,
  __heddle_atomic_or,
  __heddle_atomic_xor,
  __heddle_atomic_increment,  // old >= value ? 0 : old + 1
  __heddle_atomic_decrement,  // old == 0 || old > value ? value : old - 1
};

// Each returns the old value.
HEDDLE_PRIMITIVE unsigned __heddle_atomic_u32(int operation, void* address, unsigned value, int order, int scope);
HEDDLE_PRIMITIVE unsigned long long __heddle_atomic_u64(int operation, void* address, unsigned long long value,
                                                        int order, int scope);
HEDDLE_PRIMITIVE float __heddle_atomic_f32(int operation, void* address, float value, int order, int scope);
HEDDLE_PRIMITIVE double __heddle_atomic_f64(int operation, void* address, double value, int order, int scope);
HEDDLE_PRIMITIVE unsigned short __heddle_compare_swap_u16(void* address, unsigned short expected,
                                                          unsigned short desired, int order, int scope);
HEDDLE_PRIMITIVE unsigned __heddle_compare_swap_u32(void* address, unsigned expected, unsigned desired, int order,
                                                    int scope);
HEDDLE_PRIMITIVE unsigned long long __heddle_compare_swap_u64(void* address, unsigned long long expected,
                                                              unsigned long long desired, int order, int scope);
HEDDLE_PRIMITIVE void __heddle_fence(int order, int scope);
