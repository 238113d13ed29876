#include "frontends/hip/graph/memory_nodes.h"

#include <algorithm>

#include "core/graph/allocations.h"
#include "core/memory/graph_memory.h"
#include "frontends/hip/address/access.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/device/device.h"

namespace heddle::hip {
namespace {

/// Creates a graph allocation and returns its address. `add(command)` must put the new node into the graph.
void* add_allocation(const Graph& graph, const std::vector<Handle>& after, const hipMemAllocNodeParams& parameters,
                     const auto& add) {
  const hipMemPoolProps& pool = parameters.poolProps;
  need(pool.allocType == hipMemAllocationTypePinned && pool.location.type == hipMemLocationTypeDevice);
  need(parameters.bytesize != 0 && (parameters.accessDescCount == 0 || parameters.accessDescs != nullptr));
  need(parameters.accessDescCount <= devices().size());
  Device& device = device_at(pool.location.id, hipErrorInvalidValue);
  AllocationRequest request{parameters, {parameters.accessDescs, parameters.accessDescs + parameters.accessDescCount}};
  for (const hipMemAccessDesc& access : request.accesses)
    grant_access(check_access(device, access), device, access.flags);
  const bool is_for_peers = !device.info().memory_is_host && std::ranges::any_of(devices(), [&](const Device* peer) {
    return peer->has_access(device);
  });

  GraphAllocation::create({device, parameters.bytesize, is_for_peers}, graph, after, [&](const Allocate& allocate) {
    request.parameters.dptr = allocate.memory->address();
    add(with_parameters({allocate}, request));
  });
  return request.parameters.dptr;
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
  const auto memory = GraphAllocation::find(address);
  need(memory != nullptr);
  return {Free{memory}};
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
  const auto memory = GraphAllocation::find(address);
  if (memory == nullptr) return false;
  if (queue != nullptr) {
    queue->submit({Free{memory}});
  } else {
    refuse_unsafe_during_capture();
    memory->device().synchronize();
    memory->free(nullptr);
  }
  if (const auto allocation = find_allocation(address)) forget_notes(*allocation);
  return true;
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
    const auto& request = parameters_of<AllocationRequest>(find_node(node).command());
    deref(parameters) = request.parameters;
    parameters->accessDescs = request.accesses.data();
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
  return api([&] {
    deref(static_cast<void**>(address)) = deref(std::get_if<Free>(&find_node(node).command().work)).memory->address();
  });
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  return api([&] {
    const PoolUsage usage = GraphMemory::of(device_at(device)).usage();
    need(is_at_most(attribute, hipGraphMemAttrReservedMemHigh));
    const size_t used = is_peak(attribute) ? usage.peak_used : usage.used;
    const size_t reserved = is_peak(attribute) ? usage.peak_reserved : usage.reserved;
    deref(static_cast<uint64_t*>(value)) = attribute <= hipGraphMemAttrUsedMemHigh ? used : reserved;
  });
}

hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  return api([&] {
    GraphMemory& memory = GraphMemory::of(device_at(device));
    need(is_at_most(attribute, hipGraphMemAttrReservedMemHigh) && is_peak(attribute));
    need(deref(static_cast<uint64_t*>(value)) == 0);
    attribute == hipGraphMemAttrUsedMemHigh ? memory.reset_peak_used() : memory.reset_peak_reserved();
  });
}

hipError_t hipDeviceGraphMemTrim(int device) {
  return api([&] { GraphMemory::of(device_at(device)).trim(); });
}
