// The type-casting intrinsics: conversions that name their rounding, and reinterpretations of bits.
#pragma once

#include <heddle/qualifiers.h>
#include <heddle/rounding.h>

#define HEDDLE_CONVERSION(suffix, rounding, name, convert, From, To) \
  HEDDLE_DEVICE To name##_##suffix(From x) { return __heddle::convert<To>(x, rounding); }

#define HEDDLE_INTEGER_CONVERSIONS(name, IntegerType)                                                \
  HEDDLE_FOR_EACH_ROUNDING(HEDDLE_CONVERSION, __float2##name, real_to_integer, float, IntegerType)   \
  HEDDLE_FOR_EACH_ROUNDING(HEDDLE_CONVERSION, __double2##name, real_to_integer, double, IntegerType) \
  HEDDLE_FOR_EACH_ROUNDING(HEDDLE_CONVERSION, __##name##2float, integer_to_real, IntegerType, float)

HEDDLE_INTEGER_CONVERSIONS(int, int)
HEDDLE_INTEGER_CONVERSIONS(uint, unsigned)
HEDDLE_INTEGER_CONVERSIONS(ll, long long)
HEDDLE_INTEGER_CONVERSIONS(ull, unsigned long long)
HEDDLE_FOR_EACH_ROUNDING(HEDDLE_CONVERSION, __ll2double, integer_to_real, long long, double)
HEDDLE_FOR_EACH_ROUNDING(HEDDLE_CONVERSION, __ull2double, integer_to_real, unsigned long long, double)
HEDDLE_FOR_EACH_ROUNDING(HEDDLE_CONVERSION, __double2float, narrow, double, float)

#undef HEDDLE_INTEGER_CONVERSIONS
#undef HEDDLE_CONVERSION

HEDDLE_DEVICE double __int2double_rn(int x) { return x; }
HEDDLE_DEVICE double __uint2double_rn(unsigned x) { return x; }

HEDDLE_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
HEDDLE_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
HEDDLE_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
HEDDLE_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
HEDDLE_DEVICE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
HEDDLE_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }

HEDDLE_DEVICE int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
HEDDLE_DEVICE int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
HEDDLE_DEVICE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}
