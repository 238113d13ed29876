#pragma once

#include "frontends/ur/queue.h"

namespace heddle::ur {

/// It does not change once the program has it.
struct Event final : Object {
  using Opaque = ur_event_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_EVENT;

  Event(std::shared_ptr<Queue> owner, ur_command_t command) : queue(std::move(owner)), type(command) {}

  const std::shared_ptr<Queue> queue;
  const ur_command_t type;
  std::shared_ptr<Fence> end;

  // Only with profiling.
  std::shared_ptr<Fence> start;
  uint64_t queued_ns = 0;
};

}  // namespace heddle::ur
