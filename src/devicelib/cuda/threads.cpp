// Ids, barriers and warp operations on an NVIDIA GPU. The compiler supplies global offsets and atomics.
#include <heddle/primitives.h>

#include "abi/cuda_kernel.h"

// The compiler's analyses know primitives by name, so the library's own calls of them must stay calls.
#pragma clang attribute push([[gnu::noinline]], apply_to = function)

extern "C" {

#define DEFINE_AXIS(axis)                                                              \
  unsigned __heddle_thread_id_##axis() { return __nvvm_read_ptx_sreg_tid_##axis(); }   \
  unsigned __heddle_block_id_##axis() { return __nvvm_read_ptx_sreg_ctaid_##axis(); }  \
  unsigned __heddle_block_size_##axis() { return __nvvm_read_ptx_sreg_ntid_##axis(); } \
  unsigned __heddle_grid_size_##axis() { return __nvvm_read_ptx_sreg_nctaid_##axis(); }
DEFINE_AXIS(x)
DEFINE_AXIS(y)
DEFINE_AXIS(z)

unsigned __heddle_warp_size() { return heddle::cuda::kWarpSize; }
unsigned __heddle_lane_id() { return __nvvm_read_ptx_sreg_laneid(); }

void __heddle_barrier() { __nvvm_bar_sync(0); }
unsigned __heddle_barrier_count(unsigned vote) { return __nvvm_bar0_popc(static_cast<int>(vote)); }

// These pass `lanes` on unchanged, even if it is 0. The compiler works out the real masks
// (compiler/cuda/convergence.h).
unsigned __heddle_shuffle(unsigned long long lanes, unsigned value, unsigned source) {
  constexpr int kLastLane = heddle::cuda::kWarpSize - 1;
  return __nvvm_shfl_sync_idx_i32(static_cast<unsigned>(lanes), static_cast<int>(value), static_cast<int>(source),
                                  kLastLane);
}

unsigned long long __heddle_ballot(unsigned long long lanes, unsigned vote) {
  return __nvvm_vote_ballot_sync(static_cast<unsigned>(lanes), vote != 0);
}

void __heddle_warp_barrier(unsigned long long lanes) { __nvvm_bar_warp_sync(static_cast<unsigned>(lanes)); }
}

#pragma clang attribute pop
