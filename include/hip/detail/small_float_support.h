// Helpers for small_float.h. They are separate because that file is included once for each type.
#pragma once

#include <heddle/qualifiers.h>
#include <heddle/rounding.h>
#include <hip/hip_vector_types.h>

#ifndef __HIPCC_RTC__
#include <math.h>
#endif

#ifdef __HIP__
#include <hip/detail/warp_functions.h>
#endif

namespace __heddle {

// The compiler's own bfloat16 type. GCC 12 has none.
#ifdef __clang__
using NativeBfloat16 = __bf16;
#else
using NativeBfloat16 = void;
#endif

template <class T>
using if_number = only_if<__hip_internal::is_arithmetic<T>::value || __hip_internal::is_same<T, _Float16>::value ||
                          __hip_internal::is_same<T, NativeBfloat16>::value>;

// Converts to float with rounding to odd, so that a second rounding to a 16-bit type gives the correctly rounded
// result.
template <class T, only_if<!__hip_internal::is_integral<T>::value> = 0>
HEDDLE_HOST_DEVICE float as_odd_float(T number) {
  return sizeof(T) <= 4 ? static_cast<float>(number) : narrow_to_odd(static_cast<double>(number));
}

template <class T, only_if<__hip_internal::is_integral<T>::value> = 0>
HEDDLE_HOST_DEVICE float as_odd_float(T number) {
  if (sizeof(T) <= 2) return static_cast<float>(number);
  const float truncated = integer_to_real<float>(+number, Rounding::toward_zero);
  return bit_cast<float>(bit_cast<int>(truncated) | (static_cast<T>(truncated) != number));
}

// A fused multiply-add of 16-bit operands, rounded to odd for the same reason.
HEDDLE_HOST_DEVICE float odd_multiply_add(float a, float b, float c) {
  return narrow_to_odd(static_cast<double>(a) * b + c);
}

// Clamps to [0, 1]. NaN gives 0.
HEDDLE_HOST_DEVICE float saturate(float x) { return x >= 1 ? 1 : x > 0 ? x : 0; }

struct Equal {
  static HEDDLE_HOST_DEVICE bool apply(float a, float b) { return a == b; }
};
struct Less {
  static HEDDLE_HOST_DEVICE bool apply(float a, float b) { return a < b; }
};
struct LessOrEqual {
  static HEDDLE_HOST_DEVICE bool apply(float a, float b) { return a <= b; }
};

#ifdef __HIP__
HEDDLE_DEVICE unsigned short compare_swap(void* address, unsigned short expected, unsigned short desired) {
  return __heddle_compare_swap_u16(address, expected, desired, __ATOMIC_RELAXED, __heddle_scope_device);
}

HEDDLE_DEVICE unsigned compare_swap(void* address, unsigned expected, unsigned desired) {
  return __heddle_compare_swap_u32(address, expected, desired, __ATOMIC_RELAXED, __heddle_scope_device);
}

template <class Bits, class T, class Update>
HEDDLE_DEVICE T update_atomically(T* address, Update update) {
  // The bits are passed by value. Otherwise the optimiser would split the loop's variables into T's members, and the
  // kernel compiler would no longer see that this loop ends without waiting for other threads.
  const auto value_of = [](Bits bits) { return __heddle::bit_cast<T>(bits); };
  Bits seen = 0;
  Bits expected;
  do {
    expected = seen;
    seen = compare_swap(address, expected, __heddle::bit_cast<Bits>(update(value_of(expected))));
  } while (seen != expected);
  return value_of(seen);
}
#endif

}  // namespace __heddle

// Some of ROCm's types have an operator as a member and others as a free function, and programs call either by name.
// This adds the free form. It is a template, so that an expression prefers the member.
#define HEDDLE_FREE_OPERATOR(Result, op, parameters, ...)   \
  template <int = 0>                                        \
  friend HEDDLE_HOST_DEVICE Result operator op parameters { \
    return a.operator op(__VA_ARGS__);                      \
  }

#define HEDDLE_SMALL_FLOAT_ARITHMETIC(T, op, Operation)                                                           \
  friend HEDDLE_HOST_DEVICE T operator op(const T& a, const T& b) { return a.__combine<__heddle::Operation>(b); } \
  HEDDLE_HOST_DEVICE T& operator op## = (const T& other) { return *this = *this op other; }                       \
  HEDDLE_FREE_OPERATOR(T&, op## =, (T & a, const T& b), b)

#define HEDDLE_SMALL_FLOAT_COMPARISON(T, op, result) \
  friend HEDDLE_HOST_DEVICE bool operator op(const T& a, const T& b) { return result; }

#define HEDDLE_SMALL_FLOAT_STEP(T, op, assign)                         \
  HEDDLE_HOST_DEVICE T& operator op() { return *this assign __one(); } \
  HEDDLE_HOST_DEVICE T operator op(int) {                              \
    const T old = *this;                                               \
    *this assign __one();                                              \
    return old;                                                        \
  }                                                                    \
  HEDDLE_FREE_OPERATOR(T&, op, (T & a), )                              \
  HEDDLE_FREE_OPERATOR(T, op, (T & a, int), 0)

// The operators are hidden friends, so that the converting constructors cannot make them match unrelated operands.
#define HEDDLE_SMALL_FLOAT_OPERATORS(T)                                                 \
  HEDDLE_SMALL_FLOAT_ARITHMETIC(T, +, Add)                                              \
  HEDDLE_SMALL_FLOAT_ARITHMETIC(T, -, Subtract)                                         \
  HEDDLE_SMALL_FLOAT_ARITHMETIC(T, *, Multiply)                                         \
  HEDDLE_SMALL_FLOAT_ARITHMETIC(T, /, Divide)                                           \
  HEDDLE_SMALL_FLOAT_COMPARISON(T, ==, a.__compare<__heddle::Equal>(b))                 \
  HEDDLE_SMALL_FLOAT_COMPARISON(T, !=, !a.__compare<__heddle::Equal>(b))                \
  HEDDLE_SMALL_FLOAT_COMPARISON(T, <, a.__compare<__heddle::Less>(b))                   \
  HEDDLE_SMALL_FLOAT_COMPARISON(T, >, b.__compare<__heddle::Less>(a))                   \
  HEDDLE_SMALL_FLOAT_COMPARISON(T, <=, a.__compare<__heddle::LessOrEqual>(b))           \
  HEDDLE_SMALL_FLOAT_COMPARISON(T, >=, b.__compare<__heddle::LessOrEqual>(a))           \
  HEDDLE_SMALL_FLOAT_STEP(T, ++, +=)                                                    \
  HEDDLE_SMALL_FLOAT_STEP(T, --, -=)                                                    \
  HEDDLE_HOST_DEVICE T operator+() const { return *this; }                              \
  HEDDLE_HOST_DEVICE T operator-() const { return __combine<__heddle::Negate>(*this); } \
  HEDDLE_FREE_OPERATOR(T, +, (const T& a), )                                            \
  HEDDLE_FREE_OPERATOR(T, -, (const T& a), )
