// Capture: a queue's commands go into a graph instead of running.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/handle_table.h"
#include "support/error.h"

namespace heddle {

class Graph;

/// Whose unsafe calls a capture forbids: every thread's, those of the thread that began it, or nobody's.
enum class CaptureMode : uint8_t { global, this_thread, relaxed };

enum class CaptureStatus : uint8_t { none, active, invalidated };

struct CaptureInfo {
  CaptureStatus status = CaptureStatus::none;
  uint64_t id = 0;
  std::shared_ptr<Graph> graph;
  std::vector<Handle> dependencies;  // The nodes on which the queue's next command will depend.
};

/// Which captures the calling thread heeds: all that forbid it (global, at first), only its own, or none.
CaptureMode exchange_thread_capture_mode(CaptureMode mode);

/// Front ends call this before what is unsafe during a capture, such as an allocation or a blocking copy. If the modes
/// forbid it to this thread, it invalidates those captures and throws `status`. It costs one load when there are none.
void refuse_unsafe_during_capture(Status status = Status::capture_unsupported);

/// The same for what is wrong in any mode, such as waiting for a whole device: the thread's own captures count even
/// when they are relaxed.
void refuse_during_any_capture(Status status = Status::capture_unsupported);

}  // namespace heddle
