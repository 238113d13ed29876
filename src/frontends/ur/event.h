// The object behind a ur_event_handle_t.
#pragma once

#include "frontends/ur/queue.h"

namespace heddle::ur {

/// Immutable, so it needs no mutex.
struct Event final : Object {
  using Opaque = ur_event_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_EVENT;

  Event(std::shared_ptr<Queue> owner, ur_command_t command, TaskPointer work)
      : queue(std::move(owner)), type(command), task(std::move(work)) {}

  const std::shared_ptr<Queue> queue;
  const ur_command_t type;
  const TaskPointer task;
};

}  // namespace heddle::ur
