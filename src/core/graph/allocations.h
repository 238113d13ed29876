// The memory that graphs allocate and free. The Allocate and Free commands of a graph are checked and accounted for
// when a launch is submitted, which is also when their memory gets its physical backing. So no back end sees them.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/graph/order.h"
#include "core/handle_table.h"
#include "core/queue/command.h"

namespace heddle {

class Fence;
class GraphBlock;

/// The memory of one Allocate command, which has the same address at every launch. It is live from a launch until a
/// Free in any graph or queue, and while it is live it survives the destruction of its graphs.
class GraphAllocation {
 public:
  struct Request {
    Device& device;
    size_t size = 0;
    bool is_for_peers = false;  // Other devices' kernels will use it.
  };

  /// Creates an allocation and calls `add_node`, which adds the command to `graph` behind the nodes `after`. It may
  /// reuse memory that one of those nodes or their ancestors frees. Throws out_of_memory, and whatever `add_node`
  /// throws.
  static void create(const Request& request, const Graph& graph, std::span<const Handle> after,
                     const std::function<void(const Allocate&)>& add_node);

  /// The newest allocation that starts at the address, or null.
  static std::shared_ptr<GraphAllocation> find(const void* address);

  /// Frees the device's live allocations, for a device reset.
  static void free_all(const Device& device);

  GraphAllocation(std::shared_ptr<GraphBlock> block, size_t size, Handle graph)
      : block_(std::move(block)), size_(size), graph_(graph) {}
  GraphAllocation(const GraphAllocation&) = delete;
  ~GraphAllocation();

  Device& device() const;
  std::byte* address() const;

  /// Frees the memory, which work may still use until `last_use` (if not null) is done. Throws invalid_value unless the
  /// allocation is live.
  void free(const std::shared_ptr<Fence>& last_use) const;

 private:
  friend class GraphAllocations;

  static std::shared_ptr<GraphAllocation> freed_before(const Request& request, const Graph& graph,
                                                       std::span<const Handle> after);
  // The caller of these two holds the mutex of the Ledger (allocations.cpp).
  static void begin_life(const std::shared_ptr<GraphAllocation>& allocation);
  static bool end_life(const void* address, const std::shared_ptr<Fence>& last_use);

  const std::shared_ptr<GraphBlock> block_;
  const size_t size_;
  const Handle graph_;
  bool has_successor_ = false;  // A later allocation in the same graph reuses the block.
  std::weak_ptr<const void> executable_;
};

/// The Allocate and Free commands of an executable graph. Keep it until its launches are done.
class GraphAllocations {
 public:
  /// Keeps the allocations' backing in place while this object lives, and after that until `last_use` is done.
  class Pins {
   public:
    explicit Pins(const std::vector<std::shared_ptr<GraphAllocation>>& allocations);
    Pins(const Pins&) = delete;
    ~Pins() { unpin(); }

    std::shared_ptr<Fence> last_use;

   private:
    void unpin();

    std::vector<std::shared_ptr<GraphBlock>> blocks_;
  };

  explicit GraphAllocations(std::span<const OrderedNode> order);

  bool empty() const { return changes_.empty(); }

  /// Marks the allocations as owned by `executable` while it lives. Throws not_supported if another executable graph
  /// owns any of them.
  void claim(const std::shared_ptr<const void>& executable) const;

  /// A GPU's driver checks the addresses of copies and fills when they are planned, so they need backing then.
  static std::unique_ptr<Pins> pin_for_planning(std::span<const OrderedNode> order);

  /// Call this before submitting a launch, and store the launch's fence in the result's `last_use`. With `frees_first`,
  /// memory that an earlier launch left allocated is freed first. Throws out_of_memory, and invalid_value if the launch
  /// would free memory that is not live or allocate memory that is.
  std::unique_ptr<Pins> begin_launch(bool frees_first) const;

 private:
  // Parallel vectors with one entry for each Allocate or Free command, in topological order.
  std::vector<std::shared_ptr<GraphAllocation>> changes_;
  std::vector<bool> is_free_;
};

}  // namespace heddle
