// XORWOW (Marsaglia, "Xorshift RNGs", 2003) and LFSR113 (L'Ecuyer, "Tables of maximally equidistributed combined LFSR
// generators", 1999).
//
// Both are linear over bits, so they skip ahead by the method of Haramoto and others ("Efficient jump ahead for
// F2-linear random number generators", 2008). Let p be x^n modulo the step's characteristic polynomial. Then the state
// after n steps is the exclusive or of the states after i steps, for each term x^i of p.
#pragma once

#include <rocrand/detail/engine.h>
#include <rocrand/detail/xorwow_jumps.h>

namespace rocrand_device {
namespace detail {

// A subsequence has 2^67 words.
struct Xorwow : CoreTraits<Family::kPaired> {
  static constexpr unsigned kWeylStep = 362437;
  unsigned x[5], weyl;

  HEDDLE_HOST_DEVICE void start(Seed seed, unsigned long long subsequence, unsigned long long offset) {
    const unsigned low = (low_half(seed) ^ 0x2c7f967fU) * 1228688033U;
    const unsigned high = (high_half(seed) ^ 0xa03697cbU) * 2073658381U;
    x[0] = 123456789U + low;
    x[1] = 362436069U ^ low;
    x[2] = 521288629U + high;
    x[3] = 88675123U ^ high;
    x[4] = 5783321U + low;
    weyl = 6615241U + low + high;
    discard_subsequence(subsequence);
    discard(offset);
  }

  HEDDLE_HOST_DEVICE unsigned draw() {
    shift();
    weyl += kWeylStep;
    return weyl + x[4];
  }

  HEDDLE_HOST_DEVICE void discard(unsigned long long n) {
    weyl += low_half(n) * kWeylStep;
    // A jump takes 160 steps, so the lowest two digits are sooner done one step at a time.
    for (unsigned steps = n & 255; steps != 0; --steps) shift();
    jump(false, 2, n >> 8);
  }
  HEDDLE_HOST_DEVICE void discard_subsequence(unsigned long long n) { jump(true, 0, n); }

 private:
  HEDDLE_HOST_DEVICE void shift() {
    const unsigned t = x[0] ^ x[0] >> 2;
    x[0] = x[1], x[1] = x[2], x[2] = x[3], x[3] = x[4];
    x[4] ^= x[4] << 4 ^ t ^ t << 1;
  }

  // Applies a stored polynomial for each hexadecimal digit. The inner loop has no branch or load, so that threads with
  // different digits share a CPU's vector.
  HEDDLE_HOST_DEVICE void jump(bool subsequences, unsigned position, unsigned long long digits) {
    for (; digits != 0; digits >>= 4, ++position) {
      if (digits % 16 == 0) continue;
      const unsigned long long* polynomial = xorwow_jump(subsequences, position, digits % 16);
      unsigned sum[5] = {};
      for (unsigned word = 0; word < 5; ++word) {
        unsigned terms = low_half(polynomial[word / 2] >> word % 2 * 32);
        for (unsigned term = 0; term < 32; ++term, terms >>= 1) {
          const unsigned mask = 0 - (terms & 1);
          sum[0] ^= x[0] & mask, sum[1] ^= x[1] & mask, sum[2] ^= x[2] & mask, sum[3] ^= x[3] & mask,
              sum[4] ^= x[4] & mask;
          shift();
        }
      }
      x[0] = sum[0], x[1] = sum[1], x[2] = sum[2], x[3] = sum[3], x[4] = sum[4];
    }
  }
};

// A Tausworthe generator with the polynomial x^k + x^q + 1, which moves on by s bits for each word. Its state is the
// top k bits of z.
template <unsigned k, unsigned q, unsigned s>
struct Tausworthe {
  unsigned z;

  HEDDLE_HOST_DEVICE unsigned shift(unsigned bits = s) {
    return z = (z & ~0U << (32 - k)) << bits ^ (z << q ^ z) >> (k - bits);
  }

  // Skips n * 2^scale words.
  HEDDLE_HOST_DEVICE void jump(unsigned long long n, unsigned scale) {
    if (n == 0) return;
    constexpr unsigned kPeriod = (1U << k) - 1;
    const auto exponent = static_cast<unsigned>((n % kPeriod << scale % k) % kPeriod * s % kPeriod);
    unsigned polynomial = 1;
    for (unsigned bit = k; bit-- != 0;) polynomial = reduce(square(polynomial) << (exponent >> bit & 1));
    unsigned sum = 0;
    for (unsigned term = 0; term < k; ++term, polynomial >>= 1) {
      sum ^= z & (0 - (polynomial & 1));
      shift(1);
    }
    z = sum;
  }

 private:
  // Squaring a polynomial over bits puts a zero between its coefficients.
  static HEDDLE_HOST_DEVICE unsigned long long square(unsigned long long p) {
    p = (p | p << 16) & 0x0000ffff0000ffffULL;
    p = (p | p << 8) & 0x00ff00ff00ff00ffULL;
    p = (p | p << 4) & 0x0f0f0f0f0f0f0f0fULL;
    p = (p | p << 2) & 0x3333333333333333ULL;
    return (p | p << 1) & 0x5555555555555555ULL;
  }

  // Replaces x^k by x^q + 1. Twice is enough, because q is less than k / 2.
  static HEDDLE_HOST_DEVICE unsigned reduce(unsigned long long p) {
    for (int round = 0; round < 2; ++round) p = (p & ((1U << k) - 1)) ^ p >> k ^ p >> k << q;
    return low_half(p);
  }
};

// A subsequence has 2^55 words.
struct Lfsr113 : CoreTraits<Family::kInverted> {
  Tausworthe<31, 6, 18> a;
  Tausworthe<29, 2, 2> b;
  Tausworthe<28, 13, 7> c;
  Tausworthe<25, 3, 13> d;

  using Seed = uint4;
  static HEDDLE_HOST_DEVICE Seed default_seed() {
    return make_uint4(ROCRAND_LFSR113_DEFAULT_SEED_X, ROCRAND_LFSR113_DEFAULT_SEED_Y, ROCRAND_LFSR113_DEFAULT_SEED_Z,
                      ROCRAND_LFSR113_DEFAULT_SEED_W);
  }

  HEDDLE_HOST_DEVICE void start(Seed seed, unsigned long long subsequence, unsigned long long offset) {
    a.z = seed.x, b.z = seed.y, c.z = seed.z, d.z = seed.w;
    discard_subsequence(subsequence);
    discard(offset);
  }

  HEDDLE_HOST_DEVICE unsigned draw() { return a.shift() ^ b.shift() ^ c.shift() ^ d.shift(); }
  HEDDLE_HOST_DEVICE void discard(unsigned long long n = 1) { jump(n, 0); }
  HEDDLE_HOST_DEVICE void discard_subsequence(unsigned long long n) { jump(low_half(n), 55); }

 private:
  HEDDLE_HOST_DEVICE void jump(unsigned long long n, unsigned scale) {
    a.jump(n, scale), b.jump(n, scale), c.jump(n, scale), d.jump(n, scale);
  }
};

}  // namespace detail
}  // namespace rocrand_device
