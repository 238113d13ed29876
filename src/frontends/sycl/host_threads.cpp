#include "frontends/sycl/host_threads.h"

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace heddle::sycl_runtime {
namespace {

/// Threads start when there are jobs for them, and end after a while with none.
class HostThreads {
 public:
  void add(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    if (jobs_.size() >= idle_ && threads_ < kMostThreads) {
      std::thread(&HostThreads::work, this).detach();
      ++threads_;
      ++idle_;
    }
    jobs_.push_back(std::move(job));
    added_.notify_one();
  }

 private:
  static constexpr size_t kMostThreads = 64;
  static constexpr std::chrono::milliseconds kIdleLife{200};

  void work() {
    std::unique_lock lock(mutex_);
    while (added_.wait_for(lock, kIdleLife, [&] { return !jobs_.empty(); })) {
      std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      --idle_;
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      ++idle_;
    }
    --idle_;
    --threads_;
  }

  std::mutex mutex_;
  std::condition_variable added_;
  std::deque<std::function<void()>> jobs_;
  size_t threads_ = 0;
  size_t idle_ = 0;
};

}  // namespace

void run_on_host_thread(std::function<void()> job) {
  static HostThreads* threads = [] {
    pthread_atfork(nullptr, nullptr, [] { threads = new HostThreads; });  // A child has none of the threads.
    return new HostThreads;
  }();
  threads->add(std::move(job));
}

}  // namespace heddle::sycl_runtime
