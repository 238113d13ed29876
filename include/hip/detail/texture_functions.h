// Reading textures, through their objects and references. Mipmaps and cubemaps are built from plain textures.
#pragma once

#include <hip/detail/image_functions.h>
#include <hip/detail/mipmap_table.h>
#include <hip/detail/prelude.h>

namespace __heddle {

struct TexturePlace {
  int shape;
  float x, y, z;
  int layer;
  float scale;  // Converts a gradient in the caller's coordinates to one in these.
};

HEDDLE_DEVICE TexturePlace place_in(int shape, float x, float y = 0, float z = 0, int layer = 0) {
  return {shape, x, y, z, layer, 1};
}

/// The face and 2D coordinates at which a direction from the centre meets the cube.
HEDDLE_DEVICE TexturePlace place_on_cube(float x, float y, float z, int layer = 0) {
  const int axis = __builtin_fabsf(x) > __builtin_fmaxf(__builtin_fabsf(y), __builtin_fabsf(z)) ? 0
                   : __builtin_fabsf(y) > __builtin_fabsf(z)                                    ? 1
                                                                                                : 2;
  const float major = axis == 0 ? x : axis == 1 ? y : z;
  const float sign = major < 0 ? -1.0F : 1.0F;
  const float across = axis == 0 ? -sign * z : axis == 1 ? x : sign * x;
  const float down = axis == 1 ? sign * z : -y;
  const float scale = 0.5F / (sign * major);
  return {__heddle_image_2d_layered,
          across * scale + 0.5F,
          down * scale + 0.5F,
          0,
          6 * layer + 2 * axis + (major < 0),
          scale};
}

HEDDLE_DEVICE bool has_levels(hipTextureObject_t object) { return (handle_of(object) & MipmapTable::kTag) != 0; }

HEDDLE_DEVICE const MipmapTable& levels_of(hipTextureObject_t object) {
  return *reinterpret_cast<const MipmapTable*>(handle_of(object) & ~MipmapTable::kTag);
}

HEDDLE_DEVICE unsigned long long first_level(hipTextureObject_t object) {
  return __heddle_texture_first_level(handle_of(object));
}

HEDDLE_DEVICE __heddle_texel sample(int type, unsigned long long handle, const TexturePlace& at) {
  return __heddle_texture_sample(at.shape, type, handle, at.x, at.y, at.z, at.layer);
}

HEDDLE_DEVICE __heddle_texel sample_level(int type, hipTextureObject_t object, const TexturePlace& at, float level) {
  unsigned long long handle = handle_of(object);
  int lower = 0;
  float weight = 0;
  if (has_levels(object)) {
    const MipmapTable& table = levels_of(object);
    const bool blends = type == __heddle_texel_float && table.blends_levels != 0;
    level = __builtin_fminf(__builtin_fmaxf(level + table.bias, table.lowest), table.highest);
    lower = static_cast<int>(blends ? level : level + 0.5F);
    weight = blends ? level - static_cast<float>(lower) : 0;
    handle = table.levels[lower];
  }
  const __heddle_texel fine = sample(type, handle, at);
  if (weight <= 0) return fine;
  const __heddle_texel coarse = sample(type, levels_of(object).levels[lower + 1], at);
  const auto blend = [=](unsigned a, unsigned b) {
    return __builtin_bit_cast(unsigned,
                              (1 - weight) * __builtin_bit_cast(float, a) + weight * __builtin_bit_cast(float, b));
  };
  return {blend(fine.x, coarse.x), blend(fine.y, coarse.y), blend(fine.z, coarse.z), blend(fine.w, coarse.w)};
}

HEDDLE_DEVICE float4 as_step(float step) { return float4(step, 0, 0, 0); }
HEDDLE_DEVICE float4 as_step(float2 step) { return float4(step.x, step.y, 0, 0); }
HEDDLE_DEVICE float4 as_step(float4 step) { return step; }

/// The mipmap level at which the longer of the two gradients is one texel long.
HEDDLE_DEVICE float level_for(hipTextureObject_t object, const TexturePlace& at, float4 one, float4 other) {
  if (!has_levels(object)) return 0;
  const float* size = levels_of(object).size;
  const auto squared = [&](float4 step) {
    const float x = step.x * size[0];
    const float y = step.y * size[1];
    const float z = step.z * size[at.shape == __heddle_image_3d ? 2 : 0];
    return x * x + y * y + z * z;
  };
  return 0.5F * __ocml_log2_f32(__builtin_fmaxf(squared(one), squared(other)) * at.scale * at.scale);
}

/// The type that a read through a texture reference returns.
template <class T, hipTextureReadMode mode>
struct ReadAs {
  using Channel = typename __hip_internal::conditional<mode == hipReadModeNormalizedFloat, float, T>::type;
  using Texel = Channel;
};

template <class T, unsigned rank, hipTextureReadMode mode>
struct ReadAs<HIP_vector_type<T, rank>, mode> : ReadAs<T, mode> {
  using Texel = HIP_vector_type<typename ReadAs<T, mode>::Channel, rank>;
};

template <class Reference>
HEDDLE_DEVICE hipTextureObject_t object_in(const Reference& reference) {
  return *reinterpret_cast<const hipTextureObject_t*>(&reference);
}

}  // namespace __heddle

// Defines a read function in three forms: from a texture object, the same with the result stored through a pointer, and
// from a texture reference. `texel` is the expression that reads, in terms of `type` and `object`.
#define HEDDLE_TEXTURE_READ(name, texel, Result, ...)                                \
  template <class T>                                                                 \
  HEDDLE_DEVICE T name(hipTextureObject_t object, __VA_ARGS__) {                     \
    constexpr int type = __heddle::TexelAs<T>::type;                                 \
    return __heddle::TexelAs<T>::from(texel);                                        \
  }                                                                                  \
  template <class T>                                                                 \
  HEDDLE_DEVICE void name(T* into, hipTextureObject_t object, __VA_ARGS__) {         \
    constexpr int type = __heddle::TexelAs<T>::type;                                 \
    *into = __heddle::TexelAs<T>::from(texel);                                       \
  }                                                                                  \
  template <class Stored, int shape, hipTextureReadMode mode, class T = Result()>    \
  HEDDLE_DEVICE T name(const texture<Stored, shape, mode>& reference, __VA_ARGS__) { \
    constexpr int type = __heddle::TexelAs<T>::type;                                 \
    const hipTextureObject_t object = __heddle::object_in(reference);                \
    return __heddle::TexelAs<T>::from(texel);                                        \
  }
#define HEDDLE_ONE_TEXEL() typename __heddle::ReadAs<Stored, mode>::Texel
#define HEDDLE_FOUR_CHANNELS() HIP_vector_type<typename __heddle::ReadAs<Stored, mode>::Channel, 4>

#define HEDDLE_TEXTURE_SHAPE(name, at, Step, ...)                                                                      \
  HEDDLE_TEXTURE_READ(name, __heddle::sample(type, __heddle::first_level(object), __heddle::at), HEDDLE_ONE_TEXEL,     \
                      __VA_ARGS__)                                                                                     \
  HEDDLE_TEXTURE_READ(name##Lod, __heddle::sample_level(type, object, __heddle::at, level), HEDDLE_ONE_TEXEL,          \
                      __VA_ARGS__, float level)                                                                        \
  HEDDLE_TEXTURE_READ(                                                                                                 \
      name##Grad,                                                                                                      \
      __heddle::sample_level(type, object, __heddle::at,                                                               \
                             __heddle::level_for(object, __heddle::at, __heddle::as_step(dx), __heddle::as_step(dy))), \
      HEDDLE_ONE_TEXEL, __VA_ARGS__, Step dx, Step dy)

HEDDLE_TEXTURE_READ(tex1Dfetch, __heddle_texture_fetch(type, __heddle::handle_of(object), x), HEDDLE_ONE_TEXEL, int x)
HEDDLE_TEXTURE_READ(tex2Dgather, __heddle_texture_gather(type, __heddle::first_level(object), x, y, channel),
                    HEDDLE_FOUR_CHANNELS, float x, float y, int channel = 0)
HEDDLE_TEXTURE_SHAPE(tex1D, place_in(__heddle_image_1d, x), float, float x)
HEDDLE_TEXTURE_SHAPE(tex2D, place_in(__heddle_image_2d, x, y), float2, float x, float y)
HEDDLE_TEXTURE_SHAPE(tex3D, place_in(__heddle_image_3d, x, y, z), float4, float x, float y, float z)
HEDDLE_TEXTURE_SHAPE(tex1DLayered, place_in(__heddle_image_1d_layered, x, 0, 0, layer), float, float x, int layer)
HEDDLE_TEXTURE_SHAPE(tex2DLayered, place_in(__heddle_image_2d_layered, x, y, 0, layer), float2, float x, float y,
                     int layer)
HEDDLE_TEXTURE_SHAPE(texCubemap, place_on_cube(x, y, z), float4, float x, float y, float z)
HEDDLE_TEXTURE_SHAPE(texCubemapLayered, place_on_cube(x, y, z, layer), float4, float x, float y, float z, int layer)
#undef HEDDLE_TEXTURE_SHAPE
#undef HEDDLE_FOUR_CHANNELS
#undef HEDDLE_ONE_TEXEL
#undef HEDDLE_TEXTURE_READ
