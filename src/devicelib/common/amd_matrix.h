// The step that all of AMD's matrix builtins end in, which each target defines.
#pragma once

#include <heddle/service_primitives.h>

#include "abi/matrix.h"
#include "devicelib/common/amd.h"

/// Adds A B to C. `product` is a MatrixProduct, and the arrays are the calling lane's registers. It is inlined only
/// into a kernel, where the product is a constant. That keeps the library small.
extern "C" [[gnu::noinline]] void __heddle_matrix_multiply(uint64_t product, const uint32_t* a, const uint32_t* b,
                                                           uint32_t* c);

namespace heddle::devicelib {

template <unsigned kCount>
using Halves = Vector<half, kCount>;
template <unsigned kCount>
using Bfloats = Vector<__bf16, kCount>;
template <unsigned kCount>
using Shorts = Vector<short, kCount>;
template <unsigned kCount>
using Ints = Vector<int, kCount>;

template <class T>
auto as_words(T operand) {
  return __builtin_bit_cast(Vector<uint32_t, sizeof(T) / 4>, operand);
}

template <class A>
struct Sparse {
  A elements;
  uint32_t places;
};

/// A program that was built for no particular chip may run with either size of warp.
inline void require_lanes(unsigned lanes) {
  if (__heddle_warp_size() != lanes)
    __heddle_assert_fail("the warp has the size that the builtin is for", "AMD's builtins", 0, "mfma or wmma");
}

template <class A, class B, class C>
C multiply_registers(matrix::MatrixProduct product, A a, B b, C c) {
  uint32_t a_words[sizeof a / 4];
  uint32_t b_words[sizeof b / 4];
  uint32_t c_words[sizeof c / 4];
  __builtin_memcpy(a_words, &a, sizeof a);
  __builtin_memcpy(b_words, &b, sizeof b);
  __builtin_memcpy(c_words, &c, sizeof c);
  __heddle_matrix_multiply(bit_cast<uint64_t>(product), a_words, b_words, c_words);
  return bit_cast<C>(c_words);
}

/// Expands `DEFINE(name, type of A, type of B)` for the four pairs of 8-bit floats. `suffix` is empty or _fnuz.
#define FOR_EACH_PAIR_OF_BYTES(DEFINE, suffix)        \
  DEFINE(fp8_fp8##suffix, e4m3##suffix, e4m3##suffix) \
  DEFINE(fp8_bf8##suffix, e4m3##suffix, e5m2##suffix) \
  DEFINE(bf8_fp8##suffix, e5m2##suffix, e4m3##suffix) \
  DEFINE(bf8_bf8##suffix, e5m2##suffix, e5m2##suffix)

}  // namespace heddle::devicelib
