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

/// Changes nothing, in its turn.
struct Marker {
  std::optional<Prefetch> prefetch;  // Of memory of the queue's own back end. Graphs ignore it.
};

/// Runs on a thread of the runtime's, and holds up only its own queue. It must not throw or call the runtime.
/// It runs after a fault too.
struct HostCall {
  std::function<void()> function;
};

/// A library's routine, which is the device's work as a kernel is.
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

  const char* name = nullptr;  // It lives for ever.

  /// For a CPU, which runs it as it does a HostCall.
  std::function<void()> function;

  /// For a GPU, whose back end calls it with a stream of its driver's: when the command's turn can be left to
  /// the driver, or when its graph is planned. It may throw, which is a fault once `submit` has returned.
  std::function<void(void* stream)> enqueue;

  /// Declares all that the routine touches, in ranges that are not empty. Some addresses may themselves lie in the
  /// device's memory, so only a CPU device calls it, and in the command's turn.
  std::function<void(const RangeVisitor&)> for_each_range;
};

/// Makes the event stand for all that precedes this.
struct Signal {
  std::shared_ptr<Event> event;
};

/// Holds back what follows until the work that the event stands for, when this is submitted, is done.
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

  /// The front end's own: the parameters that its getters return for a node, or objects that the work needs alive.
  /// It stays with the command through capture and cloning, and may be released on any thread.
  std::shared_ptr<const void> attachment;
};

}  // namespace heddle
