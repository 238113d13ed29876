// What the files that define AMD's builtins share. Their signatures are those of clang's BuiltinsAMDGPU.def, except
// that pointers are generic (driver/plugin/amd_builtins.h). Users' binaries store calls to them, so they never change.
#pragma once

#include <heddle/bfloat16_bits.h>
#include <heddle/warp.h>
#include <stdint.h>

#define BUILTIN(name) __builtin_amdgcn_##name

namespace heddle::devicelib {

using __heddle::bit_cast;
using __heddle::kActiveLanes;

using half = _Float16;

template <class T, unsigned kCount>
using Vector = T __attribute__((ext_vector_type(kCount)));

template <class T>
T from_lane(T value, unsigned lane) {
  return __heddle::shuffle(kActiveLanes, value, lane);
}

inline uint64_t ballot(bool vote) { return __heddle_ballot(kActiveLanes, vote); }
inline uint64_t active_lanes() { return ballot(true); }
inline unsigned first_active_lane() { return __builtin_ctzll(active_lanes()); }

inline unsigned thread_in_block() {
  return (__heddle_thread_id_z() * __heddle_block_size_y() + __heddle_thread_id_y()) * __heddle_block_size_x() +
         __heddle_thread_id_x();
}

/// Converts between float and the other real types. Older builtins pass a bfloat16 as a short.
inline float widen(float x) { return x; }
inline float widen(half x) { return x; }
inline float widen(short bits) { return __heddle::bfloat16_to_float(bits); }
inline float widen(__bf16 x) { return widen(bit_cast<short>(x)); }

template <class T>
T narrow(float x) {
  if constexpr (__is_same(T, short) || __is_same(T, __bf16)) {
    return bit_cast<T>(__heddle::round_to_bfloat16(x));
  } else {
    return static_cast<T>(x);
  }
}

/// `sum` plus the dot product of four bytes, without saturation. A target may override it.
uint32_t dot_of_bytes(bool a_is_signed, uint32_t a, bool b_is_signed, uint32_t b, uint32_t sum);

}  // namespace heddle::devicelib
