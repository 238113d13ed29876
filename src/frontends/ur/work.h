// What a call asks for, checked and translated. A queue runs it, and a command buffer records it.
#pragma once

#include <vector>

#include "core/memory/storage.h"
#include "frontends/ur/context.h"

namespace heddle::ur {

/// Where work is to run.
struct Site {
  std::shared_ptr<Context> context;
  std::shared_ptr<Device> device;

  /// Refuses an object of another context.
  template <class T>
  std::shared_ptr<T> find(T::Opaque handle) const {
    std::shared_ptr<T> object = ur::find<T>(handle);
    need(object->context == context, Context::kInvalid, "the object belongs to another context");
    return object;
  }
};

struct Work {
  std::vector<Command> commands;                  // In order.
  std::vector<StorageUse> uses;                   // Of buffers and images that may have to be brought, or waited for.
  std::vector<StorageUse> untracked_uses;         // Of the others, which a command buffer must still keep.
  std::vector<std::shared_ptr<const void>> kept;  // What commands need, but no back end keeps for them.
  std::function<void(heddle::Queue&)> finish;     // What only a queue can do, after the commands.
  bool writes_pageable = false;                   // By `finish`.
};

}  // namespace heddle::ur
