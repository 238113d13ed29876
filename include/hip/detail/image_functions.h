// Converts texels to C++ types, and defines the functions that read and write surfaces.
#pragma once

#include <heddle/qualifiers.h>
#include <heddle/texture_primitives.h>
#include <hip/hip_vector_types.h>
#include <hip/surface_types.h>
#include <hip/texture_types.h>

namespace __heddle {

template <class T>
struct TexelAs {
  static_assert(__hip_internal::is_arithmetic<T>::value && sizeof(T) <= 4,
                "a channel is a float or an integer of up to 32 bits");
  static constexpr int type = __hip_internal::is_floating_point<T>::value ? __heddle_texel_float
                              : __hip_internal::is_signed<T>::value       ? __heddle_texel_signed
                                                                          : __heddle_texel_unsigned;
  static HEDDLE_DEVICE T channel(unsigned bits) {
    return type == __heddle_texel_float ? static_cast<T>(__builtin_bit_cast(float, bits)) : static_cast<T>(bits);
  }
  static HEDDLE_DEVICE T from(__heddle_texel texel) { return channel(texel.x); }
};

#define HEDDLE_TEXEL_AS_VECTOR(rank, ...)                                      \
  template <class T>                                                           \
  struct TexelAs<HIP_vector_type<T, rank>> : TexelAs<T> {                      \
    using TexelAs<T>::channel;                                                 \
    static HEDDLE_DEVICE HIP_vector_type<T, rank> from(__heddle_texel texel) { \
      return HIP_vector_type<T, rank>(__VA_ARGS__);                            \
    }                                                                          \
  };
HEDDLE_TEXEL_AS_VECTOR(1, channel(texel.x))
HEDDLE_TEXEL_AS_VECTOR(2, channel(texel.x), channel(texel.y))
HEDDLE_TEXEL_AS_VECTOR(4, channel(texel.x), channel(texel.y), channel(texel.z), channel(texel.w))
#undef HEDDLE_TEXEL_AS_VECTOR

HEDDLE_DEVICE unsigned long long handle_of(const void* object) { return reinterpret_cast<unsigned long long>(object); }

template <class T>
struct SurfaceElement {
  static constexpr int bytes = sizeof(T);
  static_assert(bytes <= 16 && (bytes & (bytes - 1)) == 0, "a surface element has 1, 2, 4, 8 or 16 bytes");
};

template <class T>
HEDDLE_DEVICE void read_surface(int shape, T* data, hipSurfaceObject_t surface, int x, int y, int z) {
  const __heddle_texel texel = __heddle_surface_read(shape, SurfaceElement<T>::bytes, handle_of(surface), x, y, z);
  __builtin_memcpy(static_cast<void*>(data), &texel, sizeof(T));
}

template <class T>
HEDDLE_DEVICE void write_surface(int shape, const T& data, hipSurfaceObject_t surface, int x, int y, int z) {
  __heddle_texel texel = {};
  __builtin_memcpy(&texel, &data, sizeof(T));
  __heddle_surface_write(shape, SurfaceElement<T>::bytes, handle_of(surface), x, y, z, texel.x, texel.y, texel.z,
                         texel.w);
}

}  // namespace __heddle

// `x` counts bytes. Outside the surface, a read gives 0 and a write does nothing.
#define HEDDLE_SURFACE_ACCESS(name, shape, y, z, ...)                               \
  template <class T>                                                                \
  HEDDLE_DEVICE void name##read(T* data, hipSurfaceObject_t surface, __VA_ARGS__) { \
    __heddle::read_surface(shape, data, surface, x, y, z);                          \
  }                                                                                 \
  template <class T>                                                                \
  HEDDLE_DEVICE void name##write(T data, hipSurfaceObject_t surface, __VA_ARGS__) { \
    __heddle::write_surface(shape, data, surface, x, y, z);                         \
  }
HEDDLE_SURFACE_ACCESS(surf1D, __heddle_image_1d, 0, 0, int x)
HEDDLE_SURFACE_ACCESS(surf2D, __heddle_image_2d, y, 0, int x, int y)
HEDDLE_SURFACE_ACCESS(surf3D, __heddle_image_3d, y, z, int x, int y, int z)
HEDDLE_SURFACE_ACCESS(surf1DLayered, __heddle_image_1d_layered, 0, layer, int x, int layer)
HEDDLE_SURFACE_ACCESS(surf2DLayered, __heddle_image_2d_layered, y, layer, int x, int y, int layer)
HEDDLE_SURFACE_ACCESS(surfCubemap, __heddle_image_2d_layered, y, face, int x, int y, int face)
HEDDLE_SURFACE_ACCESS(surfCubemapLayered, __heddle_image_2d_layered, y, 6 * layer + face, int x, int y, int face,
                      int layer = 0)
#undef HEDDLE_SURFACE_ACCESS

// In ROCm, only this function takes a boundary mode, and ignores it.
template <class T>
HEDDLE_DEVICE void surf1Dread(T* data, hipSurfaceObject_t surface, int x, int /*boundary_mode*/) {
  ::surf1Dread(data, surface, x);
}
