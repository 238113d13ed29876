// The special cases of pow.
#pragma once

#include "devicelib/common/real.h"

namespace heddle::devicelib {

/// pow(x, y), given an `unsigned_power` that computes x^y for x >= 0. That may return NaN for 0^0, 1^inf and inf^0.
template <class Real>
Real power(Real x, Real y, Real unsigned_power(Real, Real)) {
  if (y == 2) return x * x;
  const Real result = unsigned_power(magnitude(x), y);
  if (!(x > 0) || result != result) [[unlikely]] {
    if (y == 0 || x == 1 || (x == -1 && magnitude(y) == kInfinity)) return 1;
    if (__builtin_elementwise_trunc(y) != y) return x < 0 && is_finite(x) ? kNan : result;
    const bool odd = __builtin_elementwise_trunc(y / 2) != y / 2;
    return odd ? with_sign_of(result, x) : result;
  }
  return result;
}

}  // namespace heddle::devicelib
