// Every piece of work is a Command. A queue runs it, a capture diverts it, and a graph node holds it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>

#include "core/memory/transfer.h"
#include "core/module/launch.h"
#include "core/queue/words.h"

namespace heddle {

class Event;
class Graph;
class GraphAllocation;

/// A hint that managed memory is about to be used by a device, or by the host if that is null.
struct Prefetch {
  const void* address = nullptr;
  size_t size = 0;
  Device* to = nullptr;
};

/// A command that has no effect on memory, but has a place in the queue's order.
struct Marker {
  std::optional<Prefetch> prefetch;  // The memory belongs to the queue's own back end. Graphs ignore the hint.
};

/// A function that runs on one of the runtime's threads, and blocks only its own queue. It must not throw or call the
/// runtime. It runs even after a fault.
struct HostCall {
  std::function<void()> function;
};

/// A routine of a library such as hipBLAS. Like a kernel, it counts as the device's work.
struct LibraryCall {
  /// Memory that the routine reads or writes: `rows` rows of `width` bytes, which start `pitch` apart.
  struct Range {
    const void* address = nullptr;
    size_t width = 0;
    size_t rows = 1;
    size_t pitch = 0;
    bool is_written = false;  // It may be read as well.
  };
  using RangeVisitor = std::function<void(const Range&)>;

  const char* name = nullptr;  // A string with static lifetime.

  /// The implementation for a CPU device, which runs it like a HostCall.
  std::function<void()> function;

  /// The implementation for a GPU, which enqueues the work on the driver's stream. The back end calls it when it passes
  /// the command to the driver, or when it plans the command's graph. If it throws after `submit` has returned, the
  /// error becomes a fault. If it is empty, a GPU's queue runs `function` as host work.
  std::function<void(void* stream)> enqueue;

  /// Visits every range that the routine accesses, none of them empty. It may read addresses from device memory, so it
  /// is called only for a CPU device, and only when the command is about to run.
  std::function<void(const RangeVisitor&)> for_each_range;
};

/// Records the event, which is then done when all the work before this command is.
struct Signal {
  std::shared_ptr<Event> event;
};

/// Makes later work wait for the event's latest record at the time that this command is submitted.
struct Wait {
  std::shared_ptr<Event> event;
};

/// Only for graph nodes. What follows may use the memory, until a Free. See core/graph/allocations.h.
struct Allocate {
  std::shared_ptr<GraphAllocation> memory;
};

/// Ends the life of a graph's allocation, in a graph or on a queue.
struct Free {
  std::shared_ptr<GraphAllocation> memory;
};

/// Only for graph nodes. A node owns a private clone of the graph that it was given.
struct ChildGraph {
  std::shared_ptr<Graph> graph;
};

struct Command {
  std::variant<Marker, Copy, Fill, Launch, HostCall, LibraryCall, Words, Signal, Wait, Allocate, Free, ChildGraph> work;

  /// For the front end's use: the parameters that its getters return for a node, or objects that the work needs alive.
  /// It stays with the command through capture and cloning, and may be released on any thread.
  std::shared_ptr<const void> attachment;
};

}  // namespace heddle
