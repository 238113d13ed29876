// Calls of cuBLAS, which does the work on an NVIDIA GPU. Most routines use its functions with 64-bit sizes.
#pragma once

#include <array>

#include "libraries/blas/plan.h"

namespace heddle::blas {

/// A function of cuBLAS in each of the four precisions.
class CublasFunction {
 public:
  /// Each name follows "cublas", and ? in it stands for the precision's letter. The second is for complex precisions.
  constexpr CublasFunction(const char* real, const char* complex = nullptr)
      : CublasFunction(real, real, complex != nullptr ? complex : real, complex != nullptr ? complex : real) {}
  constexpr CublasFunction(const char* s, const char* d, const char* c, const char* z)
      : names_{expand(s, 'S'), expand(d, 'D'), expand(c, 'C'), expand(z, 'Z')},
        symbols_{names_[0].data(), names_[1].data(), names_[2].data(), names_[3].data()} {}

  const nvidia::Symbol& in(hipDataType precision) const {
    return symbols_[2 * is_complex(precision) + is_double(precision)];
  }

 private:
  using Name = std::array<char, 40>;

  static constexpr Name expand(const char* pattern, char letter) {
    Name name{"cublas"};
    for (size_t end = 6; *pattern != '\0'; ++pattern) name[end++] = *pattern == '?' ? letter : *pattern;
    return name;
  }

  Name names_[4];
  nvidia::Symbol symbols_[4];
};

/// cuBLAS's value for a compute type.
int to_cublas(Compute compute);

/// What a GPU body calls cuBLAS through, for one item or for the whole batch.
class Cublas {
 public:
  Cublas(const Plan& plan, const Run& run, nvidia::Handle& handle, const nvidia::Symbol& function, int64_t item)
      : plan_(plan), run_(run), handle_(handle), function_(function), item_(item) {}

  /// Calls the function that the body was set for. It takes slots, their steps, sizes and the enumerations.
  void operator()(auto... arguments) const { call(pass(arguments)...); }

 private:
  [[clang::no_sanitize("function")]] void call(auto... arguments) const {
    nvidia::Library& library = handle_.library();
    const auto function = reinterpret_cast<int (*)(void*, decltype(arguments)...)>(library.address_of(function_));
    library.check(function_, function(handle_.get(), arguments...));
  }

  void* pass(Slot slot) const;
  int64_t pass(Slot::Step step) const { return plan_.arguments[step.index].array.step; }
  int pass(Operation operation) const {
    return std::min(static_cast<int>(operation), is_complex(plan_.precision) ? 2 : 1);
  }
  static int pass(Fill fill) { return fill == Fill::upper; }
  static int pass(Diagonal diagonal) { return diagonal == Diagonal::unit; }
  static int pass(Side side) { return side == Side::right; }
  static int pass(Compute compute) { return to_cublas(compute); }
  static int pass(hipDataType type) { return type; }
  static int pass(int number) { return number; }
  static int64_t pass(int64_t size) { return size; }
  static void* pass(void* pointer) { return pointer; }

  const Plan& plan_;
  const Run& run_;
  nvidia::Handle& handle_;
  const nvidia::Symbol& function_;
  const int64_t item_;
};

}  // namespace heddle::blas
