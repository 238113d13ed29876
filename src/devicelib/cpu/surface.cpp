// Surface reads and writes on a CPU.
#include "devicelib/cpu/texel.h"

namespace heddle::cpu {
namespace {

// Texels may be read as any type.
using HalfWord [[gnu::may_alias]] = uint16_t;
using Word [[gnu::may_alias]] = uint32_t;

struct Place {
  bool inside;
  unsigned char* address;
};

Place locate(int shape, int bytes, const TextureDescriptor& image, uint32_t x, uint32_t y, uint32_t z) {
  if (dimensions_of(shape) < 2) y = 0;
  if (dimensions_of(shape) < 3 && !is_layered(shape)) z = 0;
  const uint32_t row_bytes = image.size[0] * texel_bytes(image);
  const uint32_t slices = is_layered(shape) ? image.layers : image.size[2];
  return {x < row_bytes && x + bytes <= row_bytes && y < image.size[1] && z < slices, row_of(image, y, z) + x};
}

}  // namespace
}  // namespace heddle::cpu

using namespace heddle::cpu;

__heddle_texel __heddle_surface_read(int shape, int bytes, unsigned long long surface, int x, int y, int z) {
  const Place place = locate(shape, bytes, descriptor_of(surface), x, y, z);
  return place.inside ? to_primitive(__heddle::load_texel(place.address, bytes)) : __heddle_texel{};
}

void __heddle_surface_write(int shape, int bytes, unsigned long long surface, int x, int y, int z, unsigned word0,
                            unsigned word1, unsigned word2, unsigned word3) {
  const Place place = locate(shape, bytes, descriptor_of(surface), x, y, z);
  if (!place.inside) return;
  auto* words = reinterpret_cast<Word*>(place.address);
  if (bytes == 1) *place.address = word0;
  if (bytes == 2) *reinterpret_cast<HalfWord*>(place.address) = word0;
  if (bytes >= 4) words[0] = word0;
  if (bytes >= 8) words[1] = word1;
  if (bytes == 16) {
    words[2] = word2;
    words[3] = word3;
  }
}
