#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "core/graph/capture.h"
#include "core/queue/command.h"
#include "core/queue/fence.h"

namespace heddle {

class Capture;
class Device;
class ExecutableGraph;
class CommandStream;
class QueueTimeline;

enum class QueueKind : uint8_t {
  device_default,  // Only Device::default_queue. It and the device's blocking queues wait for each other.
  blocking,
  non_blocking,
};

/// Runs commands in order, on its device. Dropping it neither waits nor cancels. Make it with std::make_shared.
///
/// Every call that submits, waits or queries throws the device's fault. On the default queue they throw
/// capture_implicit, and invalidate the capture, while a blocking queue of the device is capturing. On a capturing
/// queue, what cannot be captured invalidates the capture and throws capture_unsupported, and after that everything
/// throws capture_invalidated until end_capture.
class Queue {
 public:
  /// The priority is clamped to the device's range.
  Queue(Device& device, QueueKind kind, int32_t priority = 0);
  ~Queue();

  Device& device() const { return device_; }
  QueueKind kind() const { return kind_; }
  int32_t priority() const { return priority_; }
  uint64_t id() const { return id_; }
  const QueueTimeline& timeline() const;

  /// Returns at once unless the backlog is full. The caller leaves any pageable memory alone until the command has run.
  /// Throws invalid_handle for a Signal of another device's event, invalid_device for a Launch made for another device,
  /// and invalid_value for a ChildGraph.
  ///
  /// A Wait for an event that was recorded in a capture makes this queue join that capture, or throws capture_merge if
  /// it is in another. During a capture, a Wait for any other event becomes a node, unless the event was never
  /// recorded.
  void submit(Command&& command);
  void submit(const Command& command) { submit(Command(command)); }

  /// As submit, for a Copy, but any pageable memory has been read or written by the time it returns. A captured copy
  /// accesses no memory.
  void submit_copy(Command command);

  /// As submit, but a Signal or Wait that is captured becomes a node of its own, and joins nothing.
  void submit_external(Command command);

  /// Runs the graph after what is queued, and after its own previous launch. If captured, it becomes a child graph.
  void launch(ExecutableGraph& graph);

  /// Returns a fence that is done when all work submitted so far is. Cannot be captured.
  std::shared_ptr<Fence> record(bool timed = false);

  /// Holds back later work until the fence, of any device, is done. Cannot be captured.
  void wait(const std::shared_ptr<Fence>& fence);

  /// Holds a reference until what was submitted so far has run, and drops it in some later call. Cannot be captured.
  void keep_alive(std::shared_ptr<const void> object);

  /// On the default queue, both cover the blocking queues too. Cannot be captured.
  void synchronize();
  bool is_idle();

  /// As is_idle, but for this queue alone and for the core's internal decisions: see Fence::has_passed.
  bool has_drained();

  /// Captures into `graph`, after its nodes `dependencies`, or else into a new graph. Throws capture_unsupported on
  /// the default queue, illegal_state if this one is capturing, and invalid_value for a node of another graph.
  void begin_capture(CaptureMode mode, std::shared_ptr<Graph> graph = {}, std::span<const Handle> dependencies = {});

  /// Throws illegal_state if there is no capture, and capture_unmatched or capture_wrong_thread if another queue or
  /// thread must end it. Otherwise the capture is over for every queue in it, even if this then throws
  /// capture_invalidated or capture_unjoined.
  std::shared_ptr<Graph> end_capture();

  /// True for an invalidated capture too. It costs one atomic load.
  bool is_capturing() const { return is_capturing_.load(std::memory_order_acquire); }

  /// On the default queue, throws capture_implicit while a blocking queue is capturing, but invalidates nothing.
  CaptureInfo capture_info() const;

  /// Adds to, or replaces, what the next captured command depends on. Throws illegal_state if there is no capture,
  /// and invalid_value for a node of another graph.
  void update_capture_dependencies(std::span<const Handle> nodes, bool replace);

  /// For the core: throws, and invalidates the capture, if the queue is capturing.
  void refuse_capture();

 private:
  friend class Capture;

  /// Checks for faults and captures, and adds the implicit waits.
  CommandStream& ordered_stream();
  void check_usable();
  bool is_blocking(const Command& command) const;
  void check_command(const Command& command) const;

  Device& device_;
  const QueueKind kind_;
  const int32_t priority_;
  const uint64_t id_;
  const bool blocks_launches_;  // A debugging setting: each launch waits until it has run.
  const bool blocks_copies_;
  const std::shared_ptr<CommandStream> stream_;
  std::atomic<bool> is_capturing_ = false;
};

}  // namespace heddle
