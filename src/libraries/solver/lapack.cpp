#include "libraries/solver/lapack.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace heddle::solver {
namespace {

/// Fortran takes every argument by address, and then the length of each letter. It ignores any beyond those.
using Words = std::array<void*, 24>;

template <size_t... kIndices>
[[clang::no_sanitize("function")]] void invoke(void* function, const Words& words, std::index_sequence<kIndices...>) {
  reinterpret_cast<void (*)(std::remove_cvref_t<decltype(words[kIndices])>...)>(function)(words[kIndices]...);
}

void invoke(void* function, const Words& words) {
  invoke(function, words, std::make_index_sequence<std::tuple_size_v<Words>>());
}

struct Workspace {
  void** word = nullptr;  // Null if the routine has no such workspace.
  int length = -1;        // This asks LAPACK for the best length.
  libraries::DoubleComplex answer;
  std::unique_ptr<char[]> memory;
};

}  // namespace

Matrix::Matrix(hipDataType element_type, void* first, int64_t leading_dimension)
    : type(element_type),
      element_bytes(libraries::size_of(type)),
      step(std::max<int64_t>(leading_dimension, 1)),  // LAPACK wants that even of an empty matrix.
      data(static_cast<char*>(first)) {}

Matrix::Matrix(hipDataType element_type, int64_t rows, int64_t columns) : Matrix(element_type, nullptr, rows) {
  storage = std::make_unique_for_overwrite<char[]>(step * std::max<int64_t>(columns, 1) * element_bytes);
  data = storage.get();
}

void Matrix::copy_from(const Matrix& source, int64_t rows, int64_t columns) const {
  for (int64_t column = 0; column < columns && rows != 0; ++column)
    std::memmove(at(0, column), source.at(0, column), rows * element_bytes);
}

void Matrix::copy_adjoint_of(const Matrix& source, int64_t rows, int64_t columns) const {
  libraries::with_precision(type, [&]<class T>(T) {
    for (int64_t column = 0; column < columns; ++column) {
#pragma clang loop vectorize(disable) unroll(disable)
      for (int64_t row = 0; row < rows; ++row)
        *reinterpret_cast<T*>(at(row, column)) = libraries::conjugate(*reinterpret_cast<T*>(source.at(column, row)));
    }
  });
}

int Lapack::call(const Symbol& routine, Arguments arguments, bool has_info) const {
  using Kind = Argument::Kind;
  const bool is_complex = libraries::is_complex(type_);
  std::array<Workspace, 3> workspaces;
  int info = 0;
  Words words;
  words.fill(reinterpret_cast<void*>(1));
  void** next = words.data();
  for (const Argument& argument : arguments) {
    if (argument.kind_ == Kind::work) {
      if (Work(argument.value_) == Work::reals && !is_complex) continue;
      Workspace& workspace = workspaces[argument.value_];
      workspace.word = next;
      *next++ = &workspace.answer;
      *next++ = &workspace.length;
    } else if (argument.kind_ != Kind::if_complex || is_complex) {
      if (argument.kind_ != Kind::value) *next++ = argument.address_;
      if (argument.kind_ == Kind::value || argument.kind_ == Kind::matrix) *next++ = const_cast<int*>(&argument.value_);
    }
  }
  if (has_info) *next = &info;

  void* function = routine.in(type_);
  if (workspaces[0].word != nullptr) invoke(function, words);
  const hipDataType types[] = {type_, libraries::real_type_of(type_), HIP_R_32I};
  for (size_t index = 0; index < workspaces.size(); ++index) {
    Workspace& workspace = workspaces[index];
    if (workspace.word == nullptr) continue;
    // A length in single precision may have been rounded down, and one beyond 2^31 may have wrapped.
    const double length = libraries::load_as<double>(&workspace.answer, types[index]) * (1 + 0x1p-22) + 1;
    if (length < 1 || length > INT_MAX) throw std::bad_alloc();
    workspace.length = int(length);
    workspace.memory = std::make_unique_for_overwrite<char[]>(workspace.length * libraries::size_of(types[index]));
    *workspace.word = workspace.memory.get();
  }
  invoke(function, words);
  return info;
}

}  // namespace heddle::solver
