// Makes matrices from the arguments of entry points. These functions refuse bad sizes and unknown descriptors. Pointers
// are checked later, by the routine that uses them.
#pragma once

#include <initializer_list>

#include "libraries/sparse/objects.h"

namespace heddle::sparse {

void need_sizes(std::initializer_list<int64_t> sizes);
void need_pointers(std::initializer_list<const void*> pointers);

/// Heddle finds its own scratch memory. A size of 0 would lead programs to pass a null buffer, which to several
/// routines means that the size is being asked for.
inline constexpr int kBufferBytes = 256;

/// Answers a query for the size of a buffer. `sizes` are the query's other arguments that must not be negative.
void report_buffer(size_t* bytes, std::initializer_list<int64_t> sizes = {});
void report_buffer(int* bytes, std::initializer_list<int64_t> sizes = {});

// Looking up descriptors.

Traits traits_of(const void* descriptor);
std::shared_ptr<Analysis> analysis_of(const void* info);
Matrix sparse_matrix_of(const void* descriptor);
Matrix dense_matrix_of(const void* descriptor);
Matrix sparse_vector_of(const void* descriptor);
Matrix dense_vector_of(const void* descriptor);

// Sparse matrices. The number of entries may be kUntold.

Matrix csr(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array offsets, Array indices);
Matrix csc(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array offsets, Array indices);
Matrix coo(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array row_indices,
           Array column_indices);
Matrix coo_pairs(int64_t rows, int64_t columns, int64_t entries, Traits traits, Array values, Array pairs);
Matrix ell(int64_t rows, int64_t columns, int64_t width, Traits traits, Array values, Array indices);

/// The shape of a matrix's blocks.
struct Blocks {
  bool is_by_columns;
  int64_t rows;
  int64_t columns = rows;
};

/// The same matrix with a block for each entry.
Matrix blocked(Matrix matrix, Blocks blocks);

/// For the result of a conversion: as `blocked`, but the matrix's size counts elements, and is rounded up to blocks.
Matrix cut_into(Matrix matrix, Blocks blocks);

/// A Blocked ELL matrix, whose sizes all count elements.
Matrix blocked_ell(int64_t rows, int64_t columns, int64_t width, Blocks blocks, Traits traits, Array values,
                   Array indices);

/// The matrix whose given size is that after the operation.
Matrix sized_after(Operation operation, Matrix matrix);

Matrix sparse_vector(int64_t size, int64_t entries, Traits traits, Array values, Array indices);

// Dense matrices.

Matrix dense(int64_t rows, int64_t columns, Array values, int64_t leading, bool is_by_columns = true);

/// A matrix that is stored by columns, and has this size after the operation.
Matrix dense_after(Operation operation, int64_t rows, int64_t columns, Array values, int64_t leading);

/// The dense vector of a level 1 routine, which is not told its size.
Matrix unsized_vector(Array values, int64_t entries);

// The generic interface's descriptors.

/// Refuses null arrays of a matrix that has entries, as the vendors do when a descriptor is made.
void need_arrays(const Matrix& matrix);

template <class T>
void create_descriptor(auto* result, const Matrix& matrix) {
  need_arrays(matrix);
  auto descriptor = std::make_shared<T>();
  descriptor->matrix = matrix;
  publish(result, std::move(descriptor));
}

/// A sparse matrix's description, which must have the format.
Matrix sparse_matrix_of(const void* descriptor, Format format);
void set_arrays(const void* descriptor, Format format, void* major, void* minor, void* values);
void set_values(Descriptor& descriptor, void* values);
void set_batch(Descriptor& descriptor, int64_t count, int64_t offset_stride, int64_t stride);

/// Makes `*result` the descriptor of a new T.
template <class T>
void create(auto* result) {
  publish(result, std::make_shared<T>());
}

/// As the vendors' libraries do, this lets an info or a matrix's traits be null.
template <class T>
void destroy_if_given(const void* descriptor) {
  if (descriptor != nullptr) destroy<T>(descriptor, Cause::invalid_pointer);
}

}  // namespace heddle::sparse
