#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/queue/command.h"
#include "core/queue/fence.h"

namespace heddle::backend {

/// A node of a flattened graph. Its command is one that Queue::submit takes, or a Marker. Copy what you keep.
struct PlanStep {
  const Command* command = nullptr;
  std::vector<uint32_t> dependencies;  // Indices of earlier steps, with no repeats.
};

/// A graph, ready to replay on one device. It keeps its commands alive. Dropping it cancels no launch.
/// Its copies use their addresses, pageable ones too, when they run.
class Plan {
 public:
  virtual ~Plan() = default;
};

/// Hears of one queue's commands from the threads that run them. A graph's commands may overlap.
class RunListener {
 public:
  virtual ~RunListener() = default;

  /// The queue has reached its next command, or launch of a graph.
  virtual void advance() = 0;

  /// `finished` gets what `starting` returned.
  virtual void* starting(const Command& command) = 0;
  virtual void finished(void* note) = 0;
};

/// Runs work in order and asynchronously. Dropping it neither waits nor cancels. When its backlog is full, it blocks
/// the caller.
class Queue {
 public:
  virtual ~Queue() = default;

  /// A Copy, Fill, Launch, HostCall or LibraryCall, or Words if the device's memory is not the host's. Whatever it owns
  /// must stay usable until it has run, which needs no effort if the back end frees nothing while work is pending.
  ///
  /// A Place is host memory, or belongs to some device of this back end, with peer access enabled or not. Treat a
  /// Place whose allocation is another back end's as pageable. A pageable source may be read at any time from the
  /// call until the copy's turn, and a copy with a pageable end may block the caller.
  virtual void submit(Command&& command) = 0;

  /// Only a back end whose managed memory moves need act on it.
  virtual void prefetch(const Prefetch& /*range*/) {}

  /// `plan` is this device's.
  virtual void launch(const std::shared_ptr<Plan>& plan) = 0;

  /// A fence behind all that was submitted so far. A timed one also notes when it is reached.
  virtual std::shared_ptr<Fence> record(bool timed) = 0;

  /// Holds back later work, and not the caller, until the fence is done. It is from any device of this back end, or
  /// of any back end if this device's memory is not the host's.
  virtual void wait(const std::shared_ptr<Fence>& fence) = 0;

  /// Both cover what was submitted before the call, and throw the device's fault.
  virtual void synchronize() = 0;
  virtual bool is_idle() = 0;

  /// As is_idle, but for the core's own choices: see Fence::has_passed.
  virtual bool has_drained() { return is_idle(); }

  /// A tool may set it before any work. Only a back end that runs commands on the host's threads tells it anything.
  std::shared_ptr<RunListener> listener;
};

}  // namespace heddle::backend
