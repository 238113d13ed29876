#pragma once

#include <functional>

#include "frontends/ur/work.h"

namespace heddle::ur {

/// An out-of-order queue runs in order too, which respects every wait list.
struct Queue final : Object, Site {
  using Opaque = ur_queue_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_QUEUE;
  using Site::find;

  Queue(Site site, ur_queue_flags_t queue_flags);
  ~Queue() override;

  /// The work may use the program's own memory, which is often freed next.
  void abandoned() override { core->synchronize(); }

  const ur_queue_flags_t flags;
  const std::shared_ptr<heddle::Queue> core;
};

/// For the front end's own short work.
std::shared_ptr<heddle::Queue> private_queue(heddle::Device& device);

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
