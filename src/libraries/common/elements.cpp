#include "libraries/common/elements.h"

#include <hip/hip_fp8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace heddle::libraries {
namespace {

struct Kind {
  hipDataType real;
  hipDataType complex;
  size_t real_bytes;
};

constexpr Kind kKinds[] = {{HIP_R_32F, HIP_C_32F, 4}, {HIP_R_64F, HIP_C_64F, 8},   {HIP_R_16F, HIP_C_16F, 2},
                           {HIP_R_8I, HIP_C_8I, 1},   {HIP_R_16BF, HIP_C_16BF, 2}, {HIP_R_32I, HIP_C_32I, 4},
                           {HIP_R_64I, HIP_C_64I, 8}, {HIP_R_8U, HIP_C_8U, 1},     {HIP_R_32U, HIP_C_32U, 4},
                           {HIP_R_16I, HIP_C_16I, 2}, {HIP_R_16U, HIP_C_16U, 2},   {HIP_R_64U, HIP_C_64U, 8}};

const Kind* kind_of(hipDataType type) {
  for (const Kind& kind : kKinds) {
    if (kind.real == type || kind.complex == type) return &kind;
  }
  return nullptr;
}

bool is_fp8(hipDataType type) {
  return type == HIP_R_8F_E4M3 || type == HIP_R_8F_E5M2 || type == HIP_R_8F_E4M3_FNUZ || type == HIP_R_8F_E5M2_FNUZ;
}

__heddle::Fp8Format fp8_format(hipDataType type) {
  const int index = type >= HIP_R_8F_E4M3_FNUZ ? 2 + (type - HIP_R_8F_E4M3_FNUZ) : type - HIP_R_8F_E4M3;
  return __heddle::Fp8Format(static_cast<__hip_fp8_interpretation_t>(index));
}

template <class To, class From>
void transform(void* to, const void* from, size_t count, const auto& function) {
  std::transform(static_cast<const From*>(from), static_cast<const From*>(from) + count, static_cast<To*>(to),
                 function);
}

// Products of halves spend much of their time in these two, so they use the processor's conversions if it has them.
[[gnu::target("f16c")]] void widen_with_f16c(float* to, const _Float16* from, size_t count) {
  for (size_t index = 0; index < count; ++index) to[index] = from[index];
}

[[gnu::target("f16c")]] void narrow_with_f16c(_Float16* to, const float* from, size_t count) {
  for (size_t index = 0; index < count; ++index) to[index] = static_cast<_Float16>(from[index]);
}

/// `Wide` is float or double, and `type` is real.
template <class Wide>
void widen(void* to, const void* from, hipDataType type, size_t count) {
  const auto cast = [](auto value) { return static_cast<Wide>(value); };
  const auto through_float = [](auto value) { return static_cast<float>(value); };
  switch (type) {
    case HIP_R_32F:
      return transform<Wide, float>(to, from, count, cast);
    case HIP_R_64F:
      return transform<Wide, double>(to, from, count, cast);
    case HIP_R_16F:
      if (std::is_same_v<Wide, float> && __builtin_cpu_supports("f16c"))
        return widen_with_f16c(static_cast<float*>(to), static_cast<const _Float16*>(from), count);
      return transform<Wide, Half>(to, from, count, through_float);
    case HIP_R_16BF:
      return transform<Wide, Bfloat16>(to, from, count, through_float);
    case HIP_R_8I:
      return transform<Wide, int8_t>(to, from, count, cast);
    case HIP_R_32I:
      return transform<Wide, int32_t>(to, from, count, cast);
    case HIP_R_64I:
      return transform<Wide, int64_t>(to, from, count, cast);
    default:
      return transform<Wide, uint8_t>(to, from, count,
                                      [format = fp8_format(type)](uint8_t x) { return format.decode(x); });
  }
}

/// A float that gives the same result as `value` when it is rounded again, to a much smaller type.
float for_rounding(float value) { return value; }
float for_rounding(double value) { return value == value ? __heddle::narrow_to_odd(value) : static_cast<float>(value); }

template <class Wide>
void narrow(void* to, hipDataType type, const void* from, size_t count) {
  constexpr auto kNearest = __heddle::Rounding::nearest;
  const auto whole = [](Wide x) { return __heddle::real_to_integer<int64_t>(x, kNearest); };
  switch (type) {
    case HIP_R_16F:
      if (std::is_same_v<Wide, float> && __builtin_cpu_supports("f16c"))
        return narrow_with_f16c(static_cast<_Float16*>(to), static_cast<const float*>(from), count);
      return transform<Half, Wide>(to, from, count, [](Wide x) { return Half(for_rounding(x)); });
    case HIP_R_16BF:
      return transform<Bfloat16, Wide>(to, from, count, [](Wide x) { return Bfloat16(for_rounding(x)); });
    case HIP_R_8I:
      return transform<int8_t, Wide>(to, from, count,
                                     [](Wide x) { return __heddle::real_to_integer<int8_t>(x, kNearest); });
    case HIP_R_32I:
      return transform<int32_t, Wide>(to, from, count, whole);
    case HIP_R_64I:
      return transform<int64_t, Wide>(to, from, count, whole);
    default:
      return transform<uint8_t, Wide>(to, from, count, [format = fp8_format(type)](Wide x) {
        return format.encode(for_rounding(x), __HIP_SATFINITE);
      });
  }
}

void convert_reals(void* to, hipDataType to_type, const void* from, hipDataType from_type, size_t count) {
  if (to_type == HIP_R_32F) return widen<float>(to, from, from_type, count);
  if (to_type == HIP_R_64F) return widen<double>(to, from, from_type, count);
  if (from_type == HIP_R_32F) return narrow<float>(to, to_type, from, count);
  if (from_type == HIP_R_64F) return narrow<double>(to, to_type, from, count);
  std::array<double, 256> wide;
  for (size_t done = 0; done < count; done += wide.size()) {
    const size_t part = std::min(wide.size(), count - done);
    widen<double>(wide.data(), static_cast<const char*>(from) + done * size_of(from_type), from_type, part);
    narrow<double>(static_cast<char*>(to) + done * size_of(to_type), to_type, wide.data(), part);
  }
}

}  // namespace

size_t size_of(hipDataType type) {
  if (const Kind* kind = kind_of(type)) return type == kind->real ? kind->real_bytes : 2 * kind->real_bytes;
  if (is_fp8(type) || type == HIP_R_8F_UE8M0) return 1;
  refuse(static_cast<unsigned>(type) <= HIP_R_4F_E2M1 ? Cause::not_supported : Cause::invalid_enum);
}

bool is_complex(hipDataType type) { return real_type_of(type) != type; }

hipDataType real_type_of(hipDataType type) {
  const Kind* kind = kind_of(type);
  return kind != nullptr ? kind->real : type;
}

bool is_convertible(hipDataType type) {
  constexpr hipDataType kOthers[] = {HIP_R_32F, HIP_R_64F, HIP_R_16F, HIP_R_16BF, HIP_R_8I, HIP_R_32I, HIP_R_64I};
  return is_fp8(type) || std::ranges::count(kOthers, real_type_of(type)) != 0;
}

void convert(void* to, hipDataType to_type, const void* from, hipDataType from_type, size_t count) {
  if (count == 0) return;
  if (to_type == from_type) {
    std::memmove(to, from, count * size_of(to_type));
    return;
  }
  need(is_convertible(to_type) && is_convertible(from_type), Cause::not_supported);
  const hipDataType to_real = real_type_of(to_type), from_real = real_type_of(from_type);
  if (is_complex(to_type) == is_complex(from_type))
    return convert_reals(to, to_real, from, from_real, is_complex(to_type) ? 2 * count : count);
  std::memset(to, 0, count * size_of(to_type));
  for (size_t index = 0; index < count; ++index) {
    convert_reals(static_cast<char*>(to) + index * size_of(to_type), to_real,
                  static_cast<const char*>(from) + index * size_of(from_type), from_real, 1);
  }
}

}  // namespace heddle::libraries
