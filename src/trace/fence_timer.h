#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "core/queue/fence.h"
#include "trace/log_format.h"

namespace heddle::trace {

/// Times one queue's commands on a GPU, each between two fences. A thread collects the times of every timer now and
/// then, so that a crash loses few, and so does exit.
class FenceTimer {
 public:
  static std::shared_ptr<FenceTimer> create();

  void add(const Record& submission, std::shared_ptr<Fence> before, std::shared_ptr<Fence> after);

  /// Logs what has started or finished, and never waits for the GPU. Gives whether anything is left.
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
  std::mutex collect_mutex_;  // Submitters never wait for a collection.
  Record* running_ = nullptr;
};

}  // namespace heddle::trace
