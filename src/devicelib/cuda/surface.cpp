// Surfaces on an NVIDIA GPU. PTX has an instruction for each shape and size, and the switches fold away after inlining.
#include <heddle/texture_primitives.h>

#include "abi/cuda_kernel.h"

// Every instruction has the same operands: four words, the surface, and x, y and z.
#define PLACE "l"(surface & ~heddle::cuda::kSurfaceTag), "r"(x), "r"(y), "r"(z)

#define LOAD(shape, coordinates, size, words)                                         \
  asm volatile("suld.b." shape "." size ".zero {" words "}, [%4, {" coordinates "}];" \
               : "+r"(texel.x), "+r"(texel.y), "+r"(texel.z), "+r"(texel.w)           \
               : PLACE                                                                \
               : "memory")

#define STORE(shape, coordinates, size, words)                                        \
  asm volatile("sust.b." shape "." size ".zero [%4, {" coordinates "}], {" words "};" \
               :                                                                      \
               : "r"(word0), "r"(word1), "r"(word2), "r"(word3), PLACE                \
               : "memory")

#define BY_SIZE(ACCESS, ...)                                        \
  if (bytes == 1) ACCESS(__VA_ARGS__, "b8", "%0");                  \
  if (bytes == 2) ACCESS(__VA_ARGS__, "b16", "%0");                 \
  if (bytes == 4) ACCESS(__VA_ARGS__, "b32", "%0");                 \
  if (bytes == 8) ACCESS(__VA_ARGS__, "v2.b32", "%0, %1");          \
  if (bytes == 16) ACCESS(__VA_ARGS__, "v4.b32", "%0, %1, %2, %3"); \
  break

#define BY_SHAPE(ACCESS)                        \
  switch (shape) {                              \
    case __heddle_image_1d:                     \
      BY_SIZE(ACCESS, "1d", "%5");              \
    case __heddle_image_2d:                     \
      BY_SIZE(ACCESS, "2d", "%5, %6");          \
    case __heddle_image_3d:                     \
      BY_SIZE(ACCESS, "3d", "%5, %6, %7, %7");  \
    case __heddle_image_1d_layered:             \
      BY_SIZE(ACCESS, "a1d", "%7, %5");         \
    default:                                    \
      BY_SIZE(ACCESS, "a2d", "%7, %5, %6, %6"); \
  }

extern "C" {

__heddle_texel __heddle_surface_read(int shape, int bytes, unsigned long long surface, int x, int y, int z) {
  __heddle_texel texel = {};
  BY_SHAPE(LOAD)
  return texel;
}

void __heddle_surface_write(int shape, int bytes, unsigned long long surface, int x, int y, int z, unsigned word0,
                            unsigned word1, unsigned word2, unsigned word3) {
  BY_SHAPE(STORE)
}
}
