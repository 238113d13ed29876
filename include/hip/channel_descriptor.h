// hipCreateChannelDesc, which gives the texel format of a C++ type.
#pragma once
#define HIP_INCLUDE_HIP_CHANNEL_DESCRIPTOR_H

#include <hip/detail/api_macros.h>
#include <hip/driver_types.h>
#include <hip/hip_vector_types.h>

__HEDDLE_API hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind);

#ifdef __cplusplus
extern "C++" {

namespace __heddle {

inline hipChannelFormatDesc channel_format(int channels, int bits, hipChannelFormatKind kind) {
  return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
}

}  // namespace __heddle

/// For a type that cannot be a texel, the result has no channels.
template <typename T>
inline hipChannelFormatDesc hipCreateChannelDesc() {
  return __heddle::channel_format(0, 0, hipChannelFormatKindNone);
}

#define __HEDDLE_TEXEL(Type, channels, Scalar, Kind)                                           \
  template <>                                                                                  \
  inline hipChannelFormatDesc hipCreateChannelDesc<Type>() {                                   \
    return __heddle::channel_format(channels, 8 * sizeof(Scalar), hipChannelFormatKind##Kind); \
  }
#define __HEDDLE_TEXELS(Scalar, vector, Kind) \
  __HEDDLE_TEXEL(Scalar, 1, Scalar, Kind)     \
  __HEDDLE_TEXEL(vector##1, 1, Scalar, Kind)  \
  __HEDDLE_TEXEL(vector##2, 2, Scalar, Kind)  \
  __HEDDLE_TEXEL(vector##3, 3, Scalar, Kind)  \
  __HEDDLE_TEXEL(vector##4, 4, Scalar, Kind)

__HEDDLE_TEXEL(char, 1, char, Signed)
__HEDDLE_TEXELS(signed char, char, Signed)
__HEDDLE_TEXELS(unsigned char, uchar, Unsigned)
__HEDDLE_TEXELS(short, short, Signed)
__HEDDLE_TEXELS(unsigned short, ushort, Unsigned)
__HEDDLE_TEXELS(int, int, Signed)
__HEDDLE_TEXELS(unsigned int, uint, Unsigned)
__HEDDLE_TEXELS(float, float, Float)

#undef __HEDDLE_TEXELS
#undef __HEDDLE_TEXEL

inline hipChannelFormatDesc hipCreateChannelDescHalf() {
  return __heddle::channel_format(1, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf1() { return hipCreateChannelDescHalf(); }
inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
  return __heddle::channel_format(2, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
  return __heddle::channel_format(4, 16, hipChannelFormatKindFloat);
}
}
#endif
