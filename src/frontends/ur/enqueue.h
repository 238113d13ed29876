#pragma once

#include <functional>

#include "frontends/ur/queue.h"

namespace heddle::ur {

/// How a call is ordered, and what it yields.
struct Ordering {
  uint32_t wait_count = 0;
  const ur_event_handle_t* wait_list = nullptr;
  ur_event_handle_t* event = nullptr;
  bool is_blocking = false;
};

/// Every urEnqueue call. `describe` checks its arguments and gives the work.
ur_result_t enqueue(ur_queue_handle_t queue, ur_command_t type, const Ordering& ordering,
                    const std::function<Work(const Queue&)>& describe);

}  // namespace heddle::ur
