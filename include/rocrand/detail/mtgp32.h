// MTGP32 (Saito and Matsumoto, "Variants of Mersenne Twister suitable for graphic processors", 2013). Up to 256 threads
// of a block share one state and draw together. The program supplies the parameters, a different set for each block.
#pragma once

#include <rocrand/detail/engine.h>
#include <rocrand/rocrand.h>

#define MTGP_MEXP 11213
#define MTGP_N 351
#define MTGP_TN 256
#define MTGP_BN_MAX 512
#define MTGP_TS 16
#define MTGP_STATE 1024
#define MTGP_MASK 1023

// A set of parameters, as the authors' tool MTGPDC writes them.
struct mtgp32_params_fast_t {
  int mexp, pos, sh1, sh2;
  uint32_t tbl[MTGP_TS], tmp_tbl[MTGP_TS], flt_tmp_tbl[MTGP_TS], mask;
  unsigned char poly_sha1[21];
};
typedef mtgp32_params_fast_t mtgp32_fast_params;

// All the sets, in device memory.
struct mtgp32_params {
  mtgp32_fast_params sets[MTGP_BN_MAX];
};

namespace rocrand_device {

using ::mtgp32_fast_params;
using ::mtgp32_params;

struct mtgp32_engine {
  using Word = unsigned;
  static constexpr detail::Family kFamily = detail::Family::kInverted;
  unsigned ring[MTGP_STATE], offset, id;
  mtgp32_fast_params set;

  void start(const mtgp32_fast_params& parameters, unsigned index, unsigned seed) {
    set = parameters, id = index, offset = 0;
    const unsigned hidden = set.tbl[4] ^ set.tbl[8] << 16, folded = hidden + (hidden >> 16);
    const unsigned filler = ((folded + (folded >> 8)) & 255) * 0x01010101U;
    ring[0] = seed;
    for (unsigned i = 1; i < MTGP_STATE; ++i) {
      ring[i] = (i == 1 ? hidden : filler) ^ (1812433253U * (ring[i - 1] ^ ring[i - 1] >> 30) + i);
    }
  }

#ifdef __HIP__
  // Host code cannot draw, but must see the functions that do.
  HEDDLE_HOST_DEVICE unsigned draw() {
#ifdef __HIP_DEVICE_COMPILE__
    const unsigned place = offset + threadIdx.x;
    unsigned x = (at(place) & set.mask) ^ at(place + 1), t = at(place + set.pos - 1);
    x ^= x << set.sh1 ^ at(place + set.pos) >> set.sh2;
    x ^= set.tbl[x % MTGP_TS];
    t ^= t >> 16;
    at(place + MTGP_N) = x;
    __syncthreads();
    if (threadIdx.x == 0) offset = (offset + blockDim.x) & MTGP_MASK;
    __syncthreads();
    return x ^ set.tmp_tbl[(t ^ t >> 8) % MTGP_TS];
#else
    abort();
#endif
  }
  HEDDLE_DEVICE unsigned next() { return draw(); }
  HEDDLE_DEVICE unsigned operator()() { return draw(); }
  HEDDLE_DEVICE unsigned& at(unsigned place) { return ring[place & MTGP_MASK]; }
#endif
};

}  // namespace rocrand_device

typedef rocrand_device::mtgp32_engine rocrand_state_mtgp32;

// Seeds n states in device memory.
static inline rocrand_status rocrand_make_state_mtgp32(rocrand_state_mtgp32* states, const mtgp32_fast_params sets[],
                                                       int n, unsigned long long seed) {
  if (!states || !sets || n < 0) return ROCRAND_STATUS_OUT_OF_RANGE;
  for (int i = 0; i < n; ++i) {
    rocrand_state_mtgp32 state;
    state.start(sets[i], i, static_cast<unsigned>(seed ^ seed >> 32) + i + 1);
    if (hipMemcpy(states + i, &state, sizeof state, hipMemcpyDefault) != hipSuccess)
      return ROCRAND_STATUS_ALLOCATION_FAILED;
  }
  return ROCRAND_STATUS_SUCCESS;
}

// Copies MTGP_BN_MAX sets to device memory.
static inline rocrand_status rocrand_make_constant(const mtgp32_fast_params sets[], mtgp32_params* copy) {
  return hipMemcpy(copy, sets, sizeof *copy, hipMemcpyDefault) == hipSuccess ? ROCRAND_STATUS_SUCCESS
                                                                             : ROCRAND_STATUS_ALLOCATION_FAILED;
}

#ifdef __HIP__
// All the threads of the block must call this.
HEDDLE_DEVICE void rocrand_mtgp32_block_copy(const rocrand_state_mtgp32* from, rocrand_state_mtgp32* to) {
  for (unsigned i = threadIdx.x; i < MTGP_STATE; i += blockDim.x) to->ring[i] = from->ring[i];
  if (threadIdx.x == 0) to->offset = from->offset, to->id = from->id, to->set = from->set;
  __syncthreads();
}

HEDDLE_DEVICE void rocrand_mtgp32_set_params(rocrand_state_mtgp32* state, const mtgp32_params* parameters) {
  state->set = parameters->sets[state->id];
}
#endif
