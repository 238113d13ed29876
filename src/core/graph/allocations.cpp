#include "core/graph/allocations.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <unordered_set>

#include "core/device/device.h"
#include "core/graph/graph.h"
#include "core/memory/graph_memory.h"

namespace heddle {
namespace {

/// All graph allocations, by address. Several allocations of one graph may share a block, and so an address.
struct Ledger {
  std::recursive_mutex mutex;  // Recursive, since ~GraphAllocation locks it and may run while it is held.
  std::map<const void*, std::weak_ptr<GraphAllocation>> latest;
  std::map<const void*, std::shared_ptr<GraphAllocation>> live;
};

Ledger& ledger() {
  static Ledger& instance = *new Ledger;
  return instance;
}

/// Lets programs with no graph allocations free memory without taking the ledger's mutex.
std::atomic<bool> has_allocations = false;

}  // namespace

/// Searches the new node's ancestors, nearest first, for a Free whose block can be reused. The search is bounded in
/// proportion to the request's size, so that building a large graph does not take quadratic time.
std::shared_ptr<GraphAllocation> GraphAllocation::freed_before(const Request& request, const Graph& graph,
                                                               std::span<const Handle> after) {
  constexpr size_t kLeastVisits = 256;
  constexpr size_t kBytesPerVisit = 16 << 10;
  const size_t most_visits = std::max(kLeastVisits, request.size / kBytesPerVisit);
  std::vector<Handle> earlier(after.begin(), after.end());
  std::unordered_set<Handle> seen(after.begin(), after.end());
  for (size_t next = 0; next < std::min(earlier.size(), most_visits); ++next) {
    const Node& node = graph.node(earlier[next]);
    if (const auto* free = std::get_if<Free>(&node.command().work)) {
      const GraphAllocation& freed = *free->memory;
      if (freed.graph_ == graph.id() && !freed.has_successor_ && &freed.device() == &request.device &&
          freed.block_->suits(request.size, request.is_for_peers))
        return free->memory;
    }
    for (const Handle dependency : node.dependencies()) {
      if (seen.insert(dependency).second) earlier.push_back(dependency);
    }
  }
  return nullptr;
}

void GraphAllocation::create(const Request& request, const Graph& graph, std::span<const Handle> after,
                             const std::function<void(const Allocate&)>& add_node) {
  std::unique_lock lock(ledger().mutex);
  const std::shared_ptr<GraphAllocation> freed = freed_before(request, graph, after);
  if (freed) {
    freed->block_->grow_to(request.size);
    freed->has_successor_ = true;
  }
  lock.unlock();
  const auto allocation = std::make_shared<GraphAllocation>(
      freed ? freed->block_ : std::make_shared<GraphBlock>(request.device, request.size, request.is_for_peers),
      request.size, graph.id());
  add_node({allocation});
  lock.lock();
  ledger().latest[allocation->address()] = allocation;
  has_allocations = true;
}

std::shared_ptr<GraphAllocation> GraphAllocation::find(const void* address) {
  if (!has_allocations) return nullptr;
  const std::lock_guard lock(ledger().mutex);
  const auto found = ledger().latest.find(address);
  return found == ledger().latest.end() ? nullptr : found->second.lock();
}

void GraphAllocation::free_all(const Device& device) {
  const std::lock_guard lock(ledger().mutex);
  for (const auto& [address, allocation] : std::map(ledger().live)) {
    if (&allocation->device() == &device) end_life(address, nullptr);
  }
}

GraphAllocation::~GraphAllocation() {
  const std::lock_guard lock(ledger().mutex);
  const auto found = ledger().latest.find(address());
  if (found != ledger().latest.end() && found->second.expired()) ledger().latest.erase(found);
}

Device& GraphAllocation::device() const { return block_->device(); }

std::byte* GraphAllocation::address() const { return block_->address(); }

void GraphAllocation::free(const std::shared_ptr<Fence>& last_use) const {
  const std::lock_guard lock(ledger().mutex);
  require(end_life(address(), last_use), Status::invalid_value, "the graph's memory is not allocated");
}

void GraphAllocation::begin_life(const std::shared_ptr<GraphAllocation>& allocation) {
  ledger().live.emplace(allocation->address(), allocation);
  GraphMemory& memory = GraphMemory::of(allocation->device());
  memory.pin_again(*allocation->block_);
  memory.count_use(allocation->size_, 0);
}

bool GraphAllocation::end_life(const void* address, const std::shared_ptr<Fence>& last_use) {
  const auto entry = ledger().live.extract(address);
  if (!entry) return false;
  GraphMemory& memory = GraphMemory::of(entry.mapped()->device());
  memory.unpin(*entry.mapped()->block_, last_use);
  memory.count_use(0, entry.mapped()->size_);
  return true;
}

GraphAllocations::Pins::Pins(const std::vector<std::shared_ptr<GraphAllocation>>& allocations) {
  std::map<uint32_t, std::vector<std::shared_ptr<GraphBlock>>> by_device;
  std::unordered_set<const GraphBlock*> seen;
  for (const auto& allocation : allocations) {
    if (seen.insert(allocation->block_.get()).second)
      by_device[allocation->device().index()].push_back(allocation->block_);
  }
  try {
    for (const auto& [index, blocks] : by_device) {
      GraphMemory::of(blocks.front()->device()).pin(blocks);
      blocks_.insert(blocks_.end(), blocks.begin(), blocks.end());
    }
  } catch (...) {
    unpin();
    throw;
  }
}

void GraphAllocations::Pins::unpin() {
  for (const auto& block : blocks_) GraphMemory::of(block->device()).unpin(*block, last_use);
}

GraphAllocations::GraphAllocations(std::span<const OrderedNode> order) {
  for (const OrderedNode& entry : order) {
    if (entry.node == nullptr) continue;
    const auto* allocate = std::get_if<Allocate>(&entry.node->command().work);
    const auto* free = std::get_if<Free>(&entry.node->command().work);
    if (!allocate && !free) continue;
    changes_.push_back(free ? free->memory : allocate->memory);
    is_free_.push_back(free != nullptr);
  }
}

void GraphAllocations::claim(const std::shared_ptr<const void>& executable) const {
  const std::lock_guard lock(ledger().mutex);
  for (size_t index = 0; index < changes_.size(); ++index) {
    require(is_free_[index] || changes_[index]->executable_.expired(), Status::not_supported,
            "another executable graph has the graph's allocations");
  }
  for (size_t index = 0; index < changes_.size(); ++index) {
    if (!is_free_[index]) changes_[index]->executable_ = executable;
  }
}

std::unique_ptr<GraphAllocations::Pins> GraphAllocations::pin_for_planning(std::span<const OrderedNode> order) {
  if (!has_allocations) return nullptr;
  std::vector<std::shared_ptr<GraphAllocation>> named;
  const auto note = [&](const Place& place) {
    if (!place.allocation || place.kind != MemoryKind::device || place.allocation->device->info().memory_is_host)
      return;
    if (auto allocation = GraphAllocation::find(place.allocation->address)) named.push_back(std::move(allocation));
  };
  for (const OrderedNode& entry : order) {
    if (entry.node == nullptr) continue;
    const auto& work = entry.node->command().work;
    if (const auto* copy = std::get_if<Copy>(&work)) {
      note(copy->from);
      note(copy->to);
    } else if (const auto* fill = std::get_if<Fill>(&work)) {
      note(fill->to);
    } else if (const auto* allocate = std::get_if<Allocate>(&work)) {
      if (!allocate->memory->device().info().memory_is_host) named.push_back(allocate->memory);  // For libraries.
    }
  }
  return std::make_unique<Pins>(named);
}

std::unique_ptr<GraphAllocations::Pins> GraphAllocations::begin_launch(bool frees_first) const {
  auto pins = std::make_unique<Pins>(changes_);
  const std::lock_guard lock(ledger().mutex);
  std::map<const void*, bool> will_be_live;
  for (size_t index = 0; index < changes_.size(); ++index) {
    const void* address = changes_[index]->address();
    const bool is_free = is_free_[index];
    const bool is_live = ledger().live.contains(address) && (is_free || !frees_first);
    require(std::exchange(will_be_live.try_emplace(address, is_live).first->second, !is_free) == is_free,
            Status::invalid_value,
            "the graph allocates memory that is not freed, or frees memory that is not allocated");
  }
  for (size_t index = 0; index < changes_.size(); ++index) {
    GraphAllocation::end_life(changes_[index]->address(), nullptr);
    if (!is_free_[index]) GraphAllocation::begin_life(changes_[index]);
  }
  return pins;
}

}  // namespace heddle
