// Reading and writing the interpreter's arrays.
#include "arrays.h"

#include <cstring>

#include "arithmetic.h"
#include "inputs.h"
#include "undefined.h"

namespace random_kernels {
namespace {

const uint8_t* table_bytes() {
  static const std::vector<unsigned> table = [] {
    std::vector<unsigned> words(kTableWords);
    for (unsigned index = 0; index < kTableWords; ++index) words[index] = table_word(index);
    return words;
  }();
  return reinterpret_cast<const uint8_t*>(table.data());
}

}  // namespace

Memory::Memory(const std::vector<Array>& arrays, unsigned threads)
    : arrays_(arrays), threads_(threads), contents_(arrays.size()) {
  for (size_t number = 0; number < arrays.size(); ++number) {
    const size_t size = arrays[number].padded_bytes();
    if (arrays[number].space == Space::global)
      contents_[number] = {std::vector<uint8_t>(size), std::vector(size, true)};
  }
}

void Memory::begin_block() {
  for (size_t number = 0; number < arrays_.size(); ++number) {
    const Array& array = arrays_[number];
    if (array.space == Space::table || array.space == Space::global) continue;
    const bool is_private = array.space == Space::thread;
    const size_t size = array.bytes() * (is_private ? threads_ : 1);
    contents_[number] = {std::vector<uint8_t>(size), std::vector(size, is_private)};
  }
}

size_t Memory::array_of(uint64_t address) const {
  require(address >> 32 < arrays_.size(), "a pointer is outside every array");
  return address >> 32;
}

size_t Memory::offset_of(uint64_t address, Scalar scalar, unsigned thread) const {
  const Array& array = arrays_[array_of(address)];
  const size_t offset = static_cast<uint32_t>(address);
  require(offset + bytes_of(scalar) <= array.bytes(), "an index is outside its array");
  return array.space == Space::thread ? thread * array.bytes() + offset : offset;
}

uint64_t Memory::read(uint64_t address, Scalar scalar, unsigned thread) const {
  const size_t offset = offset_of(address, scalar, thread);
  const Contents& contents = contents_[array_of(address)];
  const bool is_table = space_of(address) == Space::table;
  require(is_table || contents.is_written[offset], "shared memory is read before it is written");
  uint64_t value = 0;
  std::memcpy(&value, (is_table ? table_bytes() : contents.bytes.data()) + offset, bytes_of(scalar));
  return wrap({scalar}, value);
}

void Memory::write(uint64_t address, Scalar scalar, unsigned thread, uint64_t value) {
  const size_t offset = offset_of(address, scalar, thread);
  Contents& contents = contents_[array_of(address)];
  std::memcpy(&contents.bytes.at(offset), &value, bytes_of(scalar));
  contents.is_written[offset] = true;
}

std::vector<uint8_t> Memory::global_bytes() const {
  std::vector<uint8_t> all;
  for (size_t number = 0; number < arrays_.size(); ++number) {
    const std::vector<uint8_t>& bytes = contents_[number].bytes;
    if (arrays_[number].space == Space::global) all.insert(all.end(), bytes.begin(), bytes.end());
  }
  return all;
}

}  // namespace random_kernels
