// What a call asks for, checked and translated. A queue runs it, and a command buffer records it.
#pragma once

#include <vector>

#include "core/queue/queue.h"
#include "frontends/ur/context.h"

namespace heddle::ur {

class Storage;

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

/// A buffer or image that must be up to date on a device first.
struct Use {
  std::shared_ptr<Storage> storage;
  heddle::Device* device = nullptr;
  bool writes = false;
};

struct Work {
  std::vector<Command> commands;  // In order.
  std::vector<Use> uses;
  std::vector<std::shared_ptr<const void>> kept;  // What commands need, but no back end keeps for them.
  std::function<void(heddle::Queue&)> finish;     // What only a queue can do, after the commands.
};

}  // namespace heddle::ur
