#include "libraries/sparse/cpu/elements.h"

#include <algorithm>

namespace heddle::sparse::cpu {
namespace {

/// The number of elements from a matrix's first value to its last.
int64_t extent(const Matrix& matrix) {
  if (matrix.format != Format::dense) return matrix.entries * matrix.block_size();
  return matrix.rows == 0 || matrix.columns == 0 ? 0 : (matrix.lines() - 1) * matrix.leading + matrix.line_length();
}

/// Converts the values, and leaves out the gaps between a dense matrix's lines.
void convert_values(const Matrix& from, const Matrix& to) {
  const bool is_dense = from.format == Format::dense;
  for (int64_t line = 0; line < (is_dense ? from.lines() : 1) && extent(from) != 0; ++line) {
    libraries::convert(to.values.from(line * to.leading).data, to.values.type,
                       from.values.from(line * from.leading).data, from.values.type,
                       is_dense ? from.line_length() : extent(from));
  }
}

bool needs_copy(const Matrix& matrix, hipDataType type) {
  return matrix.values && (matrix.values.type != type || matrix.is_conjugated);
}

}  // namespace

Number load(Array array, int64_t position) {
  if (!is_standard(array.type)) return load_as<Number>(array.from(position).data, array.type);
  return with_precision(array.type, [&]<class T>(T) { return Number(array.as<T>()[position]); });
}

void store(Array array, int64_t position, Number value) {
  if (!is_standard(array.type)) return libraries::convert(array.from(position).data, array.type, &value, HIP_C_64F, 1);
  with_precision(array.type, [&]<class T>(T) { array.as<T>()[position] = narrow<T>(value); });
}

void store_index(Array array, int64_t position, int64_t index) {
  if (array.bytes == 8) {
    array.as<int64_t>()[position] = index;
  } else {
    require(index <= INT32_MAX, Status::illegal_address, "the result is too large for 32-bit indices");
    array.as<int32_t>()[position] = int32_t(index);
  }
}

void copy_element(Array from, int64_t source, Array to, int64_t target) {
  if (from.type != to.type) return store(to, target, load(from, source));
  void* into = to.as<char>() + target * to.bytes;
  const void* element = from.as<char>() + source * to.bytes;
  // A constant size makes the copy one instruction.
  if (to.bytes == 4) {
    std::memmove(into, element, 4);
  } else if (to.bytes == 8) {
    std::memmove(into, element, 8);
  } else {
    std::memmove(into, element, to.bytes);
  }
}

Working::Working(const Matrix& original, hipDataType type)
    : original_(original), matrix_(original), copy_(needs_copy(original, type) ? extent(original) : 0, type) {
  if (!needs_copy(original, type)) return;
  matrix_.values = copy_.array();
  convert_values(original_, matrix_);
  if (!std::exchange(matrix_.is_conjugated, false)) return;
  for (int64_t k = 0; k < extent(original); ++k) store(matrix_.values, k, std::conj(load(matrix_.values, k)));
}

void Working::write_back() {
  if (matrix_.values != original_.values) convert_values(matrix_, original_);
}

void in_parallel(int64_t count, int64_t work, const std::function<void(int64_t, int64_t)>& body) {
  constexpr int64_t kWorkPerRange = 1 << 14;
  parallel_for(count, count / std::max<int64_t>(work / kWorkPerRange, 1), body);
}

}  // namespace heddle::sparse::cpu
