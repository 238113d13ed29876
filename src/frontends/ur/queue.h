// The object behind a ur_queue_handle_t.
#pragma once

#include "core/queue/task_queue.h"
#include "frontends/ur/work.h"

namespace heddle::ur {

struct Queue final : Object, Site {
  using Opaque = ur_queue_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_QUEUE;
  using Site::find;

  Queue(Site site, ur_queue_flags_t queue_flags);
  ~Queue() override;

  /// The last release waits for the queue, because its work may use host memory that the program frees next.
  void abandoned() override { tasks->synchronize(); }

  const ur_queue_flags_t flags;
  const std::shared_ptr<TaskQueue> tasks;

  /// Held across declaring a command's buffer and image uses and submitting it, so that both happen in one order.
  mutable std::mutex uses_mutex;
};

}  // namespace heddle::ur
