// Plain dense matrices to compare with, and their copies on the device in each sparse format.
#pragma once

#include <gtest/gtest.h>
#include <hipsparse/hipsparse.h>
#include <rocsparse/rocsparse.h>

#include <complex>
#include <functional>
#include <memory>
#include <vector>

#define OK(call) EXPECT_EQ(int(call), 0)

using Number = std::complex<double>;
using Numbers = std::vector<Number>;
using Indices = std::vector<int>;

inline constexpr rocsparse_datatype kF32 = rocsparse_datatype_f32_r, kF64 = rocsparse_datatype_f64_r,
                                    kC32 = rocsparse_datatype_f32_c, kC64 = rocsparse_datatype_f64_c,
                                    kI32 = rocsparse_datatype_i32_r;
inline constexpr rocsparse_operation kNone = rocsparse_operation_none, kTranspose = rocsparse_operation_transpose,
                                     kAdjoint = rocsparse_operation_conjugate_transpose;
inline constexpr rocsparse_index_base kZeroBased = rocsparse_index_base_zero;
inline constexpr hipsparseOperation_t kHipNone = HIPSPARSE_OPERATION_NON_TRANSPOSE;

inline bool is_complex(rocsparse_datatype type) { return type == kC32 || type == kC64; }

struct Plain {
  Plain(int height, int width) : rows(height), columns(width), elements(size_t(height) * width) {}

  /// Small integers, so that sums of products are exact. About `percent` of them are not zero.
  static Plain random(int height, int width, int percent = 100, bool has_imaginary_parts = false);

  Number& operator()(int row, int column) { return elements[row + size_t(column) * rows]; }
  Number operator()(int row, int column) const { return elements[row + size_t(column) * rows]; }
  Plain after(rocsparse_operation operation) const;
  Plain where(const std::function<bool(int row, int column)>& is_kept) const;
  Plain triangle(bool is_upper, bool has_unit_diagonal = false) const;
  /// With a diagonal that is large enough for solves to be accurate.
  Plain dominant() const;

  int rows;
  int columns;
  Numbers elements;  // By columns.
};

Plain operator*(const Plain& left, const Plain& right);
Plain operator*(Number factor, Plain matrix);
Plain operator+(Plain left, const Plain& right);

testing::AssertionResult near(const Numbers& actual, const Numbers& expected, double tolerance = 1e-4);

/// The bytes of numbers in a type.
std::vector<char> encode(const Numbers& numbers, rocsparse_datatype type);

/// A scalar on the host. It converts to a pointer of any type.
struct Scalar {
  Scalar(Number value, rocsparse_datatype type = kF64) : bytes(encode({value}, type)) {}
  template <class T>
  operator const T*() const {
    return reinterpret_cast<const T*>(bytes.data());
  }

  std::vector<char> bytes;
};

/// Device memory. It converts to a pointer of any type.
class Buffer {
 public:
  Buffer(const Numbers& numbers = {}, rocsparse_datatype type = kF64);
  Buffer(const Indices& indices, bool is_wide = false);

  template <class T>
  operator T*() const {
    return static_cast<T*>(memory_.get());
  }

  Numbers numbers() const;
  Indices indices() const;

 private:
  void fill(const void* bytes, size_t size);
  std::vector<char> read() const;

  std::shared_ptr<void> memory_;
  size_t size_ = 0;
  rocsparse_datatype type_ = kI32;
  bool is_wide_ = false;
};

inline Buffer blank_indices(size_t count) { return {Indices(count, -7)}; }
inline Buffer blank_numbers(size_t count, rocsparse_datatype type = kF64) { return {Numbers(count, -7), type}; }

struct Layout {
  rocsparse_format format = rocsparse_format_csr;
  rocsparse_datatype type = kF64;
  int base = 0;
  bool is_wide = false;
  int block_rows = 1;
  int block_columns = block_rows;
  bool has_blocks_by_columns = false;
};

/// A sparse matrix on the device. `major` has the offsets, COO's rows, or both of its indices.
struct Sparse {
  Sparse(const Plain& plain, Layout given = {});

  /// The same, with every element of its arrays overwritten, to be the result of a routine.
  Sparse blank() const;
  testing::AssertionResult equals(const Sparse& expected) const;
  rocsparse_direction direction() const { return rocsparse_direction(layout.has_blocks_by_columns); }
  void set(rocsparse_spmat_attribute attribute, int value) const;

  // The libraries accept each other's descriptors.
  operator rocsparse_spmat_descr() const { return descriptor.get(); }

  Layout layout;
  int rows, columns;  // In blocks.
  int entries = 0;    // For ELL, in each row.
  Buffer major, minor, values;
  std::shared_ptr<_rocsparse_spmat_descr> descriptor;
  std::shared_ptr<_rocsparse_mat_descr> traits;

 private:
  void describe();
};

/// A dense matrix on the device, with a gap after each row or column, and a descriptor as a vector if it is one.
struct Dense {
  Dense(const Plain& plain, rocsparse_datatype type = kF64, bool by_rows = false);

  /// Fails if a gap has changed.
  testing::AssertionResult equals(const Plain& expected, double tolerance = 1e-4) const;

  bool is_by_rows;
  int leading;
  Buffer values;
  std::shared_ptr<const _rocsparse_dnmat_descr> matrix_owner;
  std::shared_ptr<const _rocsparse_dnvec_descr> vector_owner;
  rocsparse_dnmat_descr matrix = nullptr;
  rocsparse_dnvec_descr vector = nullptr;
};

class SparseTest : public testing::Test {
 protected:
  SparseTest();
  ~SparseTest() override;

  rocsparse_handle roc = nullptr;
  hipsparseHandle_t hip = nullptr;
  rocsparse_mat_info info = nullptr;
  const Buffer buffer{Numbers(64)};
  size_t size = 0;
};
