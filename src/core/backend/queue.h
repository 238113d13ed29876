#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/queue/command.h"
#include "core/queue/fence.h"

namespace heddle::backend {

/// A node of a flattened graph. Its command is one that Queue::submit takes, or a Marker. The pointer is valid only
/// during create_plan, so a plan copies the command.
struct PlanStep {
  const Command* command = nullptr;
  std::vector<uint32_t> dependencies;  // Indices of earlier steps, with no repeats.
};

/// A graph, ready to replay on one device. It keeps its commands alive, and dropping it cancels no launch. Its copies
/// access their memory when they run, even pageable memory: nothing is staged in advance.
class Plan {
 public:
  virtual ~Plan() = default;
};

/// Is told when one queue's commands start and finish, on the threads that run them. A graph's commands may overlap.
class RunListener {
 public:
  virtual ~RunListener() = default;

  /// The queue has reached its next command or graph launch.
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

  /// Takes a Copy, Fill, Launch, HostCall or LibraryCall, and also Words if the device's memory is not the host's. What
  /// the command owns must stay usable until it has run. A back end may ensure that by keeping the command, or by
  /// freeing nothing while work is pending.
  ///
  /// A Place is host memory, or belongs to some device of this back end, with peer access enabled or not. Treat a Place
  /// whose allocation is another back end's as pageable. A pageable source may be read at any time between this call
  /// and the copy's execution, and a copy with a pageable end may block the caller.
  virtual void submit(Command&& command) = 0;

  /// A back end whose managed memory never migrates may ignore this.
  virtual void prefetch(const Prefetch& /*range*/) {}

  /// `plan` was created by this queue's device.
  virtual void launch(const std::shared_ptr<Plan>& plan) = 0;

  /// Returns a fence that is done when all work submitted so far is. A timed fence also records when that happens.
  virtual std::shared_ptr<Fence> record(bool timed) = 0;

  /// Makes later work wait for the fence, without blocking the caller. The fence is from any device of this back end,
  /// or from any back end if this device's memory is not the host's.
  virtual void wait(const std::shared_ptr<Fence>& fence) = 0;

  /// Both cover what was submitted before the call, and throw the device's fault.
  virtual void synchronize() = 0;
  virtual bool is_idle() = 0;

  /// As is_idle, but for the core's internal decisions: see Fence::has_passed.
  virtual bool has_drained() { return is_idle(); }

  /// A tool may set this before any work is submitted. Only a back end that runs commands on host threads calls it.
  std::shared_ptr<RunListener> listener;
};

}  // namespace heddle::backend
