#include "core/queue/fence.h"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

#include "core/queue/host_threads.h"
#include "support/error.h"

namespace heddle {
namespace {

/// Polls fences, since a GPU driver's own callbacks may not call the driver, and are dropped after a fault. It occupies
/// a host thread only while there are fences to watch.
class Watcher {
 public:
  void add(std::shared_ptr<Fence> fence, std::function<void()> function) {
    const std::lock_guard lock(mutex_);
    if (!is_running_) run_on_host_thread([this] { run(); });
    is_running_ = true;
    added_.push_back({std::move(fence), std::move(function)});
    changed_.notify_one();
  }

 private:
  static constexpr std::chrono::microseconds kShortestPause{20};
  static constexpr std::chrono::microseconds kLongestPause{1000};
  static constexpr std::chrono::microseconds kIdleLife{100'000};

  struct Watch {
    std::shared_ptr<Fence> fence;
    std::function<void()> function;
  };

  void run() {
    std::list<Watch> watches;
    for (auto pause = kShortestPause;; pause = std::min(2 * pause, kLongestPause)) {
      {
        std::unique_lock lock(mutex_);
        if (changed_.wait_for(lock, watches.empty() ? kIdleLife : pause, [&] { return !added_.empty(); })) {
          watches.splice(watches.end(), added_);
          pause = kShortestPause;
        }
        is_running_ = !watches.empty();
        if (!is_running_) return;
      }
      watches.remove_if([](const Watch& watch) {
        if (!watch.fence->has_ended()) return false;
        watch.function();
        return true;
      });
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Watch> added_;
  bool is_running_ = false;
};

}  // namespace

bool Fence::has_ended() {
  try {
    return has_passed();
  } catch (const Error&) {
    return true;
  }
}

void on_completion(std::shared_ptr<Fence> fence, std::function<void()> function) {
  static Watcher* watcher = [] {
    pthread_atfork(nullptr, nullptr, [] { watcher = new Watcher; });  // A forked child has lost the watcher's thread.
    return new Watcher;
  }();
  watcher->add(std::move(fence), std::move(function));
}

}  // namespace heddle
