// What the blocks of a cooperative launch share, in device memory. The back end makes one for each launch, and the
// device library uses it: keep this free of libstdc++.
#pragma once

#include <stdint.h>

namespace heddle {

struct GridState {
  uint32_t arrived = 0;  // Blocks that have reached the current barrier.
  uint32_t passed = 0;   // Barriers that the grid has passed.

  // A team is the set of grids that were launched together, one on each of several devices.
  uint32_t rank = 0;
  uint32_t team_grids = 1;
  uint64_t first_thread = 0;
  uint64_t team_threads = 0;
  /// In host memory: how many barriers each grid has reached. Null for a single grid.
  uint32_t* team_barriers = nullptr;
};

}  // namespace heddle
