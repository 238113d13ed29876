#include "libraries/sparse/operands.h"

#include "core/memory/memory.h"

namespace heddle::sparse {
namespace {

/// Far above any device's memory, and low enough for the engine to add sizes and count their bytes without overflow.
constexpr int64_t kLargestSize = int64_t{1} << 56;

int64_t product(int64_t left, int64_t right) {
  need_sizes({left, right});
  need(right == 0 || left <= kLargestSize / right, Cause::invalid_size);
  return left * right;
}

Matrix sparse(Format format, int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array major,
              Array minor) {
  const Matrix matrix{format, rows, columns, entries, major, minor, values, traits};
  need_sizes({rows, columns, entries == kUntold ? 0 : entries});
  need(entries <= 0 || (rows > 0 && columns > 0), Cause::invalid_size);
  return matrix;
}

}  // namespace

Pivots PivotRecord::get() const {
  const std::lock_guard lock(mutex_);
  return pivots_;
}

void PivotRecord::set(Pivots pivots) {
  const std::lock_guard lock(mutex_);
  pivots_ = pivots;
}

void need_sizes(std::initializer_list<int64_t> sizes) {
  for (const int64_t size : sizes) need(size >= 0 && size <= kLargestSize, Cause::invalid_size);
}

void need_pointers(std::initializer_list<const void*> pointers) {
  for (const void* pointer : pointers) need(pointer != nullptr, Cause::invalid_pointer);
}

void report_buffer(size_t* bytes, std::initializer_list<int64_t> sizes) {
  need_sizes(sizes);
  deref(bytes) = kBufferBytes;
}

void report_buffer(int* bytes, std::initializer_list<int64_t> sizes) {
  need_sizes(sizes);
  deref(bytes) = kBufferBytes;
}

Traits traits_of(const void* descriptor) { return object<TraitsDescriptor>(descriptor)->traits; }
std::shared_ptr<Analysis> analysis_of(const void* info) { return object<Analysis>(info); }
Matrix sparse_matrix_of(const void* descriptor) { return object<SparseMatrix>(descriptor)->matrix; }
Matrix dense_matrix_of(const void* descriptor) { return object<DenseMatrix>(descriptor)->matrix; }
Matrix sparse_vector_of(const void* descriptor) { return object<SparseVector>(descriptor)->matrix; }
Matrix dense_vector_of(const void* descriptor) { return object<DenseVector>(descriptor)->matrix; }

Matrix csr(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array offsets, Array indices) {
  return sparse(Format::csr, rows, columns, entries, traits, values, offsets, indices);
}

Matrix csc(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array offsets, Array indices) {
  return sparse(Format::csc, rows, columns, entries, traits, values, offsets, indices);
}

Matrix coo(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array row_indices,
           Array column_indices) {
  return sparse(Format::coo, rows, columns, entries, traits, values, row_indices, column_indices);
}

Matrix coo_pairs(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array pairs) {
  return sparse(Format::coo_pairs, rows, columns, entries, traits, values, pairs, {});
}

Matrix ell(int64_t rows, int64_t columns, int64_t width, Traits traits, Array values, Array indices) {
  return sparse(Format::ell, rows, columns, product(rows, width), traits, values, {}, indices);
}

Matrix blocked(Matrix matrix, Blocks blocks) {
  need(blocks.rows > 0 && blocks.columns > 0, Cause::invalid_size);
  product(matrix.rows, blocks.rows);
  product(matrix.columns, blocks.columns);
  product(std::max<int64_t>(matrix.entries, 0), product(blocks.rows, blocks.columns));
  if (matrix.format == Format::csr) matrix.format = Format::bsr;
  if (matrix.format == Format::ell) matrix.format = Format::blocked_ell;
  matrix.is_by_columns = blocks.is_by_columns;
  matrix.block_rows = blocks.rows;
  matrix.block_columns = blocks.columns;
  return matrix;
}

Matrix cut_into(Matrix matrix, Blocks blocks) {
  need(blocks.rows > 0 && blocks.columns > 0, Cause::invalid_size);
  matrix.rows = (matrix.rows + blocks.rows - 1) / blocks.rows;
  matrix.columns = (matrix.columns + blocks.columns - 1) / blocks.columns;
  return blocked(matrix, blocks);
}

Matrix blocked_ell(int64_t rows, int64_t columns, int64_t width, Blocks blocks, Traits traits, Array values,
                   Array indices) {
  const int64_t size = blocks.rows;
  need(size > 0 && rows % size == 0 && columns % size == 0 && width % size == 0, Cause::invalid_size);
  return blocked(ell(rows / size, columns / size, width / size, traits, values, indices), blocks);
}

Matrix sized_after(Operation operation, Matrix matrix) {
  if (operation != Operation::none) std::swap(matrix.rows, matrix.columns);
  return matrix.after(operation);
}

Matrix sparse_vector(int64_t size, int64_t entries, Traits traits, Array values, Array indices) {
  return sparse(Format::vector, 1, size, entries, traits, values, {}, indices);
}

Matrix dense(int64_t rows, int64_t columns, Array values, int64_t leading, bool is_by_columns) {
  Matrix matrix = dense_matrix(rows, columns, values, leading, is_by_columns);
  need(matrix.line_length() >= 0 && leading >= matrix.line_length(), Cause::invalid_size);
  product(matrix.lines(), leading);
  return matrix;
}

Matrix dense_after(Operation operation, int64_t rows, int64_t columns, Array values, int64_t leading) {
  if (operation != Operation::none) std::swap(rows, columns);
  return dense(rows, columns, values, leading).after(operation);
}

Matrix unsized_vector(Array values, int64_t entries) {
  // Memory that the runtime does not know has no end that an index could be checked against.
  const std::shared_ptr<const Allocation> held = find_allocation(values.data);
  need(held != nullptr || entries == 0, Cause::invalid_pointer);
  // The routine checks the part that it uses against the allocations, unless it is the program's own memory.
  const bool is_registered = held != nullptr && held->kind == MemoryKind::registered;
  const int64_t size =
      is_registered ? (held->address + held->size - values.as<std::byte>()) / values.bytes : INT32_MAX - 1;
  Matrix vector = dense_vector(size, values);
  vector.entries = kUntold;
  return vector;
}

void need_arrays(const Matrix& matrix) {
  const bool is_dense = matrix.format == Format::dense;
  if (is_dense) need_sizes({matrix.rows, matrix.columns});
  need(is_dense || matrix.entries != kUntold, Cause::invalid_size);
  if (is_dense ? matrix.rows == 0 || matrix.columns == 0 : matrix.entries == 0) return;
  for (const Array& array : {matrix.major, matrix.minor, matrix.values}) {
    need(!array || array.data != nullptr, Cause::invalid_pointer);
  }
}

Matrix sparse_matrix_of(const void* descriptor, Format format) {
  const Matrix matrix = sparse_matrix_of(descriptor);
  need(matrix.format == format);
  return matrix;
}

void set_arrays(const void* descriptor, Format format, void* major, void* minor, void* values) {
  Matrix matrix = sparse_matrix_of(descriptor, format);
  matrix.major.data = major;
  matrix.minor.data = minor;
  matrix.values.data = values;
  need_arrays(matrix);
  object<SparseMatrix>(descriptor)->matrix = matrix;
}

void set_values(Descriptor& descriptor, void* values) {
  need(values != nullptr, Cause::invalid_pointer);
  descriptor.matrix.values.data = values;
}

void set_batch(Descriptor& descriptor, int64_t count, int64_t offset_stride, int64_t stride) {
  Matrix& matrix = descriptor.matrix;
  need(count > 0 && offset_stride >= 0 && stride >= 0);
  need(matrix.format != Format::dense || count == 1 || stride == 0 || stride >= matrix.lines() * matrix.leading);
  product(count, offset_stride);
  product(count, product(stride, matrix.block_size()));
  matrix.batches = count;
  matrix.offset_stride = offset_stride;
  matrix.stride = stride;
}

}  // namespace heddle::sparse
