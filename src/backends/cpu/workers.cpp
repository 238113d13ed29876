#include "backends/cpu/workers.h"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "backends/cpu/clock.h"
#include "core/fork.h"
#include "support/settings.h"
#include "support/thread.h"

namespace heddle::cpu {
namespace {

/// A spinning worker looks for tasks only this often. A thread that launches and then waits thus runs the work itself,
/// and one that launches in a burst hands it over in batches.
constexpr uint64_t kTaskPollNs = 10'000;
constexpr int kPollsBeforeSleep = 10;
constexpr uint64_t kJoinSpinNs = 100'000;

constexpr std::chrono::milliseconds kPatience{1};
constexpr std::chrono::seconds kExtraThreadLife{1};

}  // namespace

bool Share::take(Batch& batch) {
  if (workers_ && workers_->has_tasks()) return false;
  for (batch.begin = job_.next_; batch.begin < job_.items_;) {
    batch.end = batch.begin + std::clamp<uint64_t>((job_.items_ - batch.begin) / job_.divisor_, 1, job_.largest_batch_);
    if (job_.next_.compare_exchange_weak(batch.begin, batch.end)) return true;
  }
  return false;
}

Workers& Workers::instance() {
  static Workers* const workers = [] {
    pthread_atfork([] { instance().lock_for_fork(); }, [] { instance().mutex_.unlock(); },
                   [] { instance().restart_after_fork(); });
    return new Workers(settings().threads);
  }();
  return *workers;
}

// A thread that has waited for a queue wakes before the worker has let go of that queue.
void Workers::lock_for_fork() {
  for (mutex_.lock(); std::ranges::any_of(running_, &Task::is_spent); mutex_.lock()) {
    mutex_.unlock();
    std::this_thread::yield();
  }
}

void Workers::restart_after_fork() {
  // Work that has not begun is the parent's too, and must not run twice.
  if (!running_.empty() || !std::ranges::all_of(tasks_, &Task::is_spent)) note_fork_during_work();
  // The threads are gone, and the condition variables still count them, so all is made afresh over the old.
  std::deque<std::shared_ptr<Task>> tasks = std::move(tasks_);
  const uint32_t count = count_;
  std::destroy_at(&tasks_);
  std::destroy_at(&running_);
  std::destroy_at(&jobs_);
  new (this) Workers(count);
  if (was_forked_during_a_call()) return;
  for (auto& task : tasks) post(std::move(task));
}

void Workers::post(std::shared_ptr<Task> task) {
  const Lock lock(mutex_);
  tasks_.push_back(std::move(task));
  task_count_.store(tasks_.size(), std::memory_order_relaxed);
  find_threads();
}

void Workers::run(Job& job) {
  const uint32_t seats = std::min<uint64_t>(std::min(count_, job.max_threads_), job.items_) - 1;
  Share share(job);
  if (seats == 0) return job.run(share);
  job.divisor_ = 2 * (seats + 1);
  Lock lock(mutex_);
  jobs_.push_back(&job);
  set_seats(job, seats);
  find_threads();
  lock.unlock();

  job.run(share);

  lock.lock();
  set_seats(job, 0);
  std::erase(jobs_, &job);
  lock.unlock();
  const auto is_alone = [&] { return job.helpers_ == 0; };
  if (spin_until(kJoinSpinNs, is_alone)) return;
  lock.lock();
  job.owner_sleeps_ = true;
  helper_left_.wait(lock, is_alone);
}

void Workers::set_seats(Job& job, uint32_t seats) {
  if (seats == job.seats_) return;
  seat_count_.store(seat_count_.load(std::memory_order_relaxed) + seats - job.seats_, std::memory_order_relaxed);
  job.seats_ = seats;
}

void Workers::find_threads() {
  // Not the sum: a job's own task is often still listed. Whoever takes some work calls this again for the rest.
  const size_t wanted = std::max(tasks_.size(), seat_count_.load(std::memory_order_relaxed));
  while (searching_ < wanted && add_thread(false)) {
  }
  if (searching_ >= tasks_.size()) return;
  if (!has_watcher_) has_watcher_ = start_thread<&Workers::watch>("heddle-watcher", this);
  if (watcher_sleeps_) starved_.notify_one();
}

bool Workers::add_thread(bool beyond_count) {
  const uint32_t allowed = count_ + std::min<uint32_t>(calling_out_, count_);
  if (!beyond_count && threads_ - sleeping_ >= allowed) return false;
  if (sleeping_ != 0) {
    --sleeping_;
    ++wakeups_;
    woken_.notify_one();
  } else if (start_thread<&Workers::work>("heddle-worker", this)) {
    ++threads_;
  } else {
    return false;
  }
  ++searching_;
  return true;
}

void Workers::work() {
  Lock lock(mutex_);
  while (run_task(lock) || help_with_job(lock) || spin(lock) || sleep(lock)) {
  }
}

bool Workers::run_task(Lock& lock) {
  while (!tasks_.empty()) {
    std::shared_ptr<Task> task = std::move(tasks_.front());
    tasks_.pop_front();
    task_count_.store(tasks_.size(), std::memory_order_relaxed);
    if (!task->claim()) continue;
    ++tasks_started_;
    running_.push_back(task.get());
    --searching_;
    find_threads();
    lock.unlock();
    const uint64_t start = steady_ns();
    task->run();
    const bool was_brief = steady_ns() - start < kTaskPollNs;
    lock.lock();
    const Task* finished = task.get();
    running_.erase(std::ranges::find(running_, finished));
    task.reset();
    ++searching_;
    // Following hard on a submitter's heels would slow it down, since the two would fight over every cache line.
    if (was_brief && tasks_.size() == 1 && tasks_.front().get() == finished) spin(lock);
    return true;
  }
  return false;
}

bool Workers::help_with_job(Lock& lock) {
  const auto found = std::ranges::find_if(jobs_, [](const Job* job) { return job->seats_ != 0; });
  if (found == jobs_.end()) return false;
  Job& job = **found;
  set_seats(job, job.seats_ - 1);
  ++job.helpers_;
  --searching_;
  lock.unlock();
  Share share(job, this);
  job.run(share);
  lock.lock();
  ++searching_;
  set_seats(job, job.next_ < job.items_ ? job.seats_ + 1 : 0);
  const bool owner_sleeps = job.owner_sleeps_;
  if (--job.helpers_ == 0 && owner_sleeps) helper_left_.notify_all();  // The job may be gone from here on.
  return true;
}

bool Workers::spin(Lock& lock) {
  // One core stays free for the thread that submits.
  if (spinning_ + 1 >= count_) return false;
  ++spinning_;
  lock.unlock();
  const auto has_seats = [&] { return seat_count_.load(std::memory_order_relaxed) != 0; };
  bool saw_work = false;
  for (int poll = 0; poll < kPollsBeforeSleep && !saw_work; ++poll) {
    saw_work = spin_until(kTaskPollNs, has_seats) || has_tasks();
  }
  if (!spin_until(kTaskPollNs, [&] { return lock.try_lock(); })) lock.lock();
  --spinning_;
  return saw_work || has_seats() || has_tasks();
}

/// False if the thread is one too many, and should end.
bool Workers::sleep(Lock& lock) {
  --searching_;
  ++sleeping_;
  const auto is_woken = [&] { return wakeups_ != 0; };
  if (threads_ > count_ && !woken_.wait_for(lock, kExtraThreadLife, is_woken) && threads_ > count_) {
    --sleeping_;
    --threads_;
    return false;
  }
  woken_.wait(lock, is_woken);
  --wakeups_;
  return true;
}

void Workers::watch() {
  Lock lock(mutex_);
  for (;;) {
    watcher_sleeps_ = true;
    starved_.wait(lock, [&] { return tasks_.size() > searching_; });
    watcher_sleeps_ = false;
    // Each extra thread makes the next wait longer, so that many busy queues do not get a thread each.
    const uint32_t awake = threads_ - sleeping_;
    const uint64_t started = tasks_started_;
    lock.unlock();
    std::this_thread::sleep_for(kPatience * (1 + awake - std::min(awake, count_)));
    lock.lock();
    if (tasks_.size() > searching_ && tasks_started_ == started) add_thread(true);
  }
}

}  // namespace heddle::cpu
