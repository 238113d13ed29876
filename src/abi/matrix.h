// The products behind AMD's matrix builtins. The device library describes each builtin as a MatrixProduct. On a GPU it
// also does the arithmetic, and on a CPU the back end does. Keep this file free of libstdc++.
//
// A warp computes D = A B + C, where C and D are square, and each lane holds a part of every matrix. The lanes form
// groups of `size`. The nth lane of a group holds a stretch of row n of A, the same stretch of column n of B, and some
// elements of column n of C. With size 16, 64 lanes and 4 elements, as in mfma_f32_16x16x16f16, lane 16 g + n holds
//
//     A[n][4 g] to A[n][4 g + 3],   B[4 g][n] to B[4 g + 3][n],   C[4 g][n] to C[4 g + 3][n].
#pragma once

#include <heddle/bfloat16_bits.h>
#include <heddle/fp8_format.h>
#include <stdint.h>

namespace heddle::matrix {

/// The type of an element of A or B. The first four have the numbers of Fp8Format's names.
enum class Element : uint8_t { e4m3, e5m2, e4m3_fnuz, e5m2_fnuz, f16, bf16, f32, f64, i8, u8, i4, u4 };

constexpr unsigned bits_of(Element type) {
  if (type == Element::f32 || type == Element::f64) return type == Element::f32 ? 32 : 64;
  return type == Element::f16 || type == Element::bf16 ? 16 : type >= Element::i4 ? 4 : 8;
}

/// The generations of chips differ in which rows of C a lane holds.
enum class Family : uint8_t { cdna, gfx11, gfx12 };

struct MatrixProduct {
  Family family;
  uint8_t size;
  uint8_t blocks;     // How many independent products the warp computes at once. Their groups of lanes take turns.
  uint8_t stretches;  // Among how many lanes a row of A is divided.
  uint8_t elements;   // How many elements of A a lane holds.
  Element a;
  Element b;
  // A sparse A stores two of every four elements, so a lane holds twice as many of B. A's registers are then followed
  // by a word with two bits for each element, which give its place among the four.
  bool is_sparse;

  constexpr bool is_integer() const { return a >= Element::i8; }
  constexpr unsigned b_elements() const { return elements << is_sparse; }

  // How many 32-bit registers a lane has for each matrix.
  constexpr unsigned a_words() const { return (elements * bits_of(a) + 31) / 32 + is_sparse; }
  constexpr unsigned b_words() const { return b_elements() * bits_of(b) / 32; }
  constexpr unsigned c_words(unsigned lanes) const { return c_elements(lanes) << (a == Element::f64); }
  constexpr unsigned c_elements(unsigned lanes) const { return size * size * blocks / lanes; }

  /// The element of B that A's element is multiplied with. `places` is A's last word.
  constexpr unsigned partner_of(unsigned element, uint32_t places) const {
    return is_sparse ? element / 2 * 4 + (places >> 2 * element & 3) : element;
  }
};

inline constexpr unsigned kMaxOperandWords = 16;
inline constexpr unsigned kMaxResultWords = 32;

/// Where the operands for one element of C are. Stretch s of A's row is in lane `first_lane + s * size * blocks + row`.
/// The same stretch of B's column is in that group too.
struct Operands {
  unsigned first_lane;
  unsigned row;
};

/// The operands for the `index`th element of C in the lanes of `group`.
constexpr Operands operands_of(MatrixProduct product, unsigned lanes, unsigned group, unsigned index) {
  const unsigned size = product.size;
  const unsigned groups = lanes / size;
  // On gfx11 every group has its own copy of all of A and B.
  if (product.family == Family::gfx11) return {group * size, index * groups + group};
  if (product.family == Family::gfx12) return {0, group % 2 * 8 + group / 2 * 4 + index};
  const unsigned run = product.a == Element::f64 ? 1 : 4;  // How many consecutive rows a lane holds.
  if (size == 4) return {group % product.blocks * size, group / product.blocks * run + index};
  const unsigned per_block = size / groups;
  const unsigned in_block = index % per_block;
  return {index / per_block * size, (in_block / run * groups + group) * run + in_block % run};
}

/// Reads an element from a lane's registers, which lie `stride` words apart. Products of integers wrap around, so their
/// Number is uint32_t.
template <class Number>
[[gnu::always_inline]] inline Number read_element(Element type, const uint32_t* words, unsigned stride,
                                                  unsigned index) {
  if constexpr (sizeof(Number) == 8) {
    return __builtin_bit_cast(double, uint64_t{words[(2 * index + 1) * stride]} << 32 | words[2 * index * stride]);
  } else {
    const unsigned bits = bits_of(type);
    const uint32_t field = words[index * bits / 32 * stride] >> index * bits % 32;
    if constexpr (__is_integral(Number)) {
      const uint32_t at_top = field << (32 - bits);
      const bool is_signed = type == Element::i8 || type == Element::i4;
      return is_signed ? static_cast<int32_t>(at_top) >> (32 - bits) : at_top >> (32 - bits);
    } else {
      if (type == Element::f32) return __builtin_bit_cast(float, field);
      if (type == Element::f16) return __builtin_bit_cast(_Float16, static_cast<uint16_t>(field));
      if (type == Element::bf16) return __heddle::bfloat16_to_float(field);
      return __heddle::Fp8Format(static_cast<int>(type)).decode(field);
    }
  }
}

/// On a CPU, a warp's lanes put their registers here for the back end. The second index is the lane.
struct alignas(64) WarpRegisters {
  static constexpr unsigned kLanes = 64;
  uint32_t a[kMaxOperandWords][kLanes];
  uint32_t b[kMaxOperandWords][kLanes];
  uint32_t c[kMaxResultWords][kLanes];
};

}  // namespace heddle::matrix

extern "C" {

/// An array with an element for each warp of the running block.
[[gnu::const]] heddle::matrix::WarpRegisters* heddle_cpu_warp_registers();

/// Adds A B to C. `product` is a MatrixProduct. One lane calls this for its warp.
void heddle_cpu_multiply_matrices(uint64_t product, uint32_t lanes, heddle::matrix::WarpRegisters* registers);
}
