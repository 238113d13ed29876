// Textures on an NVIDIA GPU. PTX has an instruction for each shape and type, and the switches fold away after inlining.
#include <heddle/texture_primitives.h>

// Reads into `texel`, whose words take any type's bits. Operands from %4 on are the caller's.
#define READ(operation, type, rest, ...)                           \
  asm(operation ".v4." type rest ";"                               \
      : "=r"(texel.x), "=r"(texel.y), "=r"(texel.z), "=r"(texel.w) \
      : "l"(texture), __VA_ARGS__)

#define RETURN_READ(operation, coordinate_type, coordinates, ...)                  \
  {                                                                                \
    __heddle_texel texel;                                                          \
    if (type == __heddle_texel_float) {                                            \
      READ(operation, "f32.", coordinate_type OPERANDS(coordinates), __VA_ARGS__); \
    } else if (type == __heddle_texel_signed) {                                    \
      READ(operation, "s32.", coordinate_type OPERANDS(coordinates), __VA_ARGS__); \
    } else {                                                                       \
      READ(operation, "u32.", coordinate_type OPERANDS(coordinates), __VA_ARGS__); \
    }                                                                              \
    return texel;                                                                  \
  }

#define OPERANDS(coordinates) " {%0, %1, %2, %3}, [%4, {" coordinates "}]"

extern "C" {

// This is branch-free assembly that LLVM takes to read no memory, so it is hoisted out of loops. With a branch at each
// texture read, the driver can take a minute to compile a kernel.
unsigned long long __heddle_texture_first_level(unsigned long long handle) {
  asm("{ .reg .pred table; setp.lt.s64 table, %0, 0; @table ld.global.nc.b64 %0, [%1]; }"
      : "+l"(handle)
      : "l"(handle << 1 >> 1));
  return handle;
}

__heddle_texel __heddle_texture_fetch(int type, unsigned long long texture, int index) {
  RETURN_READ("tex.1d", "s32", "%5", "r"(index));
}

__heddle_texel __heddle_texture_sample(int shape, int type, unsigned long long texture, float x, float y, float z,
                                       int layer) {
  switch (shape) {
    case __heddle_image_1d:
      RETURN_READ("tex.1d", "f32", "%5", "f"(x));
    case __heddle_image_2d:
      RETURN_READ("tex.2d", "f32", "%5, %6", "f"(x), "f"(y));
    case __heddle_image_3d:
      RETURN_READ("tex.3d", "f32", "%5, %6, %7, %7", "f"(x), "f"(y), "f"(z));
    case __heddle_image_1d_layered:
      RETURN_READ("tex.a1d", "f32", "%5, %6", "r"(layer), "f"(x));
    default:
      RETURN_READ("tex.a2d", "f32", "%5, %6, %7, %7", "r"(layer), "f"(x), "f"(y));
  }
}

__heddle_texel __heddle_texture_gather(int type, unsigned long long texture, float x, float y, int channel) {
  switch (channel) {
    case 1:
      RETURN_READ("tld4.g.2d", "f32", "%5, %6", "f"(x), "f"(y));
    case 2:
      RETURN_READ("tld4.b.2d", "f32", "%5, %6", "f"(x), "f"(y));
    case 3:
      RETURN_READ("tld4.a.2d", "f32", "%5, %6", "f"(x), "f"(y));
    default:
      RETURN_READ("tld4.r.2d", "f32", "%5, %6", "f"(x), "f"(y));
  }
}
}
