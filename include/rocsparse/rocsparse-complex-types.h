// rocSPARSE's complex numbers. They have arithmetic in HIP sources, and are plain structs elsewhere.
#pragma once

#if !defined(__HIPCC__) || __cplusplus < 201402L

typedef struct {
  float x, y;
} rocsparse_float_complex;

typedef struct {
  double x, y;
} rocsparse_double_complex;

#else

#include <hip/hip_runtime.h>

#include <complex>
#include <ostream>

// Constant expressions can be called from both host and device code.
template <class T>
class rocsparse_complex_num {
  using Self = rocsparse_complex_num;

 public:
  rocsparse_complex_num() = default;
  constexpr rocsparse_complex_num(T real, T imaginary = 0) : x(real), y(imaginary) {}
  constexpr rocsparse_complex_num(const std::complex<T>& z) : x(z.real()), y(z.imag()) {}
  template <class U>
  constexpr rocsparse_complex_num(const rocsparse_complex_num<U>& z) : x(T(z.x)), y(T(z.y)) {}
  constexpr operator std::complex<T>() const { return {x, y}; }

  constexpr Self operator-() const { return {-x, -y}; }
  constexpr Self operator+(const Self& z) const { return {x + z.x, y + z.y}; }
  constexpr Self operator-(const Self& z) const { return {x - z.x, y - z.y}; }
  constexpr Self operator*(const Self& z) const { return {x * z.x - y * z.y, x * z.y + y * z.x}; }
  constexpr Self operator/(const Self& z) const {
    const T norm = z.x * z.x + z.y * z.y;
    return {(x * z.x + y * z.y) / norm, (y * z.x - x * z.y) / norm};
  }
  constexpr Self& operator+=(const Self& z) { return *this = *this + z; }
  constexpr Self& operator-=(const Self& z) { return *this = *this - z; }
  constexpr Self& operator*=(const Self& z) { return *this = *this * z; }
  constexpr Self& operator/=(const Self& z) { return *this = *this / z; }
  constexpr bool operator==(const Self& z) const { return x == z.x && y == z.y; }
  constexpr bool operator!=(const Self& z) const { return !(*this == z); }

  friend std::ostream& operator<<(std::ostream& stream, const Self& z) { return stream << std::complex<T>(z.x, z.y); }

  T x;
  T y;
};

using rocsparse_float_complex = rocsparse_complex_num<float>;
using rocsparse_double_complex = rocsparse_complex_num<double>;

// Programs call these by their qualified names, as ROCm has them.
namespace std {

template <class T>
constexpr T real(const rocsparse_complex_num<T>& z) {
  return z.x;
}

template <class T>
constexpr T imag(const rocsparse_complex_num<T>& z) {
  return z.y;
}

template <class T>
constexpr rocsparse_complex_num<T> conj(const rocsparse_complex_num<T>& z) {
  return {z.x, -z.y};
}

template <class T>
constexpr rocsparse_complex_num<T> fma(rocsparse_complex_num<T> a, rocsparse_complex_num<T> b,
                                       rocsparse_complex_num<T> c) {
  return a * b + c;
}

template <class T>
__host__ __device__ T abs(const rocsparse_complex_num<T>& z) {
  return hypot(z.x, z.y);
}

}  // namespace std

#endif
