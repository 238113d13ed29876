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

/// How a flattened graph runs. A back end runs one device's ordinary commands as a plan. The core runs the rest:
/// events, cooperative launches, what crosses back ends, and what the back end cannot plan. Where those lie on
/// different branches, so do their streams.
class GraphSchedule {
 public:
  /// Makes the plans, or updates the earlier ones. `commands` has one for each node, or null for a node with no work.
  /// They must stay until the next call.
  void plan(std::span<const OrderedNode> order, std::span<const Command* const> commands);

  /// The graph follows what is in the stream, and the stream's later work follows the graph.
  void launch(CommandStream& stream);

 private:
  struct Segment {
    Device* device = nullptr;  // Null if any will do.
    std::vector<std::shared_ptr<backend::Plan>> plans;
    const Command* command = nullptr;  // In place of plans.
    uint32_t branch = 0;
    std::vector<uint32_t> dependencies;  // Earlier segments.
  };

  CommandStream& stream_for(const Segment& segment, CommandStream& main);

  std::vector<Segment> segments_;
  std::map<std::tuple<uint32_t, Device*, int32_t>, std::shared_ptr<CommandStream>> side_streams_;
};

}  // namespace heddle
