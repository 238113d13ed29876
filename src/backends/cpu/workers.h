// The threads that all CPU devices share. They start when first needed, and use no CPU when idle.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "backends/cpu/job.h"

namespace heddle::cpu {

/// Work for one thread, which may block it for any time: a queue that has commands, or a graph's branch.
class Runnable {
 public:
  explicit Runnable(Level urgency) : level(urgency) {}
  virtual ~Runnable() = default;

  /// Called once for each post, under the workers' lock. False if another thread has taken the work meanwhile.
  virtual bool claim() = 0;
  virtual void run() = 0;
  /// Whether run() has nothing left but to return, which it then does without waiting for anything.
  virtual bool is_spent() const = 0;

  const Level level;
};

class Workers {
 public:
  /// Never destroyed. The child of a fork starts threads of its own, unless work was under way: see core/fork.h.
  static Workers& instance();

  /// The level of the queue whose command this thread is running. Its jobs get the same.
  [[gnu::tls_model("initial-exec")]] static constinit thread_local Level current_level;

  /// Whether there is a worker, or one could be started. The first never ends, so what is posted after this will run.
  bool has_thread() { return has_thread_.load(std::memory_order_relaxed) || start_first_thread(); }

  /// Work that finds every worker stuck gets a thread of its own, after a short wait.
  void post(std::shared_ptr<Runnable> runnable);

  /// Tells a spinning worker that a thread waits for what was posted, and will not run it itself.
  void hurry() { is_hurried_.store(true, std::memory_order_relaxed); }

  /// Whether work of this level, or a more urgent one, is waiting for a worker.
  bool has_waiting(Level level = kLevels - 1) const { return first_waiting_.load(std::memory_order_relaxed) <= level; }

  /// Runs the job on this thread and on as many others as make HEDDLE_THREADS, and returns when it is done.
  void run(Job& job);

  /// Calls the program's own code from a worker. It may well sleep, so another thread takes this one's place.
  void call_out(const auto& function) {
    const Level level = current_level;
    ++calling_out_[level];
    if (has_waiting()) find_stand_in();
    function();
    --calling_out_[level];
  }

  /// Until the first call, the workers spend nothing on priorities.
  void enable_priorities() { has_priorities_ = true; }

  // For Share.

  /// How many of the level's threads occupy cores that more urgent work needs.
  const std::atomic<uint32_t>& surplus(Level level) const { return surplus_[level]; }
  /// Sleeps while the calling thread would be one of those. False if it gave up waiting.
  bool pause(Level level);

 private:
  using Lock = std::unique_lock<std::mutex>;
  template <class T>
  using ByLevel = std::array<T, kLevels>;

  explicit Workers(uint32_t count) : count_(count) {}

  void lock_for_fork();
  void restart_after_fork();

  bool start_first_thread();
  void work();
  bool run_waiting(Lock& lock, Level level);
  bool help_with_job(Lock& lock, Level level);
  bool spin(Lock& lock);
  bool sleep(Lock& lock);

  void count_waiting(ptrdiff_t change);
  void set_vacancies(Job& job, uint32_t vacancies);
  void find_stand_in();
  void find_threads();
  uint32_t allowed_threads() const;
  bool add_thread();
  void share_out_cores();
  void watch();
  uint64_t items_taken() const;

  const uint32_t count_;
  std::atomic<bool> has_thread_ = false;
  std::atomic<bool> has_priorities_ = false;
  ByLevel<std::atomic<uint32_t>> surplus_{};

  // Spinning workers read these.
  alignas(kCacheLineBytes) std::atomic<Level> first_waiting_ = kLevels;
  alignas(kCacheLineBytes) std::atomic<size_t> vacancies_ = 0;
  std::atomic<bool> is_hurried_ = false;

  alignas(kCacheLineBytes) std::mutex mutex_;
  ByLevel<std::deque<std::shared_ptr<Runnable>>> waiting_;
  size_t waiting_count_ = 0;
  std::vector<const Runnable*> running_;
  std::vector<Job*> jobs_;
  uint64_t runnables_started_ = 0;
  uint32_t threads_ = 0;
  uint32_t searching_ = 0;  // Awake, or about to be, and free.
  uint32_t spinning_ = 0;
  uint32_t sleeping_ = 0;
  uint32_t wakeups_ = 0;
  std::condition_variable woken_;
  std::condition_variable helper_left_;

  ByLevel<std::atomic<uint32_t>> calling_out_{};
  ByLevel<uint32_t> paused_{};
  ByLevel<bool> has_room_{};  // For a paused thread to go on.
  std::condition_variable room_made_;

  bool has_watcher_ = false;
  bool watcher_sleeps_ = false;
  std::condition_variable starved_;
};

}  // namespace heddle::cpu
