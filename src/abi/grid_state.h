// What the blocks of a cooperative launch share, in device memory. The back end makes one for each launch, and the
// device library uses it: keep this free of libstdc++.
#pragma once

#include <stdint.h>

namespace heddle {

struct GridState {
  uint32_t arrived = 0;  // Blocks at the barrier.
  uint32_t passed = 0;   // Barriers so far.

  // A team is the grids that were launched together, one on each of several devices.
  uint32_t rank = 0;
  uint32_t team_grids = 1;
  uint64_t first_thread = 0;
  uint64_t team_threads = 0;
  uint32_t* team_barriers = nullptr;  // How many each grid has reached, in host memory. Null for a grid alone.
};

}  // namespace heddle
