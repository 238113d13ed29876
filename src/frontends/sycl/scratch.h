// Device memory that a command group uses from its first command to its last, such as a reduction's partial results.
#pragma once

#include <deque>
#include <mutex>
#include <span>

#include "frontends/sycl/event.h"

namespace heddle::sycl_runtime {

/// A header comes before the `bytes`. Its first user clears that, and each must leave it as zeros.
struct Scratch {
  static constexpr size_t kHeaderBytes = 256;

  static Scratch allocate(Device& device, size_t bytes);

  std::shared_ptr<std::byte> memory;
  size_t bytes = 0;
  bool is_cleared = false;
  TaskPointer last_user;  // The next must follow it. Null if the queue's order sees to that.
};

/// A queue's scratch memory. Commands that may overlap get blocks of their own, up to a limit.
class ScratchPool {
 public:
  /// `followed` is what the command will wait for in any case.
  Scratch take(Device& device, size_t bytes, std::span<const EventPointer> followed);

  /// `user` has been submitted.
  void give_back(Scratch scratch, const TaskPointer& user);

 private:
  std::mutex mutex_;
  std::deque<Scratch> blocks_;  // The least recently used first.
};

}  // namespace heddle::sycl_runtime
