// char1 to double4, and their make_ functions, for C and C++. Two or four elements are aligned to their total size.
#pragma once
#define HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H

#ifdef __cplusplus

#include <hip/detail/vector_template.h>

#define HEDDLE_VECTOR_TYPE(name, T, rank, alignment, ...) using name##rank = HIP_vector_type<T, rank>;
#define HEDDLE_VECTOR_MAKER(type, parameters, ...) \
  HEDDLE_HOST_DEVICE constexpr type make_##type parameters { return type(__VA_ARGS__); }

#else

#define HEDDLE_VECTOR_TYPE(name, T, rank, alignment, ...)          \
  typedef struct __attribute__((aligned(alignment * sizeof(T)))) { \
    T __VA_ARGS__;                                                 \
  } name##rank;
#define HEDDLE_VECTOR_MAKER(type, parameters, ...) \
  static inline type make_##type parameters {      \
    type made = {__VA_ARGS__};                     \
    return made;                                   \
  }

#endif

#define HEDDLE_VECTOR_FAMILY(name, T)                    \
  HEDDLE_VECTOR_TYPE(name, T, 1, 1, x)                   \
  HEDDLE_VECTOR_TYPE(name, T, 2, 2, x, y)                \
  HEDDLE_VECTOR_TYPE(name, T, 3, 1, x, y, z)             \
  HEDDLE_VECTOR_TYPE(name, T, 4, 4, x, y, z, w)          \
  HEDDLE_VECTOR_MAKER(name##1, (T x), x)                 \
  HEDDLE_VECTOR_MAKER(name##2, (T x, T y), x, y)         \
  HEDDLE_VECTOR_MAKER(name##3, (T x, T y, T z), x, y, z) \
  HEDDLE_VECTOR_MAKER(name##4, (T x, T y, T z, T w), x, y, z, w)

HEDDLE_VECTOR_FAMILY(char, char)
HEDDLE_VECTOR_FAMILY(uchar, unsigned char)
HEDDLE_VECTOR_FAMILY(short, short)
HEDDLE_VECTOR_FAMILY(ushort, unsigned short)
HEDDLE_VECTOR_FAMILY(int, int)
HEDDLE_VECTOR_FAMILY(uint, unsigned int)
HEDDLE_VECTOR_FAMILY(long, long)
HEDDLE_VECTOR_FAMILY(ulong, unsigned long)
HEDDLE_VECTOR_FAMILY(longlong, long long)
HEDDLE_VECTOR_FAMILY(ulonglong, unsigned long long)
HEDDLE_VECTOR_FAMILY(float, float)
HEDDLE_VECTOR_FAMILY(double, double)

#undef HEDDLE_VECTOR_FAMILY
#undef HEDDLE_VECTOR_MAKER
#undef HEDDLE_VECTOR_TYPE
