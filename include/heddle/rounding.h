// Conversions that round in a chosen direction. Hardware always rounds to nearest, and these correct its result.
#pragma once

#include <heddle/qualifiers.h>

namespace __heddle {

enum class Rounding { nearest, toward_zero, down, up };

template <class To, class From>
HEDDLE_HOST_DEVICE To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "the two types must have the same size");
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

template <unsigned bytes>
struct SignedOfSize;
template <>
struct SignedOfSize<2> {
  using type = short;
};
template <>
struct SignedOfSize<4> {
  using type = int;
};
template <>
struct SignedOfSize<8> {
  using type = long long;
};

// Turns a result that was rounded to nearest into one that is rounded as `rounding` says: `nearest` itself or the
// adjacent number. The flags say on which side of `nearest` the exact value lies. Both are false if it is exact.
template <class RealType>
HEDDLE_HOST_DEVICE RealType redirect(RealType nearest, bool exact_is_above, bool exact_is_below, Rounding rounding) {
  if (rounding == Rounding::nearest) return nearest;
  using Bits = typename SignedOfSize<sizeof(RealType)>::type;
  const Bits bits = __heddle::bit_cast<Bits>(nearest);
  const bool negative = bits < 0;
  const bool exact_is_larger = negative ? exact_is_below : exact_is_above;
  const bool exact_is_smaller = negative ? exact_is_above : exact_is_below;
  const bool outward = rounding == (negative ? Rounding::down : Rounding::up);
  return __heddle::bit_cast<RealType>(static_cast<Bits>(outward ? bits + exact_is_larger : bits - exact_is_smaller));
}

// Converts a floating-point number to a smaller type.
template <class Narrow, class Wide>
HEDDLE_HOST_DEVICE Narrow narrow(Wide exact, Rounding rounding) {
  const Narrow nearest = static_cast<Narrow>(exact);
  const Wide back = static_cast<Wide>(nearest);
  return __heddle::redirect(nearest, exact > back, exact < back, rounding);
}

// Rounds to odd: truncates, and sets the last bit if that was inexact. Rounding the result again, to a much smaller
// type such as half, then gives the same as rounding `exact` once.
HEDDLE_HOST_DEVICE float narrow_to_odd(double exact) {
  const float truncated = narrow<float>(exact, Rounding::toward_zero);
  return bit_cast<float>(bit_cast<int>(truncated) | (truncated != exact));
}

template <class IntegerType>
struct IntegerRange {
  static constexpr bool is_signed = static_cast<IntegerType>(-1) < 1;
  static constexpr IntegerType largest = static_cast<IntegerType>(~0ULL >> (64 - 8 * sizeof(IntegerType) + is_signed));
  static constexpr IntegerType smallest = is_signed ? -largest - 1 : 0;
  static constexpr double end = 2.0 * static_cast<double>(largest / 2 + 1);
};

template <class RealType, class IntegerType>
HEDDLE_HOST_DEVICE RealType integer_to_real(IntegerType exact, Rounding rounding) {
  const RealType nearest = static_cast<RealType>(exact);
  if (nearest >= static_cast<RealType>(IntegerRange<IntegerType>::end)) return redirect(nearest, false, true, rounding);
  const IntegerType back = static_cast<IntegerType>(nearest);
  return redirect(nearest, exact > back, exact < back, rounding);
}

#define HEDDLE_ROUND_TO_WHOLE(RealType, suffix)                               \
  HEDDLE_HOST_DEVICE RealType round_to_whole(RealType x, Rounding rounding) { \
    return rounding == Rounding::nearest ? __builtin_rint##suffix(x)          \
           : rounding == Rounding::down  ? __builtin_floor##suffix(x)         \
           : rounding == Rounding::up    ? __builtin_ceil##suffix(x)          \
                                         : x;                                 \
  }
// Rounding toward zero is left to the conversion that follows.
HEDDLE_ROUND_TO_WHOLE(float, f)
HEDDLE_ROUND_TO_WHOLE(double, )
#undef HEDDLE_ROUND_TO_WHOLE

// Saturates, and NaN gives 0, as on a GPU.
template <class IntegerType, class RealType>
HEDDLE_HOST_DEVICE IntegerType real_to_integer(RealType x, Rounding rounding) {
  using Range = IntegerRange<IntegerType>;
  const RealType whole = round_to_whole(x, rounding);
  if (whole != whole) return 0;
  if (whole >= static_cast<RealType>(Range::end)) return Range::largest;
  if (whole <= static_cast<RealType>(Range::smallest)) return Range::smallest;
  return static_cast<IntegerType>(whole);
}

}  // namespace __heddle

// Expands `DEFINE(suffix, rounding, ...)` for each of the suffixes that CUDA and HIP give their intrinsics.
#define HEDDLE_FOR_EACH_ROUNDING(DEFINE, ...)              \
  DEFINE(rn, __heddle::Rounding::nearest, __VA_ARGS__)     \
  DEFINE(rz, __heddle::Rounding::toward_zero, __VA_ARGS__) \
  DEFINE(rd, __heddle::Rounding::down, __VA_ARGS__)        \
  DEFINE(ru, __heddle::Rounding::up, __VA_ARGS__)
