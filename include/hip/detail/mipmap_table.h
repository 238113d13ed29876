// A texture over a mipmapped array is one plain texture for each level, listed in this table in device memory. The
// texture's handle is the table's address with the top bit set. Compiled programs read the table, so its layout must
// never change.
#pragma once

namespace __heddle {

struct MipmapTable {
  static constexpr unsigned long long kTag = 1ULL << 63;

  unsigned long long levels[32];
  float lowest;  // The range that the level is clamped to. Both ends are levels that exist.
  float highest;
  float bias;
  unsigned blends_levels;
  float size[3];  // First-level texels per unit of each coordinate.
};

}  // namespace __heddle
