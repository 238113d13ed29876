#include "support.h"

#include <cstring>
#include <random>

namespace {

constexpr double kGap = 99;

/// Calls `body` with a zero of the type of a number's parts.
void with_part(rocsparse_datatype type, const auto& body) {
  if (type == kF32 || type == kC32) return body(0.0F);
  if (type == rocsparse_datatype_f16_r) return body(_Float16());
  if (type == rocsparse_datatype_i8_r) return body(int8_t());
  type == kI32 ? body(0) : body(0.0);
}

Numbers with_gaps(const Plain& plain, bool is_by_rows) {
  const Plain lines = is_by_rows ? plain.after(kTranspose) : plain;
  Numbers numbers;
  for (int line = 0; line < lines.columns; ++line) {
    for (int k = 0; k < lines.rows; ++k) numbers.push_back(lines(k, line));
    numbers.emplace_back(kGap);
  }
  return numbers;
}

}  // namespace

Plain Plain::random(int height, int width, int percent, bool has_imaginary_parts) {
  static std::minstd_rand engine;
  Plain plain(height, width);
  for (Number& element : plain.elements) {
    if (int(engine() % 100) >= percent) continue;
    element = {double(1 + engine() % 3) * (engine() % 2 == 0 ? 1 : -1), has_imaginary_parts ? double(engine() % 3) : 0};
  }
  return plain;
}

Plain Plain::after(rocsparse_operation operation) const {
  if (operation == kNone) return *this;
  Plain result(columns, rows);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) result(j, i) = operation == kAdjoint ? std::conj((*this)(i, j)) : (*this)(i, j);
  }
  return result;
}

Plain Plain::where(const std::function<bool(int, int)>& is_kept) const {
  Plain result(rows, columns);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) result(i, j) = is_kept(i, j) ? (*this)(i, j) : 0;
  }
  return result;
}

Plain Plain::triangle(bool is_upper, bool has_unit_diagonal) const {
  Plain result = where([=](int i, int j) { return is_upper ? j >= i : j <= i; });
  for (int i = 0; has_unit_diagonal && i < rows; ++i) result(i, i) = 1;
  return result;
}

Plain Plain::dominant() const {
  Plain result = *this;
  for (int i = 0; i < rows; ++i) result(i, i) += 4.0 * rows;
  return result;
}

Plain operator*(const Plain& left, const Plain& right) {
  Plain result(left.rows, right.columns);
  for (int i = 0; i < left.rows; ++i) {
    for (int k = 0; k < left.columns; ++k) {
      for (int j = 0; left(i, k) != 0.0 && j < right.columns; ++j) result(i, j) += left(i, k) * right(k, j);
    }
  }
  return result;
}

Plain operator*(Number factor, Plain matrix) {
  for (Number& element : matrix.elements) element *= factor;
  return matrix;
}

Plain operator+(Plain left, const Plain& right) {
  for (size_t k = 0; k < left.elements.size(); ++k) left.elements[k] += right.elements[k];
  return left;
}

testing::AssertionResult near(const Numbers& actual, const Numbers& expected, double tolerance) {
  if (actual.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
  for (size_t k = 0; k < actual.size(); ++k) {
    if (std::abs(actual[k] - expected[k]) <= tolerance * (1 + std::abs(expected[k]))) continue;
    return testing::AssertionFailure() << "element " << k << " is " << actual[k] << ", not " << expected[k];
  }
  return testing::AssertionSuccess();
}

std::vector<char> encode(const Numbers& numbers, rocsparse_datatype type) {
  std::vector<char> bytes;
  with_part(type, [&]<class T>(T) {
    for (const Number& number : numbers) {
      const T parts[] = {T(number.real()), T(number.imag())};
      const char* first = reinterpret_cast<const char*>(parts);
      bytes.insert(bytes.end(), first, first + sizeof(T) * (1 + is_complex(type)));
    }
  });
  return bytes;
}

Buffer::Buffer(const Numbers& numbers, rocsparse_datatype type) : type_(type) {
  const std::vector<char> bytes = encode(numbers, type);
  fill(bytes.data(), bytes.size());
}

Buffer::Buffer(const Indices& indices, bool is_wide) : is_wide_(is_wide) {
  const std::vector<int64_t> wide(indices.begin(), indices.end());
  is_wide ? fill(wide.data(), 8 * wide.size()) : fill(indices.data(), 4 * indices.size());
}

void Buffer::fill(const void* bytes, size_t size) {
  if ((size_ = size) == 0) return;
  void* address = nullptr;
  OK(hipMalloc(&address, size));
  OK(hipMemcpy(address, bytes, size, hipMemcpyHostToDevice));
  memory_.reset(address, [](void* memory) { OK(hipFree(memory)); });
}

std::vector<char> Buffer::read() const {
  std::vector<char> bytes(size_);
  OK(hipMemcpy(bytes.data(), memory_.get(), size_, hipMemcpyDeviceToHost));
  return bytes;
}

Numbers Buffer::numbers() const {
  const std::vector<char> bytes = read();
  Numbers numbers;
  with_part(type_, [&]<class T>(T) {
    const size_t step = sizeof(T) * (1 + is_complex(type_));
    for (size_t at = 0; at < size_; at += step) {
      T parts[2] = {};
      std::memcpy(parts, &bytes[at], step);
      numbers.emplace_back(double(parts[0]), double(parts[1]));
    }
  });
  return numbers;
}

Indices Buffer::indices() const {
  const std::vector<char> bytes = read();
  Indices indices;
  for (size_t at = 0; at < size_; at += is_wide_ ? 8 : 4) std::memcpy(&indices.emplace_back(), &bytes[at], 4);
  return indices;
}

Sparse::Sparse(const Plain& plain, Layout given)
    : layout(given), rows(plain.rows / given.block_rows), columns(plain.columns / given.block_columns) {
  const bool is_csc = layout.format == rocsparse_format_csc;
  const int height = layout.block_rows, width = layout.block_columns, lines = is_csc ? columns : rows;
  std::vector<std::vector<std::pair<int, Numbers>>> blocks(lines);
  size_t widest = 0;
  for (int line = 0; line < lines; ++line) {
    for (int position = 0; position < (is_csc ? rows : columns); ++position) {
      Numbers block(size_t(height) * width);
      for (int k = 0; k < height * width; ++k) {
        const int i = layout.has_blocks_by_columns ? k % height : k / width;
        const int j = layout.has_blocks_by_columns ? k / height : k % width;
        block[k] = plain((is_csc ? position : line) * height + i, (is_csc ? line : position) * width + j);
      }
      if (block != Numbers(block.size())) blocks[line].emplace_back(position + layout.base, block);
    }
    widest = std::max(widest, blocks[line].size());
  }

  Indices offsets{layout.base}, line_numbers, pairs, positions;
  Numbers numbers;
  const auto add = [&](int position, const Numbers& block) {
    positions.push_back(position);
    numbers.insert(numbers.end(), block.begin(), block.end());
  };
  const bool is_ell = layout.format == rocsparse_format_ell || layout.format == rocsparse_format_bell;
  for (size_t slot = 0; is_ell && slot < widest; ++slot) {
    for (const auto& line : blocks) {
      slot < line.size() ? add(line[slot].first, line[slot].second) : add(-1, Numbers(size_t(height) * width));
    }
  }
  for (int line = 0; !is_ell && line < lines; ++line) {
    for (const auto& [position, block] : blocks[line]) {
      add(position, block);
      line_numbers.push_back(line + layout.base);
      pairs.insert(pairs.end(), {line + layout.base, position});
    }
    offsets.push_back(int(positions.size()) + layout.base);
  }
  entries = int(is_ell ? widest : positions.size());
  const bool has_pairs = layout.format == rocsparse_format_coo_aos;
  if (!is_ell)
    major = {has_pairs ? pairs : layout.format == rocsparse_format_coo ? line_numbers : offsets, layout.is_wide};
  if (!has_pairs) minor = {positions, layout.is_wide};
  values = {numbers, layout.type};
  describe();
}

void Sparse::describe() {
  const rocsparse_indextype index = layout.is_wide ? rocsparse_indextype_i64 : rocsparse_indextype_i32;
  const auto base = rocsparse_index_base(layout.base);
  const rocsparse_datatype type = layout.type;
  const int block = layout.block_rows;
  rocsparse_spmat_descr made = nullptr;
  switch (layout.format) {
    case rocsparse_format_coo:
      OK(rocsparse_create_coo_descr(&made, rows, columns, entries, major, minor, values, index, base, type));
      break;
    case rocsparse_format_coo_aos:
      OK(rocsparse_create_coo_aos_descr(&made, rows, columns, entries, major, values, index, base, type));
      break;
    case rocsparse_format_csr:
      OK(rocsparse_create_csr_descr(&made, rows, columns, entries, major, minor, values, index, index, base, type));
      break;
    case rocsparse_format_csc:
      OK(rocsparse_create_csc_descr(&made, rows, columns, entries, major, minor, values, index, index, base, type));
      break;
    case rocsparse_format_ell:
      OK(rocsparse_create_ell_descr(&made, rows, columns, minor, values, entries, index, base, type));
      break;
    case rocsparse_format_bell:
      OK(rocsparse_create_bell_descr(&made, rows * block, columns * block, direction(), block, entries * block, minor,
                                     values, index, base, type));
      break;
    case rocsparse_format_bsr:
      OK(rocsparse_create_bsr_descr(&made, rows, columns, entries, direction(), block, major, minor, values, index,
                                    index, base, type));
  }
  descriptor.reset(made, rocsparse_destroy_spmat_descr);
  rocsparse_mat_descr older = nullptr;
  OK(rocsparse_create_mat_descr(&older));
  OK(rocsparse_set_mat_index_base(older, base));
  traits.reset(older, rocsparse_destroy_mat_descr);
}

Sparse Sparse::blank() const {
  Sparse result = *this;
  result.major = {Indices(major.indices().size(), -7), layout.is_wide};
  result.minor = {Indices(minor.indices().size(), -7), layout.is_wide};
  result.values = blank_numbers(values.numbers().size(), layout.type);
  result.describe();
  return result;
}

testing::AssertionResult Sparse::equals(const Sparse& expected) const {
  for (const auto array : {&Sparse::major, &Sparse::minor}) {
    const Indices mine = (this->*array).indices(), theirs = (expected.*array).indices();
    if (mine == theirs) continue;
    return testing::AssertionFailure() << testing::PrintToString(mine) << " is not " << testing::PrintToString(theirs);
  }
  return near(values.numbers(), expected.values.numbers());
}

void Sparse::set(rocsparse_spmat_attribute attribute, int value) const {
  OK(rocsparse_spmat_set_attribute(*this, attribute, &value, sizeof(value)));
}

Dense::Dense(const Plain& plain, rocsparse_datatype type, bool by_rows)
    : is_by_rows(by_rows),
      leading((by_rows ? plain.columns : plain.rows) + 1),
      values(with_gaps(plain, by_rows), type) {
  const rocsparse_order order = by_rows ? rocsparse_order_row : rocsparse_order_column;
  OK(rocsparse_create_dnmat_descr(&matrix, plain.rows, plain.columns, leading, values, type, order));
  OK(rocsparse_create_dnvec_descr(&vector, leading - 1, values, type));
  matrix_owner.reset(matrix, rocsparse_destroy_dnmat_descr);
  vector_owner.reset(vector, rocsparse_destroy_dnvec_descr);
}

testing::AssertionResult Dense::equals(const Plain& expected, double tolerance) const {
  return near(values.numbers(), with_gaps(expected, is_by_rows), tolerance);
}

SparseTest::SparseTest() {
  OK(rocsparse_create_handle(&roc));
  OK(hipsparseCreate(&hip));
  OK(rocsparse_create_mat_info(&info));
}

SparseTest::~SparseTest() {
  OK(rocsparse_destroy_mat_info(info));
  OK(hipsparseDestroy(hip));
  OK(rocsparse_destroy_handle(roc));
}
