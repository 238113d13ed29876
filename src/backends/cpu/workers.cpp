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

/// A spinning worker checks for posted queues only this often. So a thread that launches and then waits usually runs
/// the work itself, and a burst of launches is handed over in batches.
constexpr uint64_t kQueuePollNs = 10'000;
constexpr int kPollsBeforeSleep = 10;
constexpr uint64_t kJoinSpinNs = 100'000;

constexpr std::chrono::milliseconds kPatience{1};
constexpr std::chrono::milliseconds kLongestPause{20};
constexpr std::chrono::seconds kExtraThreadLife{1};

}  // namespace

[[gnu::tls_model("initial-exec")]] constinit thread_local Level Workers::current_level = kNormalLevel;

Workers& Workers::instance() {
  static Workers* const workers = [] {
    pthread_atfork([] { instance().lock_for_fork(); }, [] { instance().mutex_.unlock(); },
                   [] { instance().restart_after_fork(); });
    return new Workers(settings().threads);
  }();
  return *workers;
}

// A program that waits for a queue may wake, and fork, before the worker has let go of that queue. Let such workers
// finish, or the child would take them for work in progress.
void Workers::lock_for_fork() {
  for (mutex_.lock(); std::ranges::any_of(running_, &Runnable::is_spent); mutex_.lock()) {
    mutex_.unlock();
    std::this_thread::yield();
  }
}

void Workers::restart_after_fork() {
  std::vector<std::shared_ptr<Runnable>> posted;
  for (auto& list : waiting_) std::ranges::move(list, std::back_inserter(posted));
  // Work that has not started belongs to the parent, and the child must not run it too.
  if (!running_.empty() || !std::ranges::all_of(posted, &Runnable::is_spent)) note_fork_during_work();
  // The threads are gone, but the condition variables still count them as waiters, so construct a new object in place.
  const uint32_t count = count_;
  const bool has_priorities = has_priorities_;
  std::destroy_at(&waiting_);
  std::destroy_at(&running_);
  std::destroy_at(&jobs_);
  new (this) Workers(count);
  has_priorities_ = has_priorities;
  if (was_forked_during_a_call()) return;
  for (const auto& runnable : posted) {
    // It has no work, but this resets its state so that it can be posted again.
    if (runnable->claim()) runnable->run();
  }
}

bool Workers::start_first_thread() {
  const Lock lock(mutex_);
  return threads_ != 0 || add_thread();
}

void Workers::post(std::shared_ptr<Runnable> runnable) {
  const Lock lock(mutex_);
  waiting_[runnable->level].push_back(std::move(runnable));
  count_waiting(1);
  find_threads();
}

void Workers::count_waiting(ptrdiff_t change) {
  waiting_count_ += change;
  Level first = 0;
  while (first < kLevels && waiting_[first].empty()) ++first;
  first_waiting_.store(first, std::memory_order_relaxed);
}

void Workers::run(Job& job) {
  const uint32_t helpers = std::min<uint64_t>(std::min(count_, job.max_threads_), job.items_) - 1;
  job.level_ = current_level;
  Share share(job, *this, false);
  if (job.items_ == 1) return job.run(share);
  job.divisor_ = helpers == 0 ? 1 : 2 * (helpers + 1);
  Lock lock(mutex_);
  jobs_.push_back(&job);
  set_vacancies(job, helpers);
  find_threads();
  lock.unlock();

  job.run(share);

  lock.lock();
  set_vacancies(job, 0);
  std::erase(jobs_, &job);
  share_out_cores();
  lock.unlock();
  const auto is_alone = [&] { return job.helpers_ == 0; };
  if (spin_until(kJoinSpinNs, is_alone)) return;
  lock.lock();
  job.owner_sleeps_ = true;
  helper_left_.wait(lock, is_alone);
}

void Workers::set_vacancies(Job& job, uint32_t vacancies) {
  if (vacancies == job.vacancies_) return;
  vacancies_.store(vacancies_.load(std::memory_order_relaxed) + vacancies - job.vacancies_, std::memory_order_relaxed);
  job.vacancies_ = vacancies;
}

void Workers::find_stand_in() {
  const Lock lock(mutex_);
  find_threads();
}

void Workers::find_threads() {
  share_out_cores();
  // Take the maximum, not the sum, since a job's own queue is often still listed. A thread that takes work calls this
  // again for the rest.
  const size_t wanted = std::max(waiting_count_, vacancies_.load(std::memory_order_relaxed));
  while (searching_ < wanted && threads_ - sleeping_ < allowed_threads() && add_thread()) {
  }
  if (searching_ >= waiting_count_) return;
  if (!has_watcher_) has_watcher_ = start_thread<&Workers::watch>("heddle-watcher", this);
  if (watcher_sleeps_) starved_.notify_one();
}

/// How many threads may be awake. Those that are in the program's code, or paused, do not count against HEDDLE_THREADS.
uint32_t Workers::allowed_threads() const {
  uint32_t allowed = count_;
  for (Level level = 0; level < kLevels; ++level) allowed += calling_out_[level] + paused_[level];
  return allowed;
}

bool Workers::add_thread() {
  if (sleeping_ != 0) {
    --sleeping_;
    ++wakeups_;
    woken_.notify_one();
  } else if (start_thread<&Workers::work>("heddle-worker", this)) {
    ++threads_;
    has_thread_ = true;
  } else {
    return false;
  }
  ++searching_;
  return true;
}

/// Divides the cores among the priority levels, and updates `surplus_`. Each level gets the cores that the more urgent
/// ones do not want.
void Workers::share_out_cores() {
  if (!has_priorities_.load(std::memory_order_relaxed)) return;
  ByLevel<int64_t> queues{};
  ByLevel<int64_t> owners{};
  ByLevel<int64_t> helpers{};
  ByLevel<int64_t> wanted{};
  for (const Runnable* runnable : running_) ++queues[runnable->level];
  for (const Job* job : jobs_) {
    ++owners[job->level_];
    helpers[job->level_] += job->helpers_;
    wanted[job->level_] += job->vacancies_;
  }
  int64_t taken = 0;
  for (Level level = 0; level < kLevels; ++level) {
    const int64_t busy = std::max(queues[level] - calling_out_[level], owners[level]) + helpers[level];
    const int64_t room = taken == 0 ? INT32_MAX : std::max<int64_t>(count_ - taken, 0);
    surplus_[level].store(std::max<int64_t>(busy - paused_[level] - room, 0), std::memory_order_relaxed);
    has_room_[level] = busy - paused_[level] < room;
    if (has_room_[level] && paused_[level] != 0) room_made_.notify_all();
    taken += busy + wanted[level] + std::ssize(waiting_[level]);
  }
}

bool Workers::pause(Level level) {
  Lock lock(mutex_);
  share_out_cores();
  if (surplus_[level] == 0) return true;
  ++paused_[level];
  find_threads();
  const bool has_room = room_made_.wait_for(lock, kLongestPause, [&] { return has_room_[level]; });
  --paused_[level];
  share_out_cores();
  return has_room;
}

void Workers::work() {
  Lock lock(mutex_);
  const auto do_some_work = [&] {
    for (Level level = 0; level < kLevels; ++level) {
      if (run_waiting(lock, level) || help_with_job(lock, level)) return true;
    }
    return false;
  };
  while (do_some_work() || spin(lock) || sleep(lock)) {
  }
}

bool Workers::run_waiting(Lock& lock, Level level) {
  auto& list = waiting_[level];
  while (!list.empty()) {
    std::shared_ptr<Runnable> runnable = std::move(list.front());
    list.pop_front();
    count_waiting(-1);
    if (!runnable->claim()) {
      share_out_cores();
      continue;
    }
    ++runnables_started_;
    running_.push_back(runnable.get());
    --searching_;
    find_threads();
    lock.unlock();
    const uint64_t start = steady_ns();
    runnable->run();
    const bool was_brief = steady_ns() - start < kQueuePollNs;
    lock.lock();
    const Runnable* finished = runnable.get();
    running_.erase(std::ranges::find(running_, finished));
    runnable.reset();
    ++searching_;
    share_out_cores();
    // If the same queue was posted again at once, let its work build up. Taking each command as it is submitted would
    // slow the submitter, since the two threads would contend for every cache line.
    if (was_brief && waiting_count_ == 1 && !list.empty() && list.front().get() == finished) spin(lock);
    return true;
  }
  return false;
}

bool Workers::help_with_job(Lock& lock, Level level) {
  const auto found =
      std::ranges::find_if(jobs_, [&](const Job* job) { return job->vacancies_ != 0 && job->level_ == level; });
  if (found == jobs_.end()) return false;
  Job& job = **found;
  set_vacancies(job, job.vacancies_ - 1);
  ++job.helpers_;
  --searching_;
  share_out_cores();
  lock.unlock();
  Share share(job, *this, true);
  job.run(share);
  lock.lock();
  ++searching_;
  set_vacancies(job, job.next_ < job.items_ ? job.vacancies_ + 1 : 0);
  const bool owner_sleeps = job.owner_sleeps_;
  if (--job.helpers_ == 0 && owner_sleeps) helper_left_.notify_all();  // The job may be gone from here on.
  share_out_cores();
  return true;
}

bool Workers::spin(Lock& lock) {
  // One core stays free for the thread that submits.
  if (spinning_ + 1 >= count_) return false;
  ++spinning_;
  lock.unlock();
  const auto is_wanted = [&] {
    return vacancies_.load(std::memory_order_relaxed) != 0 ||
           (is_hurried_.load(std::memory_order_relaxed) && is_hurried_.exchange(false));
  };
  bool saw_work = false;
  for (int poll = 0; poll < kPollsBeforeSleep && !saw_work; ++poll) {
    saw_work = spin_until(kQueuePollNs, is_wanted) || has_waiting();
  }
  if (!spin_until(kQueuePollNs, [&] { return lock.try_lock(); })) lock.lock();
  --spinning_;
  return saw_work || is_wanted() || has_waiting();
}

/// Sleeps until there is work. Returns false if this is an extra thread that stayed idle, and should end.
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

uint64_t Workers::items_taken() const {
  uint64_t items = 0;
  for (const Job* job : jobs_) items += job->next_;
  return items;
}

/// The watcher thread. It adds a worker when queues have waited a while and none has started, since the running ones
/// may be waiting for them. Each extra thread makes the next wait longer, so that many busy queues do not get a thread
/// each.
void Workers::watch() {
  constexpr uint32_t kThreadsPerStep = 16;
  Lock lock(mutex_);
  for (;;) {
    watcher_sleeps_ = true;
    starved_.wait(lock, [&] { return waiting_count_ > searching_; });
    watcher_sleeps_ = false;
    const uint32_t awake = threads_ - sleeping_;
    const uint32_t extra = awake - std::min(awake, allowed_threads());
    const uint64_t started = runnables_started_;
    const uint64_t items = items_taken();
    lock.unlock();
    std::this_thread::sleep_for(kPatience * (1 + extra));
    lock.lock();
    if (waiting_count_ <= searching_ || runnables_started_ != started) continue;
    // Large kernels that are making progress are not stuck, and more threads would only compete for their cores.
    if (extra >= count_ && items_taken() != items) continue;
    for (uint32_t added = 0; added <= extra / kThreadsPerStep && waiting_count_ > searching_ && add_thread(); ++added) {
    }
  }
}

}  // namespace heddle::cpu
