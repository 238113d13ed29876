// The range reduction that the logarithms and pow share.
#pragma once

#include "devicelib/common/real.h"

namespace heddle::devicelib {

/// x = (1 + fraction) * 2^exponent, with 1 + fraction between sqrt(1/2) and sqrt(2).
/// If log(x) is not finite, `exponent` holds that infinity or NaN.
template <class Real>
struct Parts {
  Real fraction;
  Real exponent;
};

template <class Real>
Parts<Real> split(Real x) {
  constexpr int kFractionBits = Format<Real>::kFractionBits;
  constexpr Bits<Real> kRootHalf = bits_of(static_cast<Real>(0.70710678118654752));
  constexpr Bits<Real> kLeast = bits_of(kSmallestNormal<Real>);
  Real offset = -(kRounder<Real> + Format<Real>::kBias);
  if (!is_positive_normal(x)) [[unlikely]] {
    offset = x == 0 ? -kInfinity : x == kInfinity ? kInfinity : x > 0 ? offset - kFractionBits : kNan;
    x *= power_of_two<Real>(kFractionBits);
  }
  const Bits<Real> shifted = bits_of(x) + (bits_of(Real(1)) - kRootHalf);
  const Real scaled = from_bits<Real>((shifted & (kLeast - 1)) + kRootHalf);
  return {scaled - 1, from_bits<Real>(bits_of(kRounder<Real>) | shifted >> kFractionBits) + offset};
}

}  // namespace heddle::devicelib
