// Copies to and from pageable memory. A GPU's driver cannot make them in stream order: it may read the source at once,
// and it blocks the caller.
//
// HIP allows such a call to wait. Submitting a Task must not wait for other work, so TaskQueue takes the first of these
// that applies:
//
//  1. If no work is ahead of the task, the copy is made at once, and is complete when the task has been issued.
//  2. A small source is copied to a staging buffer, unless pending work might still write to it.
//  3. A CPU device simply makes the copy in queue order.
//  4. A GPU's task is deferred. A host thread issues it when the work ahead of it is done, and the tasks that follow it
//     are held back until then.
#pragma once

#include <memory>
#include <span>

#include "core/queue/command.h"
#include "core/queue/fence.h"

namespace heddle {

/// Replaces a small pageable source with a copy in a staging buffer. Returns false if the source is too large.
bool stage_source(Copy& copy);

bool copies_pageable_in_order(const Device& device);

/// Notes that pending work writes pageable memory, so that no task's source is staged until the fence has passed.
void note_pageable_write(std::shared_ptr<Fence> until);

/// Whether a task's commands read or write pageable memory.
class PageableUse {
 public:
  explicit PageableUse(std::span<const Command> commands);

  bool copies() const { return reads_ || writes_; }
  bool writes() const { return writes_; }

  /// Tries to stage every pageable source. Returns true if the commands no longer use the program's pageable memory.
  bool stage_sources(std::span<Command> commands) const;

 private:
  bool reads_ = false;
  bool writes_ = false;
};

}  // namespace heddle
