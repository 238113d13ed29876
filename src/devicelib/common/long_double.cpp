// Conversions between double and the bits of IEEE's 128-bit format, for compiler/link/long_double.h.
#include "devicelib/common/ocml.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

using Quad = unsigned __int128;

constexpr int kFractionBits = 112;
constexpr int kBias = 16383;
constexpr int kMaxExponent = 0x7fff;
constexpr int kExtraBits = kFractionBits - Format<double>::kFractionBits;
constexpr Quad kFractionMask = (Quad{1} << kFractionBits) - 1;

}  // namespace

extern "C" {

Quad __heddle_widen_double(double x) {
  const Quad sign = Quad{bits_of(x) >> 63} << 127;
  if (x == 0) return sign;
  int exponent = 0;
  const Quad fraction = Quad{bits_of(__ocml_frexp_f64(x, &exponent))} << kExtraBits & kFractionMask;
  return sign | static_cast<Quad>(is_finite(x) ? exponent - 1 + kBias : kMaxExponent) << kFractionBits | fraction;
}

double __heddle_narrow_long_double(Quad bits) {
  const int exponent = static_cast<int>(bits >> kFractionBits) & kMaxExponent;
  const Quad fraction = bits & kFractionMask;
  if (exponent == kMaxExponent && fraction != 0) return kNan;
  // The leading 64 bits, with a sticky bit for all that follow, round to the same double as the whole number would.
  constexpr int kDropped = kFractionBits - 63;
  const bool has_more = (fraction & ((Quad{1} << kDropped) - 1)) != 0;
  const uint64_t leading = uint64_t{1} << 63 | static_cast<uint64_t>(fraction >> kDropped) | (has_more ? 1 : 0);
  const double size = __ocml_ldexp_f64(static_cast<double>(leading), exponent - kBias - 63);
  return bits >> 127 != 0 ? -size : size;
}
}

}  // namespace heddle::devicelib
