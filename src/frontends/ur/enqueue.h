// The path that all urEnqueue* calls share.
#pragma once

#include <functional>

#include "frontends/ur/queue.h"

namespace heddle::ur {

/// The common arguments of an enqueue call: the events to wait for, where to return its event, and whether it blocks.
struct Ordering {
  uint32_t wait_count = 0;
  const ur_event_handle_t* wait_list = nullptr;
  ur_event_handle_t* event = nullptr;
  bool is_blocking = false;
};

/// Submits one call's work. `describe` validates the call's other arguments and returns the work.
ur_result_t enqueue(ur_queue_handle_t queue, ur_command_t type, const Ordering& ordering,
                    const std::function<Work(const Queue&)>& describe);

}  // namespace heddle::ur
