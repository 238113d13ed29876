// The C++ form of the vector types. The operators are templates outside the class, so a program's own overloads win.
#pragma once

#include <heddle/qualifiers.h>
#include <hip/detail/internal_types.h>

template <class T, unsigned rank>
struct HIP_vector_type;

template <class T, unsigned rank>
struct HIP_vector_base;

template <class T>
struct HIP_vector_base<T, 1> {
  T x;
  HIP_vector_base() = default;
  HEDDLE_HOST_DEVICE constexpr explicit HIP_vector_base(T all) : x(all) {}
};

template <class T>
struct alignas(2 * sizeof(T)) HIP_vector_base<T, 2> {
  T x, y;
  HIP_vector_base() = default;
  HEDDLE_HOST_DEVICE constexpr explicit HIP_vector_base(T all) : x(all), y(all) {}
  HEDDLE_HOST_DEVICE constexpr HIP_vector_base(T x_, T y_) : x(x_), y(y_) {}
};

template <class T>
struct HIP_vector_base<T, 3> {
  T x, y, z;
  HIP_vector_base() = default;
  HEDDLE_HOST_DEVICE constexpr explicit HIP_vector_base(T all) : x(all), y(all), z(all) {}
  HEDDLE_HOST_DEVICE constexpr HIP_vector_base(T x_, T y_, T z_) : x(x_), y(y_), z(z_) {}
};

template <class T>
struct alignas(4 * sizeof(T)) HIP_vector_base<T, 4> {
  T x, y, z, w;
  HIP_vector_base() = default;
  HEDDLE_HOST_DEVICE constexpr explicit HIP_vector_base(T all) : x(all), y(all), z(all), w(all) {}
  HEDDLE_HOST_DEVICE constexpr HIP_vector_base(T x_, T y_, T z_, T w_) : x(x_), y(y_), z(z_), w(w_) {}
};

namespace __heddle {
template <bool condition, class Result = int>
using only_if = typename __hip_internal::enable_if<condition, Result>::type;

template <class U, class T>
using if_scalar_for = only_if<__hip_internal::is_convertible<U, T>::value>;

// The compiler's vector with the same layout. Where there is none, the class stands in, since it has the same
// operators.
template <class T, unsigned rank>
struct NativeVector {
#ifdef __clang__
  using type = T __attribute__((ext_vector_type(rank)));
#else
  using type = HIP_vector_type<T, rank>;
#endif
};

template <class T>
struct NativeVector<T, 3> {
  using type = HIP_vector_type<T, 3>;
};
}  // namespace __heddle

template <class T, unsigned rank>
struct HIP_vector_type : HIP_vector_base<T, rank> {
  using value_type = T;
  using Native_vec_ = typename __heddle::NativeVector<T, rank>::type;

  HIP_vector_type() = default;

  template <class U, __heddle::if_scalar_for<U, T> = 0>
  HEDDLE_HOST_DEVICE constexpr explicit HIP_vector_type(U all) noexcept
      : HIP_vector_base<T, rank>(static_cast<T>(all)) {}

  template <class U, class... Us, __heddle::only_if<(rank > 1 && 1 + sizeof...(Us) == rank)> = 0>
  HEDDLE_HOST_DEVICE constexpr HIP_vector_type(U first, Us... rest) noexcept
      : HIP_vector_base<T, rank>(static_cast<T>(first), static_cast<T>(rest)...) {}

  HEDDLE_HOST_DEVICE T& operator[](__SIZE_TYPE__ index) noexcept { return reinterpret_cast<T*>(this)[index]; }
  HEDDLE_HOST_DEVICE const T& operator[](__SIZE_TYPE__ index) const noexcept {
    return reinterpret_cast<const T*>(this)[index];
  }

  HEDDLE_HOST_DEVICE Native_vec_& __native() noexcept { return reinterpret_cast<Native_vec_&>(*this); }
  HEDDLE_HOST_DEVICE const Native_vec_& __native() const noexcept {
    return reinterpret_cast<const Native_vec_&>(*this);
  }

#ifdef __HIP__
  // Code for ROCm 6 reaches the native vector as `data`. A member in a union would rule out structured bindings, which
  // code for ROCm 7 may use, so this is one of clang's properties.
  HEDDLE_HOST_DEVICE Native_vec_& __native(const Native_vec_& value) noexcept { return __native() = value; }
  __declspec(property(get = __native, put = __native)) Native_vec_ data;
#endif
};

#define HEDDLE_VECTOR HIP_vector_type<T, rank>

template <class T, unsigned rank>
HEDDLE_HOST_DEVICE typename HEDDLE_VECTOR::Native_vec_& get_native_vector(HEDDLE_VECTOR& vector) noexcept {
  return vector.__native();
}

template <class T, unsigned rank>
HEDDLE_HOST_DEVICE const typename HEDDLE_VECTOR::Native_vec_& get_native_vector(const HEDDLE_VECTOR& vector) noexcept {
  return vector.__native();
}

template <class T, unsigned rank>
HEDDLE_HOST_DEVICE constexpr HEDDLE_VECTOR make_vector_type(T all) noexcept {
  return HEDDLE_VECTOR(all);
}

namespace __heddle {

// Written out for each rank, because a loop would keep the vector in memory until the optimiser unrolled it.
#define HEDDLE_FOR_RANK(rank, same, ...)                                                                              \
  template <class Operation, class T>                                                                                 \
  HEDDLE_HOST_DEVICE constexpr HIP_vector_type<T, rank> zip(const HIP_vector_type<T, rank>& a,                        \
                                                            const HIP_vector_type<T, rank>& b) {                      \
    return HIP_vector_type<T, rank>(__VA_ARGS__);                                                                     \
  }                                                                                                                   \
  template <class T>                                                                                                  \
  HEDDLE_HOST_DEVICE constexpr bool all_equal(const HIP_vector_type<T, rank>& a, const HIP_vector_type<T, rank>& b) { \
    return same;                                                                                                      \
  }
#define HEDDLE_APPLY(field) Operation::apply(a.field, b.field)
HEDDLE_FOR_RANK(1, a.x == b.x, HEDDLE_APPLY(x))
HEDDLE_FOR_RANK(2, a.x == b.x && a.y == b.y, HEDDLE_APPLY(x), HEDDLE_APPLY(y))
HEDDLE_FOR_RANK(3, a.x == b.x && a.y == b.y && a.z == b.z, HEDDLE_APPLY(x), HEDDLE_APPLY(y), HEDDLE_APPLY(z))
HEDDLE_FOR_RANK(4, a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w, HEDDLE_APPLY(x), HEDDLE_APPLY(y),
                HEDDLE_APPLY(z), HEDDLE_APPLY(w))
#undef HEDDLE_APPLY
#undef HEDDLE_FOR_RANK

struct Negate {
  template <class T>
  static HEDDLE_HOST_DEVICE constexpr T apply(T a, T) {
    return static_cast<T>(-a);
  }
};

}  // namespace __heddle

#define HEDDLE_VECTOR_OPERATOR(Name, op)                                                                   \
  namespace __heddle {                                                                                     \
  struct Name {                                                                                            \
    template <class T>                                                                                     \
    static HEDDLE_HOST_DEVICE constexpr T apply(T a, T b) {                                                \
      return static_cast<T>(a op b);                                                                       \
    }                                                                                                      \
  };                                                                                                       \
  }                                                                                                        \
  template <class T, unsigned rank>                                                                        \
  HEDDLE_HOST_DEVICE constexpr HEDDLE_VECTOR operator op(const HEDDLE_VECTOR& a, const HEDDLE_VECTOR& b) { \
    return __heddle::zip<__heddle::Name>(a, b);                                                            \
  }                                                                                                        \
  template <class T, unsigned rank, class U, __heddle::if_scalar_for<U, T> = 0>                            \
  HEDDLE_HOST_DEVICE constexpr HEDDLE_VECTOR operator op(const HEDDLE_VECTOR& a, U b) {                    \
    return __heddle::zip<__heddle::Name>(a, HEDDLE_VECTOR(b));                                             \
  }                                                                                                        \
  template <class T, unsigned rank, class U, __heddle::if_scalar_for<U, T> = 0>                            \
  HEDDLE_HOST_DEVICE constexpr HEDDLE_VECTOR operator op(U a, const HEDDLE_VECTOR& b) {                    \
    return __heddle::zip<__heddle::Name>(HEDDLE_VECTOR(a), b);                                             \
  }                                                                                                        \
  template <class T, unsigned rank>                                                                        \
  HEDDLE_HOST_DEVICE HEDDLE_VECTOR& operator op## = (HEDDLE_VECTOR & a, const HEDDLE_VECTOR& b) {          \
    return a = __heddle::zip<__heddle::Name>(a, b);                                                        \
  }                                                                                                        \
  template <class T, unsigned rank, class U, __heddle::if_scalar_for<U, T> = 0>                            \
  HEDDLE_HOST_DEVICE HEDDLE_VECTOR& operator op## = (HEDDLE_VECTOR & a, U b) {                             \
    return a = __heddle::zip<__heddle::Name>(a, HEDDLE_VECTOR(b));                                         \
  }
HEDDLE_VECTOR_OPERATOR(Add, +)
HEDDLE_VECTOR_OPERATOR(Subtract, -)
HEDDLE_VECTOR_OPERATOR(Multiply, *)
HEDDLE_VECTOR_OPERATOR(Divide, /)
HEDDLE_VECTOR_OPERATOR(Remainder, %)
HEDDLE_VECTOR_OPERATOR(BitAnd, &)
HEDDLE_VECTOR_OPERATOR(BitOr, |)
HEDDLE_VECTOR_OPERATOR(BitXor, ^)
HEDDLE_VECTOR_OPERATOR(ShiftLeft, <<)
HEDDLE_VECTOR_OPERATOR(ShiftRight, >>)
#undef HEDDLE_VECTOR_OPERATOR

#define HEDDLE_VECTOR_COMPARISON(op)                                                              \
  template <class T, unsigned rank>                                                               \
  HEDDLE_HOST_DEVICE constexpr bool operator op(const HEDDLE_VECTOR& a, const HEDDLE_VECTOR& b) { \
    return __heddle::all_equal(a, b) op true;                                                     \
  }                                                                                               \
  template <class T, unsigned rank, class U, __heddle::if_scalar_for<U, T> = 0>                   \
  HEDDLE_HOST_DEVICE constexpr bool operator op(const HEDDLE_VECTOR& a, U b) {                    \
    return a op HEDDLE_VECTOR(b);                                                                 \
  }                                                                                               \
  template <class T, unsigned rank, class U, __heddle::if_scalar_for<U, T> = 0>                   \
  HEDDLE_HOST_DEVICE constexpr bool operator op(U a, const HEDDLE_VECTOR& b) {                    \
    return HEDDLE_VECTOR(a) op b;                                                                 \
  }
HEDDLE_VECTOR_COMPARISON(==)
HEDDLE_VECTOR_COMPARISON(!=)
#undef HEDDLE_VECTOR_COMPARISON

#define HEDDLE_VECTOR_STEP(op, assign)                                  \
  template <class T, unsigned rank>                                     \
  HEDDLE_HOST_DEVICE HEDDLE_VECTOR& operator op(HEDDLE_VECTOR& a) {     \
    a assign 1;                                                         \
    return a;                                                           \
  }                                                                     \
  template <class T, unsigned rank>                                     \
  HEDDLE_HOST_DEVICE HEDDLE_VECTOR operator op(HEDDLE_VECTOR& a, int) { \
    const HEDDLE_VECTOR old = a;                                        \
    a assign 1;                                                         \
    return old;                                                         \
  }
HEDDLE_VECTOR_STEP(++, +=)
HEDDLE_VECTOR_STEP(--, -=)
#undef HEDDLE_VECTOR_STEP

template <class T, unsigned rank>
HEDDLE_HOST_DEVICE constexpr HEDDLE_VECTOR operator-(const HEDDLE_VECTOR& a) {
  return __heddle::zip<__heddle::Negate>(a, a);
}

template <class T, unsigned rank>
HEDDLE_HOST_DEVICE constexpr HEDDLE_VECTOR operator~(const HEDDLE_VECTOR& a) {
  return a ^ static_cast<T>(~T(0));
}

#undef HEDDLE_VECTOR
