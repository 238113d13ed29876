#include "core/queue/host_threads.h"

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "support/error.h"
#include "support/thread.h"

namespace heddle {
namespace {

class HostThreads {
 public:
  static HostThreads& instance() {
    static HostThreads* threads = [] {
      // A forked child has no pool threads, so it gets a new pool. Reservations may still refer to the old one.
      pthread_atfork(nullptr, nullptr, [] { threads = new HostThreads(threads); });
      return new HostThreads(nullptr);
    }();
    return *threads;
  }

  std::shared_ptr<const void> reserve() {
    const std::lock_guard lock(mutex_);
    require_thread();
    return reservation_;
  }

  void add(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    require_thread();
    jobs_.push_back(std::move(job));
    if (idle_ != 0) return added_.notify_one();
    add_thread();
  }

 private:
  static constexpr std::chrono::milliseconds kIdleLife{200};

  explicit HostThreads(const HostThreads* parents) : parents_(parents) {}

  void require_thread() {
    if (threads_ == 0) add_thread();
    require(threads_ != 0, Status::system, "the system cannot start a thread for the host's work");
  }

  /// If the system refuses a new thread, jobs wait for a busy one to finish.
  void add_thread() {
    if (!start_thread<&HostThreads::work>("heddle-host", this)) return;
    ++threads_;
    ++idle_;
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (added_.wait_for(lock, kIdleLife, [&] { return !jobs_.empty(); }) ||
           (threads_ == 1 && reservation_.use_count() > 1)) {
      if (jobs_.empty()) continue;
      std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      --idle_;
      // Each thread wakes or starts the next, so a burst of short jobs ends before many threads have started.
      if (!jobs_.empty()) idle_ != 0 ? added_.notify_one() : add_thread();
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      ++idle_;
    }
    --idle_;
    --threads_;
  }

  [[maybe_unused]] const HostThreads* const parents_;
  const std::shared_ptr<const void> reservation_ = std::make_shared<char>();
  std::mutex mutex_;
  std::condition_variable added_;
  std::deque<std::function<void()>> jobs_;
  size_t threads_ = 0;
  size_t idle_ = 0;  // Waiting for a job, or starting.
};

}  // namespace

std::shared_ptr<const void> reserve_host_thread() { return HostThreads::instance().reserve(); }

void run_on_host_thread(std::function<void()> job) { HostThreads::instance().add(std::move(job)); }

}  // namespace heddle
