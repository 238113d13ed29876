#pragma once

#include <sycl/queue.hpp>

#include "frontends/sycl/command_group.h"

namespace heddle::sycl_runtime {
struct Recording;
}

/// Whatever is ready runs in the order of one core queue, which suits an out-of-order queue too.
struct sycl::detail::QueueState {
  using CommandGroup = heddle::sycl_runtime::CommandGroup;
  using TaskPointer = heddle::sycl_runtime::TaskPointer;

  QueueState(context scope, const device& where, const async_handler& on_error, const property_list& given);
  ~QueueState();

  /// It is called under the lock.
  TaskPointer submit(CommandGroup& group);
  heddle::sycl_runtime::Tasks held_back_tasks();

  const context owner;
  const property_list properties;
  const bool is_in_order;
  const std::shared_ptr<heddle::sycl_runtime::Channel> channel;

  std::mutex mutex;
  TaskPointer gate;  // The task that all later ones must follow, unless the core queue sees to that.
  bool has_had_barrier = false;
  heddle::sycl_runtime::TaskList held_back;  // Those that were not in the core queue when their submission returned.
  std::weak_ptr<heddle::sycl_runtime::Recording> recording;
  std::atomic<bool> is_direct = true;  // There is no gate and no recording. It may be read without the lock.
};
