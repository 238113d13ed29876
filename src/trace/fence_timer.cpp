#include "trace/fence_timer.h"

#include <unistd.h>

#include <cstdlib>
#include <thread>
#include <vector>

#include "support/error.h"
#include "support/thread.h"
#include "trace/log.h"
#include "trace/work.h"

namespace heddle::trace {
namespace {

constexpr std::chrono::milliseconds kCollectionPeriod{10};

class Collector {
 public:
  static Collector& get() {
    static auto* const collector = new Collector;
    return *collector;
  }

  void add(std::shared_ptr<FenceTimer> timer) {
    const std::lock_guard lock(mutex_);
    timers_.push_back(std::move(timer));
  }

 private:
  // The GPU's driver has started by now, so this exit handler runs before the driver's own.
  Collector() {
    std::atexit([] {
      if (getpid() == get().process_) get().collect(true);
    });
    // If the thread cannot start, everything is still collected at exit.
    std::ignore = start_thread<&Collector::collect_at_intervals>("heddle-tracer", this);
  }

  void collect_at_intervals() {
    while (collect(false)) std::this_thread::sleep_for(kCollectionPeriod);
  }

  bool collect(bool is_last) {
    const std::lock_guard lock(mutex_);
    if (has_ended_) return false;
    has_ended_ = is_last;
    std::erase_if(timers_, [](const std::shared_ptr<FenceTimer>& timer) {
      const bool has_queue = timer.use_count() > 1;
      return !timer->collect() && !has_queue;
    });
    return true;
  }

  const pid_t process_ = getpid();
  std::mutex mutex_;
  std::vector<std::shared_ptr<FenceTimer>> timers_;
  bool has_ended_ = false;
};

}  // namespace

std::shared_ptr<FenceTimer> FenceTimer::create() {
  auto timer = std::make_shared<FenceTimer>();
  Collector::get().add(timer);
  return timer;
}

void FenceTimer::add(const Record& submission, std::shared_ptr<Fence> before, std::shared_ptr<Fence> after) {
  const std::lock_guard lock(pending_mutex_);
  pending_.push_back({&submission, std::move(before), std::move(after)});
}

bool FenceTimer::collect() noexcept {
  const std::lock_guard collecting(collect_mutex_);
  std::unique_lock lock(pending_mutex_);
  // Take only those that are pending now, or a busy submitter could keep this loop going for ever.
  for (size_t left = pending_.size(); left != 0; --left) {
    const Pending first = pending_.front();
    lock.unlock();
    if (!collect_first(first)) return true;
    lock.lock();
    pending_.pop_front();
  }
  return !pending_.empty();
}

bool FenceTimer::collect_first(const Pending& first) {
  try {
    const bool is_finished = first.after->is_done();
    if (running_ == nullptr && (is_finished || first.before->is_done())) {
      const Record& submission = *first.submission;
      running_ =
          &publish_work(submission, Kind::execution, submission.queue, submission.sequence, first.before->time_ns());
    }
    if (!is_finished) return false;
    running_->end_ns = running_->begin_ns + uint64_t(1e9 * first.after->seconds_since(*first.before));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): after a fault, the driver tells no times.
  }
  running_ = nullptr;
  return true;
}

}  // namespace heddle::trace
