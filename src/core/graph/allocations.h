// What graphs allocate and free. A launch's Allocate and Free commands are checked and counted when the launch is
// submitted, which is also when their memory gets its backing. So no back end sees them.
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

/// The memory of one Allocate command. It has the same address at every launch. It is live from a launch until its
/// Free, in whichever graph or queue, and outlasts its graphs meanwhile.
class GraphAllocation {
 public:
  struct Request {
    Device& device;
    size_t size = 0;
    bool is_for_peers = false;  // Other devices' kernels will use it.
  };

  /// Calls `add_node`, which puts the command into `graph`, after the nodes `after`. The memory may be what one of
  /// those nodes or their ancestors frees. Throws out_of_memory, and whatever `add_node` does.
  static void create(const Request& request, const Graph& graph, std::span<const Handle> after,
                     const std::function<void(const Allocate&)>& add_node);

  /// The one that was made last of those that start at the address, or null.
  static std::shared_ptr<GraphAllocation> find(const void* address);

  /// For a reset: frees the device's live ones.
  static void free_all(const Device& device);

  GraphAllocation(std::shared_ptr<GraphBlock> block, size_t size, Handle graph)
      : block_(std::move(block)), size_(size), graph_(graph) {}
  GraphAllocation(const GraphAllocation&) = delete;
  ~GraphAllocation();

  Device& device() const;
  std::byte* address() const;

  /// Work may use the memory until the fence, if there is one. Throws invalid_value unless it is live.
  void free(const std::shared_ptr<Fence>& last_use) const;

 private:
  friend class GraphAllocations;

  static std::shared_ptr<GraphAllocation> freed_before(const Request& request, const Graph& graph,
                                                       std::span<const Handle> after);
  // These need the lock of the live ones.
  static void begin_life(const std::shared_ptr<GraphAllocation>& allocation);
  static bool end_life(const void* address, const std::shared_ptr<Fence>& last_use);

  const std::shared_ptr<GraphBlock> block_;
  const size_t size_;
  const Handle graph_;
  bool has_successor_ = false;  // A later node of that graph has taken the block over.
  std::weak_ptr<const void> executable_;
};

/// The Allocate and Free commands of an executable graph. Keep it until its launches are done.
class GraphAllocations {
 public:
  /// Keeps the memory's backing while it lasts, and after that until `last_use`.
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

  /// Gives the allocations to `executable` while that lasts. Throws not_supported if another has any of them.
  void claim(const std::shared_ptr<const void>& executable) const;

  /// A GPU's driver checks the addresses of copies and fills when they are planned, so they need backing then.
  static std::unique_ptr<Pins> pin_for_planning(std::span<const OrderedNode> order);

  /// Call it before submitting a launch, and give the result that launch's fence. Throws out_of_memory, and
  /// invalid_value for freeing what is not live, or for allocating what is unless `frees_first`.
  std::unique_ptr<Pins> begin_launch(bool frees_first) const;

 private:
  // In an order in which they may run.
  std::vector<std::shared_ptr<GraphAllocation>> changes_;
  std::vector<bool> is_free_;
};

}  // namespace heddle
