// The helpers that clang calls when a product or quotient of _Complex numbers, as in std::complex, must follow C's
// rules for infinities.

namespace {

template <class T>
struct Complex {
  T real;
  T imaginary;

  bool is_infinite() const { return __builtin_isinf(real) || __builtin_isinf(imaginary); }
  bool is_finite() const { return __builtin_isfinite(real) && __builtin_isfinite(imaginary); }
  bool is_nan() const { return real != real && imaginary != imaginary; }
  Complex conjugate() const { return {real, -imaginary}; }
  Complex scaled(T factor) const { return {real * factor, imaginary * factor}; }
  Complex times(Complex other) const {
    return {real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real};
  }

  /// A finite number that points the same way. An infinite number's parts become 1, -1 or 0, and a NaN becomes 0.
  Complex direction() const {
    const auto part = [&](T x) -> T {
      if (is_infinite()) return __builtin_isinf(x) ? (x < 0 ? -1 : 1) : 0;
      return x != x ? 0 : x;
    };
    return {part(real), part(imaginary)};
  }
};

template <class T>
constexpr T kInfinity = __builtin_inff();

template <class T>
Complex<T> multiply(Complex<T> x, Complex<T> y) {
  const Complex<T> product = x.times(y);
  if (!product.is_nan() || (!x.is_infinite() && !y.is_infinite())) return product;
  return x.direction().times(y.direction()).scaled(kInfinity<T>);
}

template <class T>
Complex<T> divide(Complex<T> x, Complex<T> y) {
  if (y.real == 0 && y.imaginary == 0) return x.scaled(__builtin_signbit(y.real) ? -kInfinity<T> : kInfinity<T>);
  if (x.is_infinite() && y.is_finite()) return x.direction().times(y.conjugate()).scaled(kInfinity<T>);
  if (x.is_finite() && y.is_infinite()) return x.times(y.direction().conjugate()).scaled(0);

  // Dividing through by the larger part keeps the divisor's square from overflowing.
  const bool is_wide = __builtin_elementwise_abs(y.real) >= __builtin_elementwise_abs(y.imaginary);
  const Complex<T> unit = is_wide ? Complex<T>{1, y.imaginary / y.real} : Complex<T>{y.real / y.imaginary, 1};
  const Complex<T> numerator = x.times(unit.conjugate());
  const T denominator = y.times(unit.conjugate()).real;
  return {numerator.real / denominator, numerator.imaginary / denominator};
}

}  // namespace

#define DEFINE(T, name, function)                            \
  extern "C" _Complex T name(T a, T b, T c, T d) {           \
    const Complex<T> result = function<T>({a, b}, {c, d});   \
    return __builtin_complex(result.real, result.imaginary); \
  }
DEFINE(float, __mulsc3, multiply)
DEFINE(double, __muldc3, multiply)
DEFINE(float, __divsc3, divide)
DEFINE(double, __divdc3, divide)

#define DEFINE_FOR_HALF(name, function)                                                                    \
  extern "C" _Complex _Float16 name(_Float16 a, _Float16 b, _Float16 c, _Float16 d) {                      \
    const Complex<float> result = function<float>({a, b}, {c, d});                                         \
    return __builtin_complex(static_cast<_Float16>(result.real), static_cast<_Float16>(result.imaginary)); \
  }
DEFINE_FOR_HALF(__mulhc3, multiply)
DEFINE_FOR_HALF(__divhc3, divide)
