// The thread pool that all CPU devices share. Threads start when first needed, and use no CPU time when idle.
//
// It runs two kinds of work. A Runnable, such as a queue with commands, occupies one thread. A Job (job.h), such as a
// launch, is a parallel loop that its owner runs with the help of free workers. With HEDDLE_THREADS=4:
//
//  1. A program launches a kernel, which posts the queue. A worker claims the queue and calls Workers::run.
//  2. The job has three vacancies, so three more workers join it and take batches of blocks.
//  3. The program launches on a second queue. A helper leaves the job after its current batch and runs that queue.
//  4. If every thread is stuck in a kernel that waits for some posted queue, a watcher thread adds an extra worker.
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

  /// Called once for each post, with the workers' mutex held. Returns false if another thread has taken the work
  /// meanwhile.
  virtual bool claim() = 0;
  virtual void run() = 0;
  /// Whether all the work is done, so that run() will return without blocking.
  virtual bool is_spent() const = 0;

  const Level level;
};

class Workers {
 public:
  /// Never destroyed. The child of a fork starts threads of its own, unless work was under way: see core/fork.h.
  static Workers& instance();

  /// The level of the queue whose command this thread is running. Its jobs get the same.
  [[gnu::tls_model("initial-exec")]] static constinit thread_local Level current_level;

  /// Starts the first worker if there is none, and returns whether one exists. The pool never shrinks to nothing, so
  /// after a true result, posted work will run.
  bool has_thread() { return has_thread_.load(std::memory_order_relaxed) || start_first_thread(); }

  /// Queues work for a worker. If every worker stays busy, an extra thread is started for it after a short wait.
  void post(std::shared_ptr<Runnable> runnable);

  /// Makes a spinning worker take posted work at once. For a thread that waits for that work and cannot run it itself.
  void hurry() { is_hurried_.store(true, std::memory_order_relaxed); }

  /// Whether work of this level, or a more urgent one, is waiting for a worker.
  bool has_waiting(Level level = kLevels - 1) const { return first_waiting_.load(std::memory_order_relaxed) <= level; }

  /// Runs the job on the calling thread and on helpers, up to HEDDLE_THREADS threads in all. Returns when it is done.
  void run(Job& job);

  /// Calls the program's own code from a worker. That code may block, so another thread may take this one's place
  /// meanwhile.
  void call_out(const auto& function) {
    const Level level = current_level;
    ++calling_out_[level];
    if (has_waiting()) find_stand_in();
    function();
    --calling_out_[level];
  }

  /// Starts pausing jobs for the sake of more urgent work. Until then, the workers skip that bookkeeping.
  void enable_priorities() { has_priorities_ = true; }

  // For Share.

  /// How many of the level's threads occupy cores that more urgent work needs.
  const std::atomic<uint32_t>& surplus(Level level) const { return surplus_[level]; }
  /// Sleeps while the calling thread's core is needed for more urgent work. Returns false on a timeout.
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
  uint32_t searching_ = 0;  // Threads that are awake or waking, and have no work.
  uint32_t spinning_ = 0;
  uint32_t sleeping_ = 0;
  uint32_t wakeups_ = 0;
  std::condition_variable woken_;
  std::condition_variable helper_left_;

  ByLevel<std::atomic<uint32_t>> calling_out_{};
  ByLevel<uint32_t> paused_{};
  ByLevel<bool> has_room_{};  // Whether a paused thread of that level may resume.
  std::condition_variable room_made_;

  bool has_watcher_ = false;
  bool watcher_sleeps_ = false;
  std::condition_variable starved_;
};

}  // namespace heddle::cpu
