// Access to textures and surfaces through their handles. Each target's part of the device library defines these, and
// like those of primitives.h they never change. `shape`, `type`, and `bytes` are constants after inlining.
#pragma once

#include <heddle/primitives.h>

enum __heddle_image_shape {
  __heddle_image_1d,
  __heddle_image_2d,
  __heddle_image_3d,
  __heddle_image_1d_layered,
  __heddle_image_2d_layered
};

// What the caller expects in each channel. Floats come from floating-point formats and from normalized reads.
enum __heddle_texel_type { __heddle_texel_signed, __heddle_texel_unsigned, __heddle_texel_float };

// From a texture: the bits of four 32-bit channels. For a surface: up to 16 bytes, in memory order.
struct __heddle_texel {
  unsigned x, y, z, w;
};

// Returns the handle of a mipmapped texture's first level, or any other texture's handle unchanged. A mipmapped
// texture's handle has its top bit set, and its other bits point to a constant table that starts with that handle.
HEDDLE_PRIMITIVE unsigned long long __heddle_texture_first_level(unsigned long long handle);

// Reads element `index` of a texture over linear memory, unfiltered. It gives 0 if `index` is out of range.
HEDDLE_PRIMITIVE __heddle_texel __heddle_texture_fetch(int type, unsigned long long texture, int index);

// Samples with the texture's own addressing and filter, and ignores coordinates that `shape` does not have. A layer
// that is out of range, even a negative one, selects the last layer.
HEDDLE_PRIMITIVE __heddle_texel __heddle_texture_sample(int shape, int type, unsigned long long texture, float x,
                                                        float y, float z, int layer);

// One `channel` (0 to 3, not always a constant) of the four texels that a linear filter would blend in a 2D texture,
// in the order (i, j + 1), (i + 1, j + 1), (i + 1, j), (i, j).
HEDDLE_PRIMITIVE __heddle_texel __heddle_texture_gather(int type, unsigned long long texture, float x, float y,
                                                        int channel);

// Move 1, 2, 4, 8 or 16 `bytes` unconverted. `x` counts bytes, and `z` is the layer of both layered shapes.
// Outside the image, a read gives 0 and a write does nothing.
HEDDLE_PRIMITIVE __heddle_texel __heddle_surface_read(int shape, int bytes, unsigned long long surface, int x, int y,
                                                      int z);
HEDDLE_PRIMITIVE void __heddle_surface_write(int shape, int bytes, unsigned long long surface, int x, int y, int z,
                                             unsigned word0, unsigned word1, unsigned word2, unsigned word3);
