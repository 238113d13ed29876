// What range and id share: one to three numbers, and arithmetic on each of them.
#pragma once

#include <sycl/detail/defines.hpp>

namespace sycl::detail {

template <class T>
inline constexpr bool kIsIndex = std::is_integral_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, size_t>);

template <class Derived, int Dimensions>
class Coordinates {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "SYCL has one, two or three dimensions");

 public:
  static constexpr int dimensions = Dimensions;

  constexpr size_t get(int dimension) const { return values_[dimension]; }
  constexpr size_t& operator[](int dimension) { return values_[dimension]; }
  constexpr size_t operator[](int dimension) const { return values_[dimension]; }

  /// Builds a value from value(0), value(1) and so on. It uses no loop, so that a kernel keeps the numbers in
  /// registers.
  template <class Function>
  static constexpr Derived __generate(Function value) {
    if constexpr (Dimensions == 1) {
      return Derived(size_t(value(0)));
    } else if constexpr (Dimensions == 2) {
      return Derived(value(0), value(1));
    } else {
      return Derived(value(0), value(1), value(2));
    }
  }

  friend constexpr bool operator==(const Derived& left, const Derived& right) {
    return left[0] == right[0] && left[Dimensions / 2] == right[Dimensions / 2] &&
           left[Dimensions - 1] == right[Dimensions - 1];
  }
  friend constexpr bool operator!=(const Derived& left, const Derived& right) { return !(left == right); }

// The scalar operand is a template parameter. Otherwise these would be ambiguous with the built-in operators, because
// id<1> converts to size_t.
#define HEDDLE_SYCL_OPERATOR(op)                                                    \
  friend constexpr Derived operator op(const Derived& left, const Derived& right) { \
    return __generate([&](int at) { return left[at] op right[at]; });               \
  }                                                                                 \
  template <class T, Requires<kIsIndex<T>> = 0>                                     \
  friend constexpr Derived operator op(const Derived& left, T right) {              \
    return __generate([&](int at) { return left[at] op size_t(right); });           \
  }                                                                                 \
  template <class T, Requires<kIsIndex<T>> = 0>                                     \
  friend constexpr Derived operator op(T left, const Derived& right) {              \
    return __generate([&](int at) { return size_t(left) op right[at]; });           \
  }
#define HEDDLE_SYCL_ARITHMETIC(op)                                                                                  \
  HEDDLE_SYCL_OPERATOR(op)                                                                                          \
  friend constexpr Derived& operator op## = (Derived & left, const Derived& right) { return left = left op right; } \
  friend constexpr Derived& operator op## = (Derived & left, size_t right) { return left = left op right; }

  HEDDLE_SYCL_ARITHMETIC(+)
  HEDDLE_SYCL_ARITHMETIC(-)
  HEDDLE_SYCL_ARITHMETIC(*)
  HEDDLE_SYCL_ARITHMETIC(/)
  HEDDLE_SYCL_ARITHMETIC(%)
  HEDDLE_SYCL_ARITHMETIC(<<)
  HEDDLE_SYCL_ARITHMETIC(>>)
  HEDDLE_SYCL_ARITHMETIC(&)
  HEDDLE_SYCL_ARITHMETIC(|)
  HEDDLE_SYCL_ARITHMETIC(^)
  HEDDLE_SYCL_OPERATOR(&&)
  HEDDLE_SYCL_OPERATOR(||)
  HEDDLE_SYCL_OPERATOR(<)
  HEDDLE_SYCL_OPERATOR(>)
  HEDDLE_SYCL_OPERATOR(<=)
  HEDDLE_SYCL_OPERATOR(>=)
#undef HEDDLE_SYCL_ARITHMETIC
#undef HEDDLE_SYCL_OPERATOR

  friend constexpr Derived operator+(const Derived& value) { return value; }
  friend constexpr Derived operator-(const Derived& value) { return 0 - value; }
  friend constexpr Derived& operator++(Derived& value) { return value += 1; }
  friend constexpr Derived& operator--(Derived& value) { return value -= 1; }
  friend constexpr Derived operator++(Derived& value, int) { return ++value - 1; }
  friend constexpr Derived operator--(Derived& value, int) { return --value + 1; }

 protected:
  template <class... Values>
  constexpr explicit Coordinates(Values... values) : values_{values...} {}

 private:
  size_t values_[Dimensions];
};

/// A one-dimensional index converts to size_t. The others convert to this useless type instead.
struct NotANumber {};

template <int Dimensions>
using NumberIf1D = std::conditional_t<Dimensions == 1, size_t, NotANumber>;

}  // namespace sycl::detail
