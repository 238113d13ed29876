// Copies to and from pageable memory, which a GPU's driver cannot make in a stream's order: it reads early, and blocks.
//
// HIP lets such a call wait. A Task's must not wait for other work, so TaskQueue chooses:
//  - With nothing ahead of it, the task is done with the memory when it has been issued.
//  - Otherwise a small source is copied aside at once, unless pending work might still write it.
//  - Otherwise a CPU device simply copies in the task's turn. A GPU's task is deferred: a host thread issues it once
//  its
//    turn has come, and what follows it is held back until then.
#pragma once

#include <memory>
#include <span>

#include "core/queue/command.h"
#include "core/queue/fence.h"

namespace heddle {

/// Replaces a small pageable source with a copy of it. False if it is too large.
bool stage_source(Copy& copy);

bool copies_pageable_in_order(const Device& device);

/// No source is staged for a task until this fence has passed.
void note_pageable_write(std::shared_ptr<Fence> until);

/// What some commands do with pageable memory.
class PageableUse {
 public:
  explicit PageableUse(std::span<const Command> commands);

  bool copies() const { return reads_ || writes_; }
  bool writes() const { return writes_; }

  /// True if the commands then no longer use pageable memory of the program's.
  bool stage_sources(std::span<Command> commands) const;

 private:
  bool reads_ = false;
  bool writes_ = false;
};

}  // namespace heddle
