// The threads that all CPU devices share. They start when first needed, and use no CPU when idle.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "backends/cpu/x86.h"

namespace heddle::cpu {

/// Work for one thread, which may block it for any time: a queue that has commands to run.
class Task {
 public:
  virtual ~Task() = default;

  /// Called once for each post, under the workers' lock. False if another thread has taken the work meanwhile.
  virtual bool claim() = 0;
  virtual void run() = 0;
  /// Whether run() has nothing left but to return, which it then does without waiting for anything.
  virtual bool is_spent() const = 0;
};

class Job;
class Workers;

struct Batch {
  uint64_t begin = 0;
  uint64_t end = 0;
};

/// One thread's part in a job.
class Share {
 public:
  /// A helper passes the workers, and gets no more batches while a task is waiting for one of them.
  explicit Share(Job& job, const Workers* workers = nullptr) : job_(job), workers_(workers) {}

  /// False when there is none for this thread.
  bool take(Batch& batch);

 private:
  Job& job_;
  const Workers* workers_;
};

/// Items that threads take in batches of neighbours, lowest first. So the lowest unfinished item is always running,
/// and an item may wait for earlier ones.
class Job {
 public:
  Job(uint64_t items, uint64_t largest_batch, uint32_t max_threads = UINT32_MAX)
      : items_(items), largest_batch_(largest_batch), max_threads_(max_threads) {}

  /// Runs batches for as long as the share has any, or until it has called cancel().
  virtual void run(Share& share) noexcept = 0;

  /// Drops the batches that have not begun.
  void cancel() { next_ = items_; }

 protected:
  ~Job() = default;

 private:
  friend class Share;
  friend class Workers;

  const uint64_t items_;
  const uint64_t largest_batch_;
  const uint32_t max_threads_;
  uint64_t divisor_ = 1;  // A batch is this fraction of what is left, so that the threads finish together.
  uint32_t seats_ = 0;    // For more helpers.
  bool owner_sleeps_ = false;
  std::atomic<uint32_t> helpers_ = 0;
  alignas(kCacheLineBytes) std::atomic<uint64_t> next_ = 0;
};

class Workers {
 public:
  /// Never destroyed. The child of a fork starts threads of its own, unless work was under way: see core/fork.h.
  static Workers& instance();

  /// A task that finds every worker stuck gets a thread of its own, after a short wait.
  void post(std::shared_ptr<Task> task);
  bool has_tasks() const { return task_count_.load(std::memory_order_relaxed) != 0; }

  /// Runs the job on this thread and on as many others as make HEDDLE_THREADS, and returns when it is done.
  void run(Job& job);

  /// Calls the program's own code from a task. It may well sleep, so another thread can take this one's place.
  void call_out(const auto& function) {
    ++calling_out_;
    function();
    --calling_out_;
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  explicit Workers(uint32_t count) : count_(count) {}

  void lock_for_fork();
  void restart_after_fork();
  void work();
  bool run_task(Lock& lock);
  bool help_with_job(Lock& lock);
  bool spin(Lock& lock);
  bool sleep(Lock& lock);
  void set_seats(Job& job, uint32_t seats);
  void find_threads();
  bool add_thread(bool beyond_count);
  void watch();

  const uint32_t count_;
  std::atomic<uint32_t> calling_out_ = 0;

  // Spinning workers read these.
  alignas(kCacheLineBytes) std::atomic<size_t> task_count_ = 0;
  alignas(kCacheLineBytes) std::atomic<size_t> seat_count_ = 0;

  alignas(kCacheLineBytes) std::mutex mutex_;
  std::deque<std::shared_ptr<Task>> tasks_;
  std::vector<const Task*> running_;
  std::vector<Job*> jobs_;
  uint64_t tasks_started_ = 0;
  uint32_t threads_ = 0;
  uint32_t searching_ = 0;  // Awake, or about to be, and free.
  uint32_t spinning_ = 0;
  uint32_t sleeping_ = 0;
  uint32_t wakeups_ = 0;
  std::condition_variable woken_;
  std::condition_variable helper_left_;

  bool has_watcher_ = false;
  bool watcher_sleeps_ = false;
  std::condition_variable starved_;
};

}  // namespace heddle::cpu
