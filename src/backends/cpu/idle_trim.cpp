#include "backends/cpu/idle_trim.h"

#include <pthread.h>

#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "support/thread.h"

namespace heddle::cpu {
namespace {

constexpr std::chrono::milliseconds kPause{500};

}  // namespace

class IdleTrim::Timer {
 public:
  static Timer& instance() {
    static Timer* const timer = [] {
      pthread_atfork([] { instance().mutex_.lock(); }, [] { instance().mutex_.unlock(); },
                     [] { instance().restart_after_fork(); });
      return new Timer;
    }();
    return *timer;
  }

  /// Returns false if the timer's thread cannot be started.
  bool add(IdleTrim& idle) {
    const std::lock_guard lock(mutex_);
    if (!has_thread_) has_thread_ = start_thread<&Timer::run>("heddle-trim", this);
    if (has_thread_) waiting_.insert(&idle);
    return has_thread_;
  }

  /// Returns false if the timer has run the trim already.
  bool remove(IdleTrim& idle) {
    const std::lock_guard lock(mutex_);
    return waiting_.erase(&idle) != 0;
  }

 private:
  void run() {
    for (bool goes_on = true; goes_on;) {
      std::this_thread::sleep_for(kPause / 4);
      const std::lock_guard lock(mutex_);
      std::erase_if(waiting_, [now = Clock::now()](const IdleTrim* idle) {
        if (idle->due_ <= now) idle->trim_();
        return idle->due_ <= now;
      });
      goes_on = has_thread_ = !waiting_.empty();
    }
  }

  void restart_after_fork() {
    has_thread_ = false;
    mutex_.unlock();
  }

  std::mutex mutex_;
  std::set<IdleTrim*> waiting_;
  bool has_thread_ = false;
};

IdleTrim::~IdleTrim() {
  if (may_be_due_) stop_timer();
}

void IdleTrim::stop_timer() { may_be_due_ = Timer::instance().remove(*this); }

void IdleTrim::end_use() noexcept {
  const Clock::time_point now = Clock::now();
  const bool follows_closely = now < due_;
  if (std::exchange(is_large_, false)) due_ = now + kPause;
  may_be_due_ = follows_closely && Timer::instance().add(*this);
  if (!may_be_due_) trim_();
}

}  // namespace heddle::cpu
