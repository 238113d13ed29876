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

/// The group to give a node that must have a part to itself.
inline constexpr uint32_t kStandsAlone = UINT32_MAX;

/// Cuts a flattened graph into few parts, where only nodes of one group may share a part. `groups` gives each node's
/// group, such as its device's index. A graph with a single group stays whole.
///
/// A part starts only when all the parts that it depends on have ended. So that no branch waits for an unrelated one,
/// two nodes share a part only if the same other parts precede them and the same parts follow them. If W stands alone:
///
///    A ──► B ──► D ──► E      The parts are {A, B}, {W}, {C} and {D, E}. The last depends on
///          W ────┘            the first two, and C runs concurrently with them all.
///    C
std::vector<GraphPart> partition(std::span<const OrderedNode> order, std::span<const uint32_t> groups);

/// Returns the dependencies of the node at `position`, as indices into `positions`. Dependencies that are not in
/// `positions` are left out.
std::vector<uint32_t> dependencies_within(std::span<const OrderedNode> order, std::span<const uint32_t> positions,
                                          uint32_t position);

}  // namespace heddle
