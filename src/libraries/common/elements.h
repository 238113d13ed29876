// The types of elements. One that is known only at run time is a hipDataType, whose values cudaDataType shares.
#pragma once

#include <heddle/bfloat16_bits.h>
#include <hip/library_types.h>

#include <bit>
#include <complex>
#include <cstdint>
#include <type_traits>

#include "libraries/common/api.h"

namespace heddle::libraries {

/// These have the layout of every vendor's complex types.
using Complex = std::complex<float>;
using DoubleComplex = std::complex<double>;

struct Half {
  uint16_t bits = 0;

  Half() = default;
  explicit Half(float value) : bits(std::bit_cast<uint16_t>(static_cast<_Float16>(value))) {}

  // Converted inline, because without F16C the compiler would call a library function for each element.
  explicit operator float() const {
    const uint32_t magnitude = uint32_t(bits & 0x7fff) << 13;
    const float value = magnitude >= 0x7c00U << 13 ? std::bit_cast<float>(magnitude | 0x7f800000)
                                                   : std::bit_cast<float>(magnitude) * 0x1p112F;
    return (bits & 0x8000) != 0 ? -value : value;
  }
};

struct Bfloat16 {
  uint16_t bits = 0;

  Bfloat16() = default;
  explicit Bfloat16(float value) : bits(__heddle::round_to_bfloat16(value)) {}
  explicit operator float() const { return __heddle::bfloat16_to_float(bits); }
};

template <class T>
inline constexpr bool kIsComplex = std::is_same_v<T, Complex> || std::is_same_v<T, DoubleComplex>;

/// float for float and Complex, and double for double and DoubleComplex.
template <class T>
using Real = decltype(std::real(T()));

/// Unlike std::conj, this leaves a real number real.
template <class T>
T conjugate(T value) {
  if constexpr (kIsComplex<T>) return std::conj(value);
  return value;
}

template <class T>
consteval hipDataType type_of() {
  if (std::is_same_v<T, float>) return HIP_R_32F;
  if (std::is_same_v<T, double>) return HIP_R_64F;
  if (std::is_same_v<T, Complex>) return HIP_C_32F;
  if (std::is_same_v<T, DoubleComplex>) return HIP_C_64F;
  if (std::is_same_v<T, Half>) return HIP_R_16F;
  if (std::is_same_v<T, Bfloat16>) return HIP_R_16BF;
  if (std::is_same_v<T, int8_t>) return HIP_R_8I;
  if (std::is_same_v<T, int32_t>) return HIP_R_32I;
  if (std::is_same_v<T, int64_t>) return HIP_R_64I;
  refuse(Cause::internal);  // This does not compile.
}

/// An element's size in bytes. Refuses a value that is no type as invalid_enum, and a type of less than a byte as
/// not_supported.
size_t size_of(hipDataType type);

bool is_complex(hipDataType type);
inline bool is_double(hipDataType type) { return type == HIP_R_64F || type == HIP_C_64F; }

/// The type of a complex type's parts. A real type is its own.
hipDataType real_type_of(hipDataType type);

/// One of the four precisions of BLAS and LAPACK.
constexpr hipDataType precision_of(bool complex, bool wide) {
  if (complex) return wide ? HIP_C_64F : HIP_C_32F;
  return wide ? HIP_R_64F : HIP_R_32F;
}

/// Calls `body` with a zero of one of the four precisions, from which a generic lambda deduces the type. Refuses any
/// other type as not_supported.
decltype(auto) with_precision(hipDataType type, const auto& body) {
  if (type == HIP_R_32F) return body(0.0F);
  if (type == HIP_R_64F) return body(0.0);
  if (type == HIP_C_32F) return body(Complex());
  need(type == HIP_C_64F, Cause::not_supported);
  return body(DoubleComplex());
}

/// Whether `convert` takes the type. It takes floating-point types of 8 bits and more, and int8, int32 and int64.
bool is_convertible(hipDataType type);

/// Converts `count` adjacent elements, rounding to nearest. As on a GPU, int8 and the 8-bit floating-point types
/// saturate, and int32 wraps. A complex number loses its imaginary part if `to_type` is real.
void convert(void* to, hipDataType to_type, const void* from, hipDataType from_type, size_t count);

/// The element at `from`, converted to T.
template <class T>
T load_as(const void* from, hipDataType type) {
  T value;
  convert(&value, type_of<T>(), from, type, 1);
  return value;
}

}  // namespace heddle::libraries
