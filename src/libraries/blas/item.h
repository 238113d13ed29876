// One item of a batch on a CPU, where OpenBLAS does the arithmetic.
#pragma once

#include <array>

#include "libraries/blas/plan.h"
#include "libraries/blas/temporary.h"

namespace heddle::blas {

/// A view of a matrix that is stored by columns.
template <class T>
struct Matrix {
  T& operator()(int64_t row, int64_t column) const { return data[row + column * step]; }

  /// An element of the matrix after the operation.
  T after(Operation operation, int64_t row, int64_t column) const {
    if (operation == Operation::none) return (*this)(row, column);
    return operation == Operation::transpose ? (*this)(column, row) : conjugate((*this)(column, row));
  }

  T* data;
  int64_t step;
};

/// Converts a matrix, on all threads if it is large. Steps are in elements.
void convert_matrix(int64_t rows, int64_t columns, void* to, hipDataType to_type, int64_t to_step, const void* from,
                    hipDataType from_type, int64_t from_step);

/// The operands of one item, in the call's precision. One that has another type is converted to a temporary copy.
class Item {
 public:
  /// Runs the body, or does what the plan says if alpha is 0, and converts the outputs back.
  static void run(const Plan& plan, const Run& run, int64_t index, const std::function<void(Item&)>& body);

  hipDataType precision() const { return plan_.precision; }
  size_t element_bytes() const { return size_of(precision()); }

  template <class T = void>
  T* at(Slot slot) const {
    return static_cast<T*>(addresses_[slot.index]);
  }
  template <class T>
  Matrix<T> matrix(Slot slot) const {
    return {at<T>(slot), steps_[slot.index]};
  }
  /// A vector as a matrix of one row. With a negative increment, its first element is the last in memory.
  template <class T>
  Matrix<T> vector(Slot slot, int64_t length) const {
    const int64_t step = steps_[slot.index];
    return {at<T>(slot) + (step < 0 ? (1 - length) * step : 0), step};
  }
  bool is_zero(Slot scalar) const;

  void copy(int64_t rows, int64_t columns, Slot to, Slot from) const;

  /// Replaces the input with a copy if it begins where the output does.
  void separate(Slot input, Slot output);

  /// Calls the Fortran function in the call's precision. It takes slots, their steps, sizes and the enumerations.
  template <class Result = void>
  Result call(const openblas::Symbol& function, auto... arguments) const {
    return openblas::call<Result>(function.in(precision()), pass(arguments)...);
  }

  void* pass(Slot slot) const { return at(slot); }
  int pass(Slot::Step step) const { return openblas::to_int(steps_[step.index]); }
  char pass(Operation operation) const { return (is_complex_ ? "NTC" : "NTT")[static_cast<int>(operation)]; }
  static char pass(Fill fill) { return fill == Fill::upper ? 'U' : 'L'; }
  static char pass(Diagonal diagonal) { return diagonal == Diagonal::unit ? 'U' : 'N'; }
  static char pass(Side side) { return side == Side::left ? 'L' : 'R'; }
  static int pass(int64_t size) { return openblas::to_int(size); }
  static void* pass(const void* pointer) { return const_cast<void*>(pointer); }

 private:
  Item(const Plan& plan, const Run& run, int64_t index);

  void use_copy(size_t position);
  void convert(size_t index, bool is_back) const;
  void scale_output() const;

  template <class T>
  using ByArgument = std::array<T, Plan::kMostArguments>;

  const Plan& plan_;
  const bool is_complex_;
  ByArgument<void*> originals_{};
  ByArgument<void*> addresses_{};
  ByArgument<int64_t> steps_{};
  ByArgument<Temporary> copies_;
};

}  // namespace heddle::blas
