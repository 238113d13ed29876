// On a CPU, the lanes hand their registers to the back end, which multiplies the matrices once for the whole warp.
#include "devicelib/common/amd_matrix.h"

using namespace heddle::devicelib;
using namespace heddle::matrix;

// The loops have constant bounds, and so leave no code for the words that a product does not have.
void __heddle_matrix_multiply(uint64_t product_bits, const uint32_t* a, const uint32_t* b, uint32_t* c) {
  const auto product = bit_cast<MatrixProduct>(product_bits);
  const unsigned lanes = __heddle_warp_size();
  const unsigned lane = __heddle_lane_id();
  const unsigned leader = first_active_lane();
  // The shuffle tells the vectoriser that all lanes have the same warp.
  WarpRegisters& registers = heddle_cpu_warp_registers()[from_lane(thread_in_block() / lanes, leader)];
#pragma unroll
  for (unsigned word = 0; word < kMaxOperandWords; ++word) {
    if (word < product.a_words()) registers.a[word][lane] = a[word];
    if (word < product.b_words()) registers.b[word][lane] = b[word];
  }
#pragma unroll
  for (unsigned word = 0; word < kMaxResultWords; ++word) {
    if (word < product.c_words(lanes)) registers.c[word][lane] = c[word];
  }
  __heddle_warp_barrier(kActiveLanes);
  if (lane == leader) heddle_cpu_multiply_matrices(product_bits, lanes, &registers);
  __heddle_warp_barrier(kActiveLanes);
#pragma unroll
  for (unsigned word = 0; word < kMaxResultWords; ++word) {
    if (word < product.c_words(lanes)) c[word] = registers.c[word][lane];
  }
}
