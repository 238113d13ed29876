// On a CPU device, a texture or surface handle is the address of one of these. The back end fills it in, and the
// device library samples through it.
#pragma once

#include <heddle/sampling.h>
#include <stdint.h>

namespace heddle::cpu {

struct TextureDescriptor {
  unsigned char* data;
  uint64_t row_pitch;
  uint64_t slice_pitch;  // Between depth slices, or between layers (of a 1D layered image too).
  uint32_t size[3];      // In texels; 1 for a dimension that the image lacks.
  uint32_t layers;       // 1 unless the image is layered.
  uint32_t channels;     // 1, 2 or 4.
  __heddle::ChannelFormat channel;
  __heddle::Addressing addressing[3];  // Never wrap or mirror without normalized coordinates.
  uint32_t normalized_coordinates;
  uint32_t normalized_read;  // Integers are read as floats in [0, 1] or [-1, 1].
  uint32_t linear_filter;
  uint32_t srgb;
  float border[4];
};

}  // namespace heddle::cpu
