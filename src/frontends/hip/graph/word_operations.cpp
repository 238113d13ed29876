// Stream memory operations, which write a 32-bit or 64-bit value or wait for one, in a stream or as a graph node.
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/virtual_memory.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/graph/executable.h"
#include "frontends/hip/graph/graph.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

WordOperation::Action awaited(unsigned comparison) {
  using enum WordOperation::Action;
  need(comparison <= hipStreamWaitValueNor);
  if (comparison == hipStreamWaitValueGte) return until_at_least;
  if (comparison == hipStreamWaitValueEq) return until_equal;
  return comparison == hipStreamWaitValueAnd ? until_any_set : until_any_clear;
}

Command words_command(const WordOperations& batch, uint64_t mask) {
  Words words;
  for (const hipStreamBatchMemOpParams& given : batch) {
    const hipStreamBatchMemOpType type = given.operation;
    // The operations already run in order, so barriers and flushes have nothing to do.
    if (type == hipStreamMemOpBarrier || type == hipStreamMemOpFlushRemoteWrites) continue;
    need(type >= hipStreamMemOpWaitValue32 && is_at_most(type, hipStreamMemOpWriteValue64));
    const bool is_wide = type >= hipStreamMemOpWaitValue64;
    const bool is_wait = type == hipStreamMemOpWaitValue32 || type == hipStreamMemOpWaitValue64;
    const size_t bytes = is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
    const auto& operands = given.waitValue;
    known_memory(operands.address);
    need(to_handle(operands.address) % bytes == 0);
    const WordOperation::Action action = is_wait ? awaited(operands.flags) : WordOperation::Action::write;
    Place word = make_place(Location::linear(operands.address), {bytes});
    resolve_mapped(word, {bytes}, !is_wait);
    words.operations.push_back({word, bytes, action, is_wide ? operands.value64 : operands.value, mask});
  }
  return {std::move(words)};
}

Command batch_node(const WordOperations& batch, uint64_t mask = UINT64_MAX) {
  return with_parameters(words_command(batch, mask), batch);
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
  queue->submit(queue->is_capturing() ? batch_node(batch, mask) : words_command(batch, mask));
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
