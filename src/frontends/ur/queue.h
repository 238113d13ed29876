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

  /// The work may use the program's own memory, which is often freed next.
  void abandoned() override { tasks->synchronize(); }

  const ur_queue_flags_t flags;
  const std::shared_ptr<TaskQueue> tasks;

  /// It makes buffers and images see the queue's commands in the order in which the queue does.
  mutable std::mutex uses_mutex;
};

}  // namespace heddle::ur
