// A texture over a mipmapped array is one plain texture for each level. Its handle is the address of this table, in
// device memory, with the top bit set. Users' binaries read the table, so its layout never changes.
#pragma once

namespace __heddle {

struct MipmapTable {
  static constexpr unsigned long long kTag = 1ULL << 63;

  unsigned long long levels[32];
  float lowest;  // Both are levels that exist.
  float highest;
  float bias;
  unsigned blends_levels;
  float size[3];  // Texels of the first level to each unit of a coordinate.
};

}  // namespace __heddle
