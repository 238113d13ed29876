// Capturing a stream into a graph.
#include "frontends/hip/graph/graph.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

// The core lists its modes and statuses in HIP's order.
static_assert(static_cast<int>(CaptureMode::this_thread) == hipStreamCaptureModeThreadLocal &&
              static_cast<int>(CaptureMode::relaxed) == hipStreamCaptureModeRelaxed);
static_assert(static_cast<int>(CaptureStatus::active) == hipStreamCaptureStatusActive &&
              static_cast<int>(CaptureStatus::invalidated) == hipStreamCaptureStatusInvalidated);

CaptureMode to_mode(hipStreamCaptureMode mode) {
  need(is_at_most(mode, hipStreamCaptureModeRelaxed));
  return static_cast<CaptureMode>(mode);
}

}  // namespace

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return api([&] { find_queue(stream)->begin_capture(to_mode(mode)); });
}

hipError_t hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph, const hipGraphNode_t* after,
                                        const hipGraphEdgeData* edge_data, size_t count, hipStreamCaptureMode mode) {
  return api([&] {
    const auto found = find_graph(graph);
    need(edge_data == nullptr, hipErrorNotSupported);
    find_queue(stream)->begin_capture(to_mode(mode), found, nodes_of(*found, after, count));
  });
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return api([&] {
    const auto queue = find_queue(stream);
    std::shared_ptr<Graph> captured;
    try {
      captured = queue->end_capture();
    } catch (const Error& error) {
      // A capture that has ended in failure returns a null graph. If the capture continues, `*graph` is left unchanged.
      if (error.status() == Status::capture_invalidated || error.status() == Status::capture_unjoined)
        offer(graph, nullptr);
      throw;
    }
    if (graph != nullptr) *graph = give_to_program(captured);
  });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph, const hipGraphNode_t** after, size_t* count) {
  return api([&] {
    need(status != nullptr && (after == nullptr || count != nullptr));
    const auto queue = find_queue(stream);
    const CaptureInfo info = queue->capture_info();
    *status = static_cast<hipStreamCaptureStatus>(info.status);
    if (info.status != CaptureStatus::active) return;
    offer(id, info.id);
    offer(graph, to_opaque<hipGraph_t>(info.graph->id()));
    offer(count, info.dependencies.size());
    if (after != nullptr) *after = lend_node_list(stream, info.dependencies);
  });
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id) {
  return hipStreamGetCaptureInfo_v2(stream, status, id);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return hipStreamGetCaptureInfo_v2(stream, status);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* after, size_t count,
                                              unsigned int flags) {
  return api([&] {
    const auto queue = find_queue(stream);
    need(queue->is_capturing(), hipErrorIllegalState);
    const CaptureInfo info = queue->capture_info();
    need(info.status == CaptureStatus::active, hipErrorStreamCaptureInvalidated);
    need(flags <= hipStreamSetCaptureDependencies);
    queue->update_capture_dependencies(nodes_of(*info.graph, after, count), flags == hipStreamSetCaptureDependencies);
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return api([&] { *mode = static_cast<hipStreamCaptureMode>(exchange_thread_capture_mode(to_mode(deref(mode)))); });
}
