// The driver runs all host nodes on one thread, and a graph that waits holds up other streams. So a graph is cut into
// parts: each step that needs the host is one, and the other steps are grouped into graphs for the driver.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/backend/queue.h"

namespace heddle::cuda {

struct GraphPart {
  bool needs_host = false;
  std::vector<backend::PlanStep> steps;  // With their dependencies within the part.
  uint32_t branch = 0;                   // The parts of a branch run in order, on one queue.
  std::vector<uint32_t> awaited;         // Earlier parts, of other branches.
};

/// Steps share a part if the same host steps come before them, and the same come after. So no step waits for a host
/// step that it does not depend on, nor does a host step for any other step. With H on the host, the graph
///
///     a → b → H → d → e        becomes      branch 0:  {a, b} → {H} → {d, e}
///         b → c ──────↗                     branch 1:  {c}, after {a, b} and before {d, e}
///
/// Parts are in an order in which they can run, and branches are numbered as they first appear.
std::vector<GraphPart> cut_into_parts(std::span<const backend::PlanStep> steps);

}  // namespace heddle::cuda
