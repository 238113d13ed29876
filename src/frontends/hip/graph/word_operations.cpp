// Writing a word of memory, and waiting for one, in a stream or as a graph's node.
#include <algorithm>

#include "core/backend/device.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/virtual_memory.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/graph/executable.h"
#include "frontends/hip/graph/graph.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

/// A checked write or wait. It keeps its memory alive.
struct WordOperation {
  Place word;
  size_t bytes = 0;
  bool is_wait = false;
  uint64_t value = 0;
  uint64_t mask = 0;
  unsigned comparison = 0;

  bool host_can_reach() const {
    return word.kind != MemoryKind::device || word.allocation->device->info().memory_is_host;
  }

  bool is_met_by(uint64_t seen) const {
    seen &= mask;
    if (comparison == hipStreamWaitValueGte) return seen >= value;
    if (comparison == hipStreamWaitValueEq) return seen == value;
    return (comparison == hipStreamWaitValueAnd ? seen & value : ~(seen | value) & mask) != 0;
  }

  template <class Word>
  void run_as() const {
    const std::atomic_ref<Word> shared(*reinterpret_cast<Word*>(word.address));
    if (is_wait) return poll_until([&] { return is_met_by(shared.load()); });
    shared.store(static_cast<Word>(value));
  }

  void run_on_host() const { bytes == sizeof(uint32_t) ? run_as<uint32_t>() : run_as<uint64_t>(); }

  /// Reads a GPU's memory through a queue that waits for nothing.
  void wait_through_copies() const noexcept {
    Device& owner = *word.allocation->device;
    try {
      const auto queue = owner.backend().create_queue(0);
      poll_until([&] {
        uint64_t seen = 0;
        queue->submit({Copy{make_place(Location::linear(&seen), {bytes}), word, {bytes}}});
        queue->synchronize();
        return is_met_by(seen);
      });
    } catch (const std::exception& error) {
      owner.fault().raise(Status::out_of_resources, error.what());
    }
  }
};

std::vector<WordOperation> check(const WordOperations& batch, uint64_t mask) {
  std::vector<WordOperation> checked;
  for (const hipStreamBatchMemOpParams& given : batch) {
    const hipStreamBatchMemOpType type = given.operation;
    // Every operation is in order with all that came before it.
    if (type == hipStreamMemOpBarrier || type == hipStreamMemOpFlushRemoteWrites) continue;
    need(type >= hipStreamMemOpWaitValue32 && is_at_most(type, hipStreamMemOpWriteValue64));
    const bool is_wide = type >= hipStreamMemOpWaitValue64;
    const bool is_wait = type == hipStreamMemOpWaitValue32 || type == hipStreamMemOpWaitValue64;
    const size_t bytes = is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
    const auto& operands = given.waitValue;
    known_memory(operands.address);
    need(to_handle(operands.address) % bytes == 0 && (!is_wait || operands.flags <= hipStreamWaitValueNor));
    Place word = make_place(Location::linear(operands.address), {bytes});
    resolve_mapped(word, {bytes}, !is_wait);
    checked.push_back({word, bytes, is_wait, is_wide ? operands.value64 : operands.value,
                       is_wide ? mask : mask & UINT32_MAX, operands.flags});
  }
  return checked;
}

// A GPU's driver lets no host node call it, so a node cannot reach that GPU's own memory.
Command batch_node(const WordOperations& batch, uint64_t mask = UINT64_MAX) {
  const std::vector<WordOperation> operations = check(batch, mask);
  need(std::ranges::all_of(operations, &WordOperation::host_can_reach), hipErrorNotSupported);
  return with_parameters({HostCall{[operations] { std::ranges::for_each(operations, &WordOperation::run_on_host); }}},
                         batch);
}

WordOperations to_batch(const hipStreamBatchMemOpParams* operations, unsigned count, unsigned flags) {
  constexpr unsigned kMostOperations = 256;
  need(operations != nullptr && count != 0 && count <= kMostOperations && flags == 0);
  return {operations, operations + count};
}

Command batch_node(const hipBatchMemOpNodeParams* batch) {
  need(batch != nullptr);
  return batch_node(to_batch(batch->paramArray, batch->count, batch->flags));
}

void submit(hipStream_t stream, const WordOperations& batch, uint64_t mask = UINT64_MAX) {
  const auto queue = find_queue(stream);
  if (queue->is_capturing()) return queue->submit(batch_node(batch, mask));
  for (const WordOperation& operation : check(batch, mask)) {
    if (operation.host_can_reach()) {
      queue->submit({HostCall{[operation] { operation.run_on_host(); }}});
    } else if (operation.is_wait) {
      queue->submit({HostCall{[operation] { operation.wait_through_copies(); }}});
    } else {
      queue->submit({Fill{
          operation.word, {operation.bytes}, {reinterpret_cast<const char*>(&operation.value), operation.bytes}}});
    }
  }
}

hipError_t submit_one(hipStream_t stream, hipStreamBatchMemOpType type, void* address, uint64_t value, unsigned flags,
                      uint64_t mask = 0) {
  return api([&] {
    const hipStreamBatchMemOpParams operation{
        .waitValue = {.operation = type, .address = address, .value64 = value, .flags = flags}};
    submit(stream, {operation}, mask);
  });
}

}  // namespace

hipError_t hipStreamWriteValue32(hipStream_t stream, void* address, uint32_t value, unsigned int flags) {
  return submit_one(stream, hipStreamMemOpWriteValue32, address, value, flags);
}

hipError_t hipStreamWriteValue64(hipStream_t stream, void* address, uint64_t value, unsigned int flags) {
  return submit_one(stream, hipStreamMemOpWriteValue64, address, value, flags);
}

hipError_t hipStreamWaitValue32(hipStream_t stream, void* address, uint32_t value, unsigned int flags, uint32_t mask) {
  return submit_one(stream, hipStreamMemOpWaitValue32, address, value, flags, mask);
}

hipError_t hipStreamWaitValue64(hipStream_t stream, void* address, uint64_t value, unsigned int flags, uint64_t mask) {
  return submit_one(stream, hipStreamMemOpWaitValue64, address, value, flags, mask);
}

hipError_t hipStreamBatchMemOp(hipStream_t stream, unsigned int count, hipStreamBatchMemOpParams* operations,
                               unsigned int flags) {
  return api([&] { submit(stream, to_batch(operations, count, flags)); });
}

hipError_t hipGraphAddBatchMemOpNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     size_t after_count, const hipBatchMemOpNodeParams* batch) {
  return api([&] { add_node(node, graph, after, after_count, batch_node(batch)); });
}

hipError_t hipGraphBatchMemOpNodeGetParams(hipGraphNode_t node, hipBatchMemOpNodeParams* batch) {
  return api([&] {
    const Node& found = find_node(node);
    const auto& operations = parameters_of<WordOperations>(found.command());
    deref(batch) = {nullptr, static_cast<unsigned>(operations.size()),
                    const_cast<hipStreamBatchMemOpParams*>(operations.data())};
    const DeviceScope scope(found.device());
    return hipCtxGetCurrent(&batch->ctx);
  });
}

hipError_t hipGraphBatchMemOpNodeSetParams(hipGraphNode_t node, const hipBatchMemOpNodeParams* batch) {
  return api([&] { set_node(node, batch_node(batch)); });
}

hipError_t hipGraphExecBatchMemOpNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                               const hipBatchMemOpNodeParams* batch) {
  return api([&] { set_executable_node(executable, node, batch_node(batch)); });
}
