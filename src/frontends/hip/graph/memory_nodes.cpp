#include "frontends/hip/graph/memory_nodes.h"

#include <algorithm>
#include <unordered_set>

#include "core/graph/order.h"
#include "frontends/hip/address/access.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/device/device.h"

namespace heddle::hip {
namespace {

struct Figure {
  void add(size_t bytes) { peak = std::max(peak, current += bytes); }

  size_t current = 0;
  size_t peak = 0;
};

struct Usage {
  Figure used;
  Figure reserved;
};

struct Ledger {
  std::recursive_mutex mutex;  // A block takes it as it goes, which may be while it is held.
  std::map<const void*, std::weak_ptr<GraphMemory>> latest;  // By address, of the nodes that share a block.
  std::map<const void*, std::shared_ptr<GraphMemory>> in_use;
};

std::atomic<bool> has_graph_memory = false;

Ledger& ledger() { return immortal<Ledger>(); }

struct Block {
  Block(Device& device, size_t bytes) : memory(allocate(device, MemoryKind::device, bytes)) {
    has_graph_memory = true;
    per_device<Usage>(device).reserved.add(bytes);
  }
  Block(const Block&) = delete;
  ~Block() {
    const std::lock_guard lock(ledger().mutex);
    per_device<Usage>(*memory->device).reserved.current -= memory->size;
    ledger().latest.erase(memory->address);
    forget_notes(*memory);
    if (find_allocation(memory->address) == memory) release(*memory);  // A reset may have done so.
  }

  const std::shared_ptr<const Allocation> memory;
};

}  // namespace

struct GraphMemory {
  Device& device() const { return *block->memory->device; }

  std::shared_ptr<Block> block;
  hipMemAllocNodeParams parameters;
  std::vector<hipMemAccessDesc> accesses;
  std::weak_ptr<const void> executable;
  Handle graph = 0;            // Where its node was made.
  bool has_successor = false;  // A later node has taken the block over.
};

namespace {

/// Memory that is freed before a node with these dependencies. It looks only so far back, to take constant time.
std::shared_ptr<GraphMemory> freed_before(const Graph& graph, std::vector<Handle> earlier, const Device& device,
                                          size_t bytes) {
  constexpr size_t kMostVisited = 256;
  std::unordered_set<Handle> seen(earlier.begin(), earlier.end());
  for (size_t next = 0; next < std::min(earlier.size(), kMostVisited); ++next) {
    const Node& node = graph.node(earlier[next]);
    if (const auto* change = find_parameters<MemoryChange>(node.command()); change != nullptr && change->is_free) {
      const GraphMemory& memory = *change->memory;
      const size_t size = memory.block->memory->size;
      if (!memory.has_successor && memory.graph == graph.id() && &memory.device() == &device && size >= bytes &&
          size / 2 <= bytes)
        return change->memory;
    }
    for (const Handle dependency : node.dependencies())
      if (seen.insert(dependency).second) earlier.push_back(dependency);
  }
  return nullptr;
}

/// `add` puts the node into the graph.
void* add_allocation(const Graph& graph, const std::vector<Handle>& after, const hipMemAllocNodeParams& parameters,
                     const auto& add) {
  const hipMemPoolProps& pool = parameters.poolProps;
  need(pool.allocType == hipMemAllocationTypePinned && pool.location.type == hipMemLocationTypeDevice);
  need(parameters.bytesize != 0 && (parameters.accessDescCount == 0 || parameters.accessDescs != nullptr));
  need(parameters.accessDescCount <= devices().size());
  Device& device = device_at(pool.location.id, hipErrorInvalidValue);
  const auto memory = std::make_shared<GraphMemory>();
  memory->accesses.assign(parameters.accessDescs, parameters.accessDescs + parameters.accessDescCount);
  for (const hipMemAccessDesc& access : memory->accesses)
    grant_access(check_access(device, access), device, access.flags);

  const std::lock_guard lock(ledger().mutex);
  const auto freed = freed_before(graph, after, device, parameters.bytesize);
  memory->block = freed != nullptr ? freed->block : std::make_shared<Block>(device, parameters.bytesize);
  memory->graph = graph.id();
  memory->parameters = parameters;
  memory->parameters.dptr = memory->block->memory->address;
  add(with_parameters({Marker{}}, MemoryChange{memory}));
  if (freed != nullptr) freed->has_successor = true;
  ledger().latest[memory->parameters.dptr] = memory;
  return memory->parameters.dptr;
}

/// Null if no node allocates it.
std::shared_ptr<GraphMemory> memory_at(const void* address) {
  const std::lock_guard lock(ledger().mutex);
  const auto found = ledger().latest.find(address);
  return found == ledger().latest.end() ? nullptr : found->second.lock();
}

// Both need the lock.

void begin_use(const std::shared_ptr<GraphMemory>& memory) {
  if (ledger().in_use.try_emplace(memory->parameters.dptr, memory).second)
    per_device<Usage>(memory->device()).used.add(memory->parameters.bytesize);
}

bool end_use(const void* address) {
  const auto entry = ledger().in_use.extract(address);
  if (entry) per_device<Usage>(entry.mapped()->device()).used.current -= entry.mapped()->parameters.bytesize;
  return !entry.empty();
}

const GraphMemory& memory_of(hipGraphNode_t node, bool is_free) {
  const auto& change = parameters_of<MemoryChange>(find_node(node).command());
  need(change.is_free == is_free);
  return *change.memory;
}

Figure& figure_for(int device, hipGraphMemAttributeType attribute) {
  Usage& usage = per_device<Usage>(device_at(device));
  need(is_at_most(attribute, hipGraphMemAttrReservedMemHigh));
  return attribute <= hipGraphMemAttrUsedMemHigh ? usage.used : usage.reserved;
}

bool is_peak(hipGraphMemAttributeType attribute) {
  return attribute == hipGraphMemAttrUsedMemHigh || attribute == hipGraphMemAttrReservedMemHigh;
}

}  // namespace

void add_allocation_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count,
                         hipMemAllocNodeParams& parameters) {
  const auto found = find_graph(graph);
  parameters.dptr = add_allocation(*found, nodes_of(*found, after, after_count), parameters, [&](Command command) {
    add_node(node, graph, after, after_count, std::move(command));
  });
}

Command free_node(const void* address) {
  const auto memory = memory_at(address);
  need(memory != nullptr);
  return with_parameters({Marker{}}, MemoryChange{memory, true});
}

void* capture_allocation(Queue& queue, Device& device, size_t bytes) {
  const CaptureInfo capture = queue.capture_info();
  need(capture.status == CaptureStatus::active, hipErrorStreamCaptureInvalidated);
  hipMemAllocNodeParams parameters{.bytesize = bytes};
  parameters.poolProps.allocType = hipMemAllocationTypePinned;
  parameters.poolProps.location = {hipMemLocationTypeDevice, static_cast<int>(device.index())};
  return add_allocation(*capture.graph, capture.dependencies, parameters,
                        [&](Command command) { queue.submit(std::move(command)); });
}

bool free_graph_memory(const void* address, Queue* queue) {
  const auto memory = has_graph_memory ? memory_at(address) : nullptr;
  if (memory == nullptr) return false;
  if (queue == nullptr) {
    refuse_unsafe_during_capture();
    memory->device().synchronize();
  } else if (queue->is_capturing()) {
    queue->submit(free_node(address));
    return true;
  } else {
    queue->keep_alive(memory);
  }
  const std::lock_guard lock(ledger().mutex);
  need(end_use(address));
  return true;
}

void forget_graph_memory(const Device& device) {
  const std::lock_guard lock(ledger().mutex);
  for (const auto& [address, memory] : std::map(ledger().in_use))
    if (&memory->device() == &device) end_use(address);
}

GraphResources::GraphResources(Graph& graph) {
  const auto take_user_objects = [&](Graph& holder) {
    for (const auto& [object, count] : holder.retained()) user_objects.push_back(object);
  };
  take_user_objects(graph);
  for (const OrderedNode& entry : flatten(graph)) {
    if (entry.node == nullptr) continue;
    const Command& command = entry.node->command();
    if (const auto* change = find_parameters<MemoryChange>(command)) changes.push_back(*change);
    if (const auto* child = std::get_if<ChildGraph>(&command.work)) take_user_objects(*child->graph);
  }
}

void GraphResources::claim(const std::shared_ptr<const void>& executable) const {
  const std::lock_guard lock(ledger().mutex);
  for (const auto& [memory, is_free] : changes)
    need(is_free || memory->executable.expired() || memory->executable.lock() == executable, hipErrorNotSupported);
  for (const auto& [memory, is_free] : changes)
    if (!is_free) memory->executable = executable;
}

void GraphResources::count_launch(bool frees_first) const {
  const std::lock_guard lock(ledger().mutex);
  std::map<const void*, bool> will_be_in_use;
  for (const auto& [memory, is_free] : changes) {
    const void* address = memory->parameters.dptr;
    const bool is_in_use = ledger().in_use.contains(address) && (is_free || !frees_first);
    need(std::exchange(will_be_in_use.try_emplace(address, is_in_use).first->second, !is_free) == is_free);
  }
  for (const auto& [memory, is_free] : changes) {
    end_use(memory->parameters.dptr);
    if (!is_free) begin_use(memory);
  }
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                   size_t after_count, hipMemAllocNodeParams* parameters) {
  return api([&] { add_allocation_node(node, graph, after, after_count, deref(parameters)); });
}

hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams* parameters) {
  return api([&] {
    const GraphMemory& memory = memory_of(node, false);
    deref(parameters) = memory.parameters;
    parameters->accessDescs = memory.accesses.data();
  });
}

hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                  size_t after_count, void* address) {
  return api([&] { add_node(node, graph, after, after_count, free_node(address)); });
}

hipError_t hipDrvGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     size_t after_count, hipDeviceptr_t address) {
  return hipGraphAddMemFreeNode(node, graph, after, after_count, address);
}

hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void* address) {
  return api([&] { deref(static_cast<void**>(address)) = memory_of(node, true).parameters.dptr; });
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  return api([&] {
    const std::lock_guard lock(ledger().mutex);
    const Figure& figure = figure_for(device, attribute);
    deref(static_cast<uint64_t*>(value)) = is_peak(attribute) ? figure.peak : figure.current;
  });
}

hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  return api([&] {
    const std::lock_guard lock(ledger().mutex);
    Figure& figure = figure_for(device, attribute);
    need(is_peak(attribute) && deref(static_cast<uint64_t*>(value)) == 0);
    figure.peak = figure.current;
  });
}

// Memory goes back as soon as nothing can use it, so none is ever left to trim.
hipError_t hipDeviceGraphMemTrim(int device) {
  return api([&] { device_at(device); });
}
