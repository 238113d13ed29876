// rocBLAS's complex numbers. As on ROCm, they are classes in HIP source and plain pairs elsewhere, unless the program
// asks for HIP's own types.
#ifndef ROCBLAS_COMPLEX_TYPES_H
#define ROCBLAS_COMPLEX_TYPES_H

#if defined(ROCM_MATHLIBS_API_USE_HIP_COMPLEX)

#include <hip/hip_complex.h>
typedef hipFloatComplex rocblas_float_complex;
typedef hipDoubleComplex rocblas_double_complex;

#elif !defined(__HIP__) || __cplusplus < 201402L

typedef struct {
  float x, y;
} rocblas_float_complex;

typedef struct {
  double x, y;
} rocblas_double_complex;

#else

#include <heddle/qualifiers.h>
#include <hip/hip_runtime.h>

#include <complex>
#include <ostream>
#include <type_traits>

template <class T>
class rocblas_complex_num {
  using Self = rocblas_complex_num;
  template <class U>
  using if_real = std::enable_if_t<std::is_convertible<U, T>::value, int>;

 public:
  using value_type = T;

  rocblas_complex_num() = default;
  HEDDLE_HOST_DEVICE constexpr rocblas_complex_num(T re, T im = 0) : x(re), y(im) {}
  HEDDLE_HOST_DEVICE constexpr rocblas_complex_num(const std::complex<T>& z) : x(z.real()), y(z.imag()) {}
  template <class U>
  HEDDLE_HOST_DEVICE constexpr explicit rocblas_complex_num(const rocblas_complex_num<U>& z)
      : x(z.real()), y(z.imag()) {}

  HEDDLE_HOST_DEVICE constexpr operator std::complex<T>() const { return {x, y}; }
  HEDDLE_HOST_DEVICE constexpr explicit operator bool() const { return x != 0 || y != 0; }

  HEDDLE_HOST_DEVICE constexpr T real() const { return x; }
  HEDDLE_HOST_DEVICE constexpr T imag() const { return y; }
  HEDDLE_HOST_DEVICE constexpr void real(T value) { x = value; }
  HEDDLE_HOST_DEVICE constexpr void imag(T value) { y = value; }

  HEDDLE_HOST_DEVICE Self operator+() const { return *this; }
  HEDDLE_HOST_DEVICE Self operator-() const { return {-x, -y}; }
  HEDDLE_HOST_DEVICE Self& operator++() { return *this += 1; }
  HEDDLE_HOST_DEVICE Self& operator--() { return *this -= 1; }
  HEDDLE_HOST_DEVICE Self operator++(int) { return {x++, y}; }
  HEDDLE_HOST_DEVICE Self operator--(int) { return {x--, y}; }

  HEDDLE_HOST_DEVICE Self operator+(const Self& z) const { return {x + z.x, y + z.y}; }
  HEDDLE_HOST_DEVICE Self operator-(const Self& z) const { return {x - z.x, y - z.y}; }
  HEDDLE_HOST_DEVICE Self operator*(const Self& z) const { return {x * z.x - y * z.y, x * z.y + y * z.x}; }
  HEDDLE_HOST_DEVICE Self operator/(const Self& z) const {
    // Scaling the divisor keeps its squared length from overflowing.
    const T size = asum(z), re = z.x / size, im = z.y / size, divisor = z.x * re + z.y * im;
    return {(x * re + y * im) / divisor, (y * re - x * im) / divisor};
  }
  HEDDLE_HOST_DEVICE constexpr bool operator==(const Self& z) const { return x == z.x && y == z.y; }
  HEDDLE_HOST_DEVICE constexpr bool operator!=(const Self& z) const { return x != z.x || y != z.y; }

#define HEDDLE_ROCBLAS_MIXED(Result, op)                                    \
  template <class U, if_real<U> = 0>                                        \
  friend HEDDLE_HOST_DEVICE Result operator op(const U& a, const Self& b) { \
    return Self(T(a)) op b;                                                 \
  }
#define HEDDLE_ROCBLAS_ARITHMETIC(op)                                                     \
  HEDDLE_HOST_DEVICE Self& operator op## = (const Self& z) { return *this = *this op z; } \
  HEDDLE_ROCBLAS_MIXED(Self, op)
  HEDDLE_ROCBLAS_ARITHMETIC(+)
  HEDDLE_ROCBLAS_ARITHMETIC(-)
  HEDDLE_ROCBLAS_ARITHMETIC(*)
  HEDDLE_ROCBLAS_ARITHMETIC(/)
  HEDDLE_ROCBLAS_MIXED(bool, ==)
  HEDDLE_ROCBLAS_MIXED(bool, !=)
#undef HEDDLE_ROCBLAS_ARITHMETIC
#undef HEDDLE_ROCBLAS_MIXED

  template <class U, if_real<U> = 0>
  HEDDLE_HOST_DEVICE constexpr bool operator==(const U& value) const {
    return x == T(value) && y == 0;
  }
  template <class U, if_real<U> = 0>
  HEDDLE_HOST_DEVICE constexpr bool operator!=(const U& value) const {
    return x != T(value) || y != 0;
  }

  friend HEDDLE_HOST_DEVICE T asum(const Self& z) { return (z.x < 0 ? -z.x : z.x) + (z.y < 0 ? -z.y : z.y); }
  friend std::ostream& operator<<(std::ostream& stream, const Self& z) { return stream << std::complex<T>(z.x, z.y); }

 private:
  T x, y;
};

namespace std {

template <class T>
HEDDLE_HOST_DEVICE constexpr T real(const rocblas_complex_num<T>& z) {
  return z.real();
}
template <class T>
HEDDLE_HOST_DEVICE constexpr T imag(const rocblas_complex_num<T>& z) {
  return z.imag();
}
template <class T>
HEDDLE_HOST_DEVICE constexpr rocblas_complex_num<T> conj(const rocblas_complex_num<T>& z) {
  return {z.real(), -z.imag()};
}
template <class T>
HEDDLE_HOST_DEVICE T norm(const rocblas_complex_num<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
HEDDLE_HOST_DEVICE T abs(const rocblas_complex_num<T>& z) {
  return static_cast<T>(::hypot(static_cast<double>(z.real()), static_cast<double>(z.imag())));
}

}  // namespace std

using rocblas_float_complex = rocblas_complex_num<float>;
using rocblas_double_complex = rocblas_complex_num<double>;

template <class T>
static constexpr bool rocblas_is_complex =
    std::is_same<T, rocblas_float_complex>::value || std::is_same<T, rocblas_double_complex>::value;

#endif
#endif
