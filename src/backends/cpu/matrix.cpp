// The arithmetic of AMD's matrix builtins (abi/matrix.h). It is here, and not in each kernel, because a kernel may have
// hundreds of these builtins, each of which stands for thousands of multiplications.
#include "abi/matrix.h"

#include <cstring>

#include "backends/cpu/executor.h"

namespace heddle::matrix {
namespace {

constexpr unsigned kLanes = WarpRegisters::kLanes;
constexpr unsigned kMaxElements = 32;

// Everything is inlined into the last two functions, so that it is compiled for each of their instruction sets.
#pragma clang attribute push([[gnu::always_inline]], apply_to = function)

template <Element kType, class Number>
void unpack_as(const uint32_t* words, unsigned elements, unsigned lanes, Number (*__restrict numbers)[kLanes]) {
  for (unsigned index = 0; index < elements; ++index) {
    for (size_t first = 0; first < lanes; first += 32) {
      for (size_t lane = first; lane < first + 32; ++lane)
        numbers[index][lane] = read_element<Number>(kType, words + lane, kLanes, index);
    }
  }
}

/// Unpacks `type`, which is one of `kTypes`, with a loop that is vectorised for that type.
template <Element... kTypes, class Number>
void unpack(Element type, const uint32_t* words, unsigned elements, unsigned lanes, Number (*numbers)[kLanes]) {
  ((type == kTypes ? unpack_as<kTypes>(words, elements, lanes, numbers) : void()), ...);
}

/// A group's lanes hold one row of C in each register, so a row is a vector.
template <unsigned kSize, class Number>
void add_rows(MatrixProduct product, unsigned lanes, const Number (*a)[kLanes], const Number (*b)[kLanes],
              WarpRegisters& registers) {
  using Row = Number __attribute__((ext_vector_type(kSize)));
  using Words = uint32_t __attribute__((ext_vector_type(kSize)));
  using Pairs = uint32_t __attribute__((ext_vector_type(2 * kSize)));
  product.size = kSize;
  const uint32_t* places = registers.a[product.a_words() - 1];
  for (unsigned index = 0; index < product.c_elements(lanes); ++index) {
    for (unsigned group = 0; group < lanes / kSize; ++group) {
      Row sums;
      uint32_t* low = &registers.c[index * sizeof(Number) / 4][group * kSize];
      if constexpr (sizeof(Number) == 8) {
        for (unsigned n = 0; n < kSize; ++n) sums[n] = read_element<Number>(Element::f64, low + n, kLanes, 0);
      } else {
        std::memcpy(&sums, low, sizeof sums);
      }

      const Operands operands = operands_of(product, lanes, group, index);
      for (unsigned stretch = 0; stretch < product.stretches; ++stretch) {
        const unsigned first = operands.first_lane + stretch * kSize * product.blocks;
        for (unsigned element = 0; element < product.elements; ++element) {
          Row factors;
          std::memcpy(&factors, &b[product.partner_of(element, places[first + operands.row])][first], sizeof factors);
          const Row scale = a[element][first + operands.row];
          if constexpr (std::is_integral_v<Number>) {
            sums += scale * factors;
          } else {
            sums = __builtin_elementwise_fma(scale, factors, sums);
          }
        }
      }

      if constexpr (sizeof(Number) == 8) {
        const Words halves[] = {reinterpret_cast<Pairs>(sums).even, reinterpret_cast<Pairs>(sums).odd};
        std::memcpy(low, &halves[0], sizeof(Words));
        std::memcpy(low + kLanes, &halves[1], sizeof(Words));
      } else {
        std::memcpy(low, &sums, sizeof sums);
      }
    }
  }
}

template <class Number, Element... kTypes>
void multiply_as(MatrixProduct product, unsigned lanes, WarpRegisters& registers) {
  alignas(64) Number numbers[2][kMaxElements][kLanes];
  unpack<kTypes...>(product.a, reinterpret_cast<uint32_t*>(registers.a), product.elements, lanes, numbers[0]);
  unpack<kTypes...>(product.b, reinterpret_cast<uint32_t*>(registers.b), product.b_elements(), lanes, numbers[1]);
  if (product.size == 4) return add_rows<4>(product, lanes, numbers[0], numbers[1], registers);
  if (product.size == 16) return add_rows<16>(product, lanes, numbers[0], numbers[1], registers);
  if constexpr (sizeof(Number) == 4) add_rows<32>(product, lanes, numbers[0], numbers[1], registers);
}

void multiply(MatrixProduct product, unsigned lanes, WarpRegisters& registers) {
  using enum Element;
  if (product.is_integer()) return multiply_as<uint32_t, i8, u8, i4, u4>(product, lanes, registers);
  if (product.a == f64) return multiply_as<double, f64>(product, lanes, registers);
  multiply_as<float, f16, bf16, f32, e4m3, e5m2, e4m3_fnuz, e5m2_fnuz>(product, lanes, registers);
}

#pragma clang attribute pop

[[gnu::target("avx2,fma,f16c")]] void multiply_with_avx2(MatrixProduct product, unsigned lanes,
                                                         WarpRegisters& registers) {
  multiply(product, lanes, registers);
}

[[gnu::noinline]] void multiply_with_sse2(MatrixProduct product, unsigned lanes, WarpRegisters& registers) {
  multiply(product, lanes, registers);
}

}  // namespace
}  // namespace heddle::matrix

using heddle::matrix::WarpRegisters;

WarpRegisters* heddle_cpu_warp_registers() {
  constexpr size_t kMaxWarps = heddle::cpu::kMaxBlockThreads / 32;
  return reinterpret_cast<WarpRegisters*>(
      heddle::cpu::Executor::running()->exchange_memory(kMaxWarps * sizeof(WarpRegisters)));
}

void heddle_cpu_multiply_matrices(uint64_t product, uint32_t lanes, WarpRegisters* registers) {
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const auto multiply = has_avx2 ? heddle::matrix::multiply_with_avx2 : heddle::matrix::multiply_with_sse2;
  multiply(__builtin_bit_cast(heddle::matrix::MatrixProduct, product), lanes, *registers);
}
