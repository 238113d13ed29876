// Capture: a queue's commands go into a graph instead of running.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/handle_table.h"
#include "support/error.h"

namespace heddle {

class Graph;

/// Which threads may not make unsafe calls during a capture: all, only the thread that began it, or none.
enum class CaptureMode : uint8_t { global, this_thread, relaxed };

enum class CaptureStatus : uint8_t { none, active, invalidated };

struct CaptureInfo {
  CaptureStatus status = CaptureStatus::none;
  uint64_t id = 0;
  std::shared_ptr<Graph> graph;
  std::vector<Handle> dependencies;  // The nodes on which the queue's next command will depend.
};

/// Sets which captures restrict the calling thread, and returns the previous mode. With `global`, the default, other
/// threads' global captures do too; with `this_thread`, only its own do; with `relaxed`, none does.
CaptureMode exchange_thread_capture_mode(CaptureMode mode);

/// Front ends call this before an operation that is unsafe during a capture, such as an allocation or a blocking copy.
/// If any capture forbids the operation to this thread, this invalidates that capture and throws `status`. It costs one
/// atomic load when nothing is being captured.
void refuse_unsafe_during_capture(Status status = Status::capture_unsupported);

/// The same for an operation that is wrong in any mode, such as waiting for a whole device. The thread's own captures
/// forbid it even when they are relaxed.
void refuse_during_any_capture(Status status = Status::capture_unsupported);

}  // namespace heddle
