#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "core/queue/fence.h"
#include "trace/log_format.h"

namespace heddle::trace {

/// Times one queue's commands on a GPU, each between two fences. A background thread logs the times of every timer at
/// intervals, so that a crash loses few of them, and the rest are logged at exit.
class FenceTimer {
 public:
  static std::shared_ptr<FenceTimer> create();

  void add(const Record& submission, std::shared_ptr<Fence> before, std::shared_ptr<Fence> after);

  /// Logs the commands that have started or finished, without waiting for the GPU. Returns whether any are still
  /// pending.
  bool collect() noexcept;

 private:
  struct Pending {
    const Record* submission = nullptr;
    std::shared_ptr<Fence> before;
    std::shared_ptr<Fence> after;
  };

  bool collect_first(const Pending& first);

  std::mutex pending_mutex_;
  std::deque<Pending> pending_;
  std::mutex collect_mutex_;  // Separate from pending_mutex_, so that submitters never wait for a collection.
  Record* running_ = nullptr;
};

}  // namespace heddle::trace
