// rocBLAS's bfloat16. In HIP source it converts to and from float, and elsewhere it only holds the bits.
#ifndef ROCBLAS_BFLOAT16_H
#define ROCBLAS_BFLOAT16_H

#include <stdint.h>

#if !defined(__HIP__) || __cplusplus < 201103L

typedef struct {
  uint16_t data;
} rocblas_bfloat16;

#else

#include <heddle/bfloat16_bits.h>

struct rocblas_bfloat16 {
  enum rocblas_truncate_t { rocblas_truncate };

  rocblas_bfloat16() = default;
  HEDDLE_HOST_DEVICE explicit rocblas_bfloat16(float value) : data(__heddle::round_to_bfloat16(value)) {}
  HEDDLE_HOST_DEVICE rocblas_bfloat16(float value, rocblas_truncate_t) : data(__heddle::truncate_to_bfloat16(value)) {}
  HEDDLE_HOST_DEVICE operator float() const { return __heddle::bfloat16_to_float(data); }

  HEDDLE_HOST_DEVICE rocblas_bfloat16 operator-() const { return rocblas_bfloat16(-float(*this)); }
#define HEDDLE_ROCBLAS_ARITHMETIC(op)                                                              \
  friend HEDDLE_HOST_DEVICE rocblas_bfloat16 operator op(rocblas_bfloat16 a, rocblas_bfloat16 b) { \
    return rocblas_bfloat16(float(a) op float(b));                                                 \
  }                                                                                                \
  HEDDLE_HOST_DEVICE rocblas_bfloat16& operator op## = (rocblas_bfloat16 other) { return *this = *this op other; }
  HEDDLE_ROCBLAS_ARITHMETIC(+)
  HEDDLE_ROCBLAS_ARITHMETIC(-)
  HEDDLE_ROCBLAS_ARITHMETIC(*)
  HEDDLE_ROCBLAS_ARITHMETIC(/)
#undef HEDDLE_ROCBLAS_ARITHMETIC

  uint16_t data;
};

#endif
#endif
