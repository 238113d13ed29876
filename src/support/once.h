#pragma once

#include <atomic>
#include <mutex>

namespace heddle {

/// Runs a function once. If it throws, the next call tries again. std::call_once promises the same, but hangs on the
/// second try in a program that was built with ThreadSanitizer.
class Once {
 public:
  void run(const auto& function) {
    if (is_done_.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(mutex_);
    if (is_done_) return;
    function();
    is_done_ = true;
  }

 private:
  std::mutex mutex_;
  std::atomic<bool> is_done_ = false;
};

}  // namespace heddle
