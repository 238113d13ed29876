#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "core/graph/order.h"
#include "core/queue/command_stream.h"

namespace heddle {

/// Runs a flattened graph. The graph is cut into parts (partition.h), and each part becomes a segment: either a back
/// end's plan for one device's ordinary commands, or a single command that the core submits at each launch. The core
/// submits events, cooperative launches, work that crosses back ends, and whatever the back end cannot plan. Segments
/// are then assigned to chains (branches.h), and each chain gets a stream. With kernels K and an event's Signal S:
///
///    K1 ──► K2 ──► S ──► K3      The launching stream runs the plan {K1, K2}, then S, then the plan {K3}.
///    K4                          A side stream runs the plan {K4}.
///
/// Fences make the side stream wait for the launching stream's earlier work, and that stream's later work wait for K4.
class GraphSchedule {
 public:
  /// Makes the plans, or updates the earlier ones. `commands` gives each node's command, or null for a node with no
  /// work. The commands must stay valid until the next call.
  void plan(std::span<const OrderedNode> order, std::span<const Command* const> commands);

  /// Runs the graph after the stream's earlier work and before its later work.
  void launch(CommandStream& stream);

 private:
  struct Segment {
    Device* device = nullptr;  // Null if any device can run the segment.
    std::vector<std::shared_ptr<backend::Plan>> plans;
    const Command* command = nullptr;  // Set instead of `plans` for a command that the core submits.
    uint32_t branch = 0;
    std::vector<uint32_t> dependencies;  // Earlier segments.
  };

  CommandStream& stream_for(const Segment& segment, CommandStream& main);

  std::vector<Segment> segments_;
  std::map<std::tuple<uint32_t, Device*, int32_t>, std::shared_ptr<CommandStream>> side_streams_;
};

}  // namespace heddle
