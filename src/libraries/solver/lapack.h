// Calls LAPACK in a precision that is known only at run time, and gives it the workspace that it asks for.
#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

#include "libraries/common/openblas.h"
#include "libraries/solver/problem.h"

namespace heddle::solver {

/// A matrix in host memory, stored by columns. As an argument, it stands for its address and its leading dimension.
struct Matrix {
  Matrix(hipDataType element_type, void* first, int64_t leading_dimension);
  /// A new, packed matrix, which is not initialised.
  Matrix(hipDataType element_type, int64_t rows, int64_t columns);

  char* at(int64_t row, int64_t column) const { return data + (row + column * step) * int64_t(element_bytes); }
  /// The part that begins at this element.
  Matrix from(int64_t row, int64_t column) const { return {type, at(row, column), step}; }

  void copy_from(const Matrix& source, int64_t rows, int64_t columns) const;
  /// `rows` and `columns` are those of this matrix, which becomes the conjugate transpose of `source`.
  void copy_adjoint_of(const Matrix& source, int64_t rows, int64_t columns) const;

  hipDataType type;
  size_t element_bytes;
  int64_t step;
  std::unique_ptr<char[]> storage;
  char* data;
};

/// Each stands for a workspace and its length. A real routine has no `reals`.
enum class Work : uint8_t { elements, reals, integers };

/// An argument that only the complex routine has.
struct IfComplex {
  void* address;
};

class Lapack {
 public:
  class Argument {
   public:
    Argument(const void* address) : address_(const_cast<void*>(address)) {}
    Argument(const Array& array) : address_(array.address) {}
    Argument(const Matrix& matrix) : kind_(Kind::matrix), value_(int(matrix.step)), address_(matrix.data) {}
    Argument(IfComplex argument) : kind_(Kind::if_complex), address_(argument.address) {}
    Argument(Work work) : kind_(Kind::work), value_(int(work)) {}
    Argument(std::integral auto number_or_letter) : kind_(Kind::value), value_(int(number_or_letter)) {}

   private:
    friend class Lapack;
    enum class Kind : uint8_t { address, value, matrix, if_complex, work };

    Kind kind_ = Kind::address;
    int value_ = 0;
    void* address_ = nullptr;
  };
  using Arguments = std::initializer_list<Argument>;
  using Symbol = libraries::openblas::Symbol;

  explicit Lapack(hipDataType type) : type_(type) {}

  /// Calls a routine whose last parameter is `info`, which the caller leaves out, and returns that.
  int operator()(const Symbol& routine, Arguments arguments) const { return call(routine, arguments, true); }
  void without_info(const Symbol& routine, Arguments arguments) const { call(routine, arguments, false); }

 private:
  int call(const Symbol& routine, Arguments arguments, bool has_info) const;

  hipDataType type_;
};

}  // namespace heddle::solver
