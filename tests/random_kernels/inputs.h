// What every launch is given. The interpreter and the test program share this, and nothing else.
#pragma once

namespace random_kernels {

constexpr unsigned kBlocks = 2;
constexpr unsigned kDynamicSharedBytes = 4096;

/// The read-only table has a word for every index of 16 bits.
constexpr unsigned kTableWords = 65536;
constexpr unsigned table_word(unsigned index) { return (index + 1) * 2654435761U >> index % 13; }

}  // namespace random_kernels
