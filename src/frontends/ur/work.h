// The validated work of one enqueue or append call. A queue runs it, and a command buffer records it.
#pragma once

#include <vector>

#include "core/memory/storage.h"
#include "frontends/ur/context.h"

namespace heddle::ur {

/// The context and device in which work runs.
struct Site {
  std::shared_ptr<Context> context;
  std::shared_ptr<Device> device;

  /// Looks up a handle, and refuses an object of another context.
  template <class T>
  std::shared_ptr<T> find(T::Opaque handle) const {
    std::shared_ptr<T> object = ur::find<T>(handle);
    need(object->context == context, Context::kInvalid, "the object belongs to another context");
    return object;
  }
};

struct Work {
  std::vector<Command> commands;  // They run in this order.
  /// Buffers and images that may have to be copied to the device first, or that must be waited for when released.
  std::vector<StorageUse> uses;
  std::vector<StorageUse> untracked_uses;  // The other buffers and images. A command buffer must still keep them alive.
  std::vector<std::shared_ptr<const void>> kept;  // Objects that the commands need and the back ends do not keep alive.
  /// Runs after the commands, for a step that needs the queue itself, such as a graph launch.
  std::function<void(heddle::Queue&)> finish;
  bool writes_pageable = false;  // Whether `finish` writes to pageable memory.
};

}  // namespace heddle::ur
