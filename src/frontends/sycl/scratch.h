// Device memory that a command group uses from its first command to its last, such as a reduction's partial results.
#pragma once

#include <deque>
#include <mutex>
#include <span>

#include "frontends/sycl/event.h"

namespace heddle::sycl_runtime {

/// A block of scratch memory: a header, followed by `bytes` bytes. The first user zeroes the header, and every user
/// must leave it zeroed.
struct Scratch {
  static constexpr size_t kHeaderBytes = 256;

  static Scratch allocate(Device& device, size_t bytes);

  std::shared_ptr<std::byte> memory;
  size_t bytes = 0;
  bool is_cleared = false;
  TaskPointer last_user;  // The next user must wait for this task. Null if the queue is in order.
};

/// A queue's reusable scratch blocks. Commands that may run at the same time get separate blocks, up to a limit.
class ScratchPool {
 public:
  /// `followed` lists the events that the command waits for anyway. A block that one of them used last is preferred.
  Scratch take(Device& device, size_t bytes, std::span<const EventPointer> followed);

  /// Returns a block to the pool. `user` is the task that uses it, and must have been submitted.
  void give_back(Scratch scratch, const TaskPointer& user);

 private:
  std::mutex mutex_;
  std::deque<Scratch> blocks_;  // Least recently used first.
};

}  // namespace heddle::sycl_runtime
