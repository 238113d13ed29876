// On a GPU, each lane fetches the rows and the column that it needs with shuffles. NVIDIA's matrix instructions round
// differently, and have no forms for most of AMD's shapes.
#include "devicelib/common/amd_matrix.h"

namespace {

using namespace heddle::devicelib;
using namespace heddle::matrix;

template <class Number>
Number multiply_add(Number a, Number b, Number sum) {
  if constexpr (__is_integral(Number)) {
    return a * b + sum;
  } else {
    return __builtin_elementwise_fma(a, b, sum);
  }
}

template <class Number>
void multiply(MatrixProduct product, const uint32_t* a, const uint32_t* b, uint32_t* c) {
  const unsigned lanes = __heddle_warp_size();
  const unsigned group = __heddle_lane_id() / product.size;
  const unsigned column = __heddle_lane_id() % product.size;
  for (unsigned stretch = 0; stretch < product.stretches; ++stretch) {
    uint32_t row_of_a[kMaxOperandWords];
    uint32_t column_of_b[kMaxOperandWords];
    for (unsigned index = 0; index < product.c_elements(lanes); ++index) {
      const Operands operands = operands_of(product, lanes, group, index);
      const unsigned first = operands.first_lane + stretch * product.size * product.blocks;
      for (unsigned word = 0; word < product.a_words(); ++word)
        row_of_a[word] = from_lane(a[word], first + operands.row);
      if (index == 0 || product.blocks > 1) {
        for (unsigned word = 0; word < product.b_words(); ++word)
          column_of_b[word] = from_lane(b[word], first + column);
      }

      Number sum;
      uint32_t* place = c + index * sizeof sum / 4;
      __builtin_memcpy(&sum, place, sizeof sum);
      for (unsigned element = 0; element < product.elements; ++element) {
        const unsigned partner = product.partner_of(element, row_of_a[product.a_words() - 1]);
        sum = multiply_add(read_element<Number>(product.a, row_of_a, 1, element),
                           read_element<Number>(product.b, column_of_b, 1, partner), sum);
      }
      __builtin_memcpy(place, &sum, sizeof sum);
    }
  }
}

}  // namespace

void __heddle_matrix_multiply(uint64_t product_bits, const uint32_t* a, const uint32_t* b, uint32_t* c) {
  const auto product = bit_cast<MatrixProduct>(product_bits);
  if (product.is_integer()) return multiply<uint32_t>(product, a, b, c);
  if (product.a == Element::f64) return multiply<double>(product, a, b, c);
  multiply<float>(product, a, b, c);
}
