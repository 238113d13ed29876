// The steps that the exponentials share: exp(x) = 2^n exp(r), where r = x - n ln(2).
#pragma once

#include "devicelib/common/real.h"

namespace heddle::devicelib {

/// x * factor rounded to an integer n. It is kept in the low bits of a float or double, from which a shift gives 2^n.
template <class Real>
class WholePart {
 public:
  WholePart(Real x, Real factor) : shifted_(x * factor + kShift) {}

  Real value() const { return shifted_ - kShift; }

  /// x * 2^n. It multiplies by two halves of the power in turn, so that the result can overflow or be subnormal
  /// correctly.
  Real scale(Real x) const {
    const Bits<Real> half = bits_of(shifted_) >> 1;
    return x * from_biased_exponent<Real>(half) * from_biased_exponent<Real>(bits_of(shifted_) - half);
  }

  /// The same, where 2^n is a normal number.
  Real scale_within_range(Real x) const { return x * from_biased_exponent<Real>(bits_of(shifted_) - kBias); }

 private:
  static constexpr int kBias = Format<Real>::kBias;
  static constexpr Real kShift = kRounder<Real> + 2 * kBias;
  Real shifted_;
};

inline constexpr double kLog2E = 1.4426950408889634;

// exp(r) - 1 - r, for |r| <= ln(2) / 2.
inline float exp_tail(float r) {
  return r * r * polynomial(r, 0.49999994F, 0.166665211F, 0.0416681655F, 0.00836866628F, 0.00138311647F);
}

inline double exp_tail(double r) {
  return r * r *
         polynomial(r, 0.5000000000000011, 0.16666666666666471, 0.04166666666652989, 0.008333333333473051,
                    0.0013888888943352758, 0.00019841269532690204, 2.4801493514733835e-05, 2.7557574048835646e-06,
                    2.7630087100789667e-07, 2.5001749040924464e-08);
}

}  // namespace heddle::devicelib
