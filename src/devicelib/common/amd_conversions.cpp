// AMD's builtins that convert floats to and from small packed types.
#include "devicelib/common/amd.h"
#include "devicelib/common/amd_small_floats.h"
#include "devicelib/common/real.h"

namespace heddle::devicelib {
namespace {

using __heddle::Rounding;

template <class T>
T to_normalized(float x, float lowest) {
  const float scaled = clamp(x, lowest, 1.0F) * __heddle::IntegerRange<T>::largest;
  return __heddle::real_to_integer<T>(scaled, Rounding::nearest);
}

/// Replaces the `index`th field of `width` bits.
uint32_t with_field(uint32_t word, unsigned width, unsigned index, uint32_t field) {
  const unsigned shift = width * index % 32;
  return (word & ~(((1U << width) - 1) << shift)) | field << shift;
}

/// Rounds to a number with `fraction_bits` whose spacing is at least `unit`: away from zero if adding `random` to the
/// dropped bits carries, and toward zero otherwise.
float round_at_random(float x, unsigned fraction_bits, float unit, uint32_t random) {
  if (!is_finite(x)) return x;
  const double step = __builtin_fmax(scale_of(x) * power_of_two<double>(-static_cast<int>(fraction_bits)), unit);
  return with_sign_of(static_cast<float>(__builtin_floor(magnitude(x) / step + random * 0x1p-32) * step), x);
}

uint32_t next_random(uint32_t random) { return random << 1 ^ (random >> 31) * 197; }

// The scaled conversions have these in common. They are not inlined here, which keeps the library small.
[[gnu::noinline]] uint32_t encode(int format, float x, float scale = 1) {
  return Fp8Format(format).encode(x / scale_of(scale), false);
}

[[gnu::noinline]] uint32_t encode_at_random(int name, float x, uint32_t random, float scale = 1) {
  const Fp8Format format(name);
  return format.encode(round_at_random(x / scale_of(scale), format.fraction_bits, format.unit(), random), false);
}

[[gnu::noinline]] float decode(int format, uint32_t field, float scale = 1) {
  return Fp8Format(format).decode(field) * scale_of(scale);
}

uint32_t with_pair(int format, uint32_t word, unsigned index, float a, float b, float scale = 1) {
  const unsigned width = Fp8Format(format).width;
  return with_field(word, 2 * width, index, encode(format, a, scale) | encode(format, b, scale) << width);
}

template <class T>
Vector<T, 2> decode_pair(int format, uint32_t word, unsigned index, float scale = 1) {
  const unsigned width = Fp8Format(format).width;
  word >>= 2 * width * index % 32;
  return {narrow<T>(decode(format, word, scale)), narrow<T>(decode(format, word >> width, scale))};
}

using Sixes = Vector<uint32_t, 6>;

template <class Code>
Sixes pack_sixes(Code code_of) {
  uint32_t words[7] = {};
  for (unsigned index = 0; index < 32; ++index) {
    const uint64_t shifted = uint64_t{code_of(index)} << 6 * index % 32;
    words[6 * index / 32] |= shifted;
    words[6 * index / 32 + 1] |= shifted >> 32;
  }
  return {words[0], words[1], words[2], words[3], words[4], words[5]};
}

template <class T>
Vector<T, 32> unpack_sixes(int format, Sixes packed, float scale) {
  const uint32_t words[7] = {packed[0], packed[1], packed[2], packed[3], packed[4], packed[5]};
  T numbers[32];
  for (unsigned index = 0; index < 32; ++index)
    numbers[index] = narrow<T>(decode(format, field_of(words, 6, index), scale));
  return bit_cast<Vector<T, 32>>(numbers);
}

template <class T, unsigned kCount>
float element_of(const Vector<T, kCount>& numbers, unsigned index) {
  T element;
  __builtin_memcpy(&element, reinterpret_cast<const char*>(&numbers) + index * sizeof(T), sizeof(T));
  return widen(element);
}

}  // namespace

extern "C" {

Vector<half, 2> BUILTIN(cvt_pkrtz)(float a, float b) {
  return {__heddle::narrow<half>(a, Rounding::toward_zero), __heddle::narrow<half>(b, Rounding::toward_zero)};
}
Vector<short, 2> BUILTIN(cvt_pknorm_i16)(float a, float b) {
  return {to_normalized<short>(a, -1), to_normalized<short>(b, -1)};
}
Vector<uint16_t, 2> BUILTIN(cvt_pknorm_u16)(float a, float b) {
  return {to_normalized<uint16_t>(a, 0), to_normalized<uint16_t>(b, 0)};
}
unsigned BUILTIN(cvt_pk_u8_f32)(float x, unsigned byte, unsigned word) {
  return with_field(word, 8, byte, __heddle::real_to_integer<uint8_t>(x, Rounding::nearest));
}
float BUILTIN(cvt_off_f32_i4)(unsigned nibble) { return static_cast<float>(static_cast<int>(nibble << 28) >> 28) / 16; }
unsigned BUILTIN(prng_b32)(unsigned seed) { return next_random(seed); }

Vector<half, 2> BUILTIN(cvt_sr_f16_f32)(Vector<half, 2> pair, float x, unsigned random, bool is_high) {
  pair[is_high] = narrow<half>(round_at_random(x, 10, 0x1p-24F, random));
  return pair;
}
Vector<__bf16, 2> BUILTIN(cvt_sr_bf16_f32)(Vector<__bf16, 2> pair, float x, unsigned random, bool is_high) {
  pair[is_high] = narrow<__bf16>(round_at_random(x, 7, 0x1p-133F, random));
  return pair;
}

// The clang plug-in adds the suffix _fnuz for the chips that use those formats.
#define DEFINE_BYTES(type, suffix, format)                                                                         \
  float BUILTIN(cvt_f32_##type##suffix)(unsigned word, int byte) { return decode(format, word >> 8 * byte % 32); } \
  Vector<float, 2> BUILTIN(cvt_pk_f32_##type##suffix)(unsigned word, bool is_high) {                               \
    return decode_pair<float>(format, word, is_high);                                                              \
  }                                                                                                                \
  unsigned BUILTIN(cvt_pk_##type##_f32##suffix)(float a, float b, unsigned word, bool is_high) {                   \
    return with_pair(format, word, is_high, a, b);                                                                 \
  }                                                                                                                \
  unsigned BUILTIN(cvt_sr_##type##_f32##suffix)(float x, unsigned random, unsigned word, int byte) {               \
    return with_field(word, 8, byte, encode_at_random(format, x, random));                                         \
  }
DEFINE_BYTES(fp8, , Fp8Format::e4m3)
DEFINE_BYTES(bf8, , Fp8Format::e5m2)
DEFINE_BYTES(fp8, _fnuz, Fp8Format::e4m3_fnuz)
DEFINE_BYTES(bf8, _fnuz, Fp8Format::e5m2_fnuz)

// The rest are gfx950's. A small number stands for itself times the scale.
#define SCALED(name) BUILTIN(cvt_scalef32_##name)
#define FOR_EACH_REAL(DEFINE, ...) \
  DEFINE(float, f32, __VA_ARGS__) DEFINE(half, f16, __VA_ARGS__) DEFINE(__bf16, bf16, __VA_ARGS__)

#define DEFINE_SCALED_BYTES_FOR(T, real, type, format)                                              \
  Vector<T, 2> SCALED(pk_##real##_##type)(unsigned word, float scale, bool is_high) {               \
    return decode_pair<T>(format, word, is_high, scale);                                            \
  }                                                                                                 \
  unsigned SCALED(sr_##type##_##real)(unsigned word, T x, unsigned random, float scale, int byte) { \
    return with_field(word, 8, byte, encode_at_random(format, widen(x), random, scale));            \
  }
#define DEFINE_FROM_PAIR(Word, Index, T, real, type, format)                                                          \
  Word SCALED(pk_##type##_##real)(Word word, Vector<T, 2> pair, float scale, Index index) {                           \
    return bit_cast<Word>(with_pair(format, bit_cast<uint32_t>(word), index, widen(pair[0]), widen(pair[1]), scale)); \
  }
#define DEFINE_FROM_PAIRS(Word, Index, type, format)                                        \
  DEFINE_FROM_PAIR(Word, Index, half, f16, type, format)                                    \
  DEFINE_FROM_PAIR(Word, Index, __bf16, bf16, type, format)                                 \
  Word SCALED(pk_##type##_f32)(Word word, float a, float b, float scale, Index index) {     \
    return bit_cast<Word>(with_pair(format, bit_cast<uint32_t>(word), index, a, b, scale)); \
  }
#define DEFINE_SCALED_BYTES(type, format)                                                                        \
  FOR_EACH_REAL(DEFINE_SCALED_BYTES_FOR, type, format)                                                           \
  DEFINE_FROM_PAIRS(Shorts, bool, type, format)                                                                  \
  float SCALED(f32_##type)(unsigned word, float scale, int byte) {                                               \
    return decode(format, word >> 8 * byte % 32, scale);                                                         \
  }                                                                                                              \
  Vector<half, 2> SCALED(f16_##type)(Vector<half, 2> pair, unsigned word, float scale, int byte, bool is_high) { \
    pair[is_high] = narrow<half>(SCALED(f32_##type)(word, scale, byte));                                         \
    return pair;                                                                                                 \
  }
using Shorts = Vector<short, 2>;
DEFINE_SCALED_BYTES(fp8, Fp8Format::e4m3)
DEFINE_SCALED_BYTES(bf8, Fp8Format::e5m2)

#define DEFINE_NIBBLES_FOR(T, real, format)                                                                     \
  Vector<T, 2> SCALED(pk_##real##_fp4)(unsigned word, float scale, int byte) {                                  \
    return decode_pair<T>(format, word, byte, scale);                                                           \
  }                                                                                                             \
  unsigned SCALED(sr_pk_fp4_##real)(unsigned word, Vector<T, 2> pair, unsigned random, float scale, int byte) { \
    return with_field(word, 8, byte,                                                                            \
                      encode_at_random(format, widen(pair[0]), random, scale) |                                 \
                          encode_at_random(format, widen(pair[1]), next_random(random), scale) << 4);           \
  }
FOR_EACH_REAL(DEFINE_NIBBLES_FOR, Fp8Format::e2m1)
DEFINE_FROM_PAIRS(unsigned, int, fp4, Fp8Format::e2m1)

#define DEFINE_SIXES_FOR(T, real, type, format)                                                           \
  Vector<T, 32> SCALED(pk32_##real##_##type)(Sixes packed, float scale) {                                 \
    return unpack_sixes<T>(format, packed, scale);                                                        \
  }                                                                                                       \
  Sixes SCALED(pk32_##type##_##real)(Vector<T, 32> numbers, float scale) {                                \
    return pack_sixes([&](unsigned index) { return encode(format, element_of(numbers, index), scale); }); \
  }                                                                                                       \
  Sixes SCALED(sr_pk32_##type##_##real)(Vector<T, 32> numbers, unsigned random, float scale) {            \
    return pack_sixes([&](unsigned index) {                                                               \
      const uint32_t code = encode_at_random(format, element_of(numbers, index), random, scale);          \
      random = next_random(random);                                                                       \
      return code;                                                                                        \
    });                                                                                                   \
  }
#define DEFINE_SIXES(type, format)                                                                             \
  FOR_EACH_REAL(DEFINE_SIXES_FOR, type, format)                                                                \
  Sixes SCALED(2xpk16_##type##_f32)(Vector<float, 16> even, Vector<float, 16> odd, float scale) {              \
    return pack_sixes(                                                                                         \
        [&](unsigned index) { return encode(format, element_of(index % 2 ? odd : even, index / 2), scale); }); \
  }
DEFINE_SIXES(fp6, Fp8Format::e2m3)
DEFINE_SIXES(bf6, Fp8Format::e3m2)
}

}  // namespace heddle::devicelib
