#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/graph/order.h"

namespace heddle {

/// Nodes that run as one piece of work.
struct GraphPart {
  std::vector<uint32_t> positions;     // In the flattened graph, ascending.
  std::vector<uint32_t> dependencies;  // Earlier parts, with no repeats.
};

/// The group of a node that needs a part to itself.
inline constexpr uint32_t kStandsAlone = UINT32_MAX;

/// Cuts a flattened graph into few parts, where only nodes of one group may share a part. `groups` has one for each
/// node, such as its device's index. A graph of one group stays whole.
///
/// A part starts when all that it depends on has ended. So nodes share one only if the same other parts lie before
/// them, and the same after them, and no branch is made to wait for an unrelated one. With W standing alone:
///
///     A ──► B ──► D          gives the parts {A, B}, {W}, {C} and {D, E}. The last depends on
///           W ──► D ──► E    the first two, and C runs beside them all.
///     C
std::vector<GraphPart> partition(std::span<const OrderedNode> order, std::span<const uint32_t> groups);

/// The indices within `positions` of the nodes that the one at `position` depends on. Others are left out.
std::vector<uint32_t> dependencies_within(std::span<const OrderedNode> order, std::span<const uint32_t> positions,
                                          uint32_t position);

}  // namespace heddle
