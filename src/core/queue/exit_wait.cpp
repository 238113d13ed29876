#include "core/queue/exit_wait.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "core/fork.h"
#include "support/error.h"

namespace heddle {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kPatienceWithSilence{5};
constexpr std::chrono::seconds kPatienceWithOutput{60};
constexpr std::chrono::microseconds kPause{200};

std::atomic<Clock::time_point> last_output{};

}  // namespace

// A forked child must not wait for its parent's work.
ExitWork ExitList::Entry::state() const { return fork_depth == heddle::fork_depth() ? look() : ExitWork::gone; }

void ExitList::add(std::function<ExitWork()> look) {
  const std::lock_guard lock(mutex_);
  // A GPU's driver has started by now, so this handler runs before the driver's own.
  if (!std::exchange(has_handler_, true)) on_exit([](int, void* self) { static_cast<ExitList*>(self)->wait(); }, this);
  if (entries_.size() >= next_sweep_) {
    std::erase_if(entries_, [](const Entry& old) { return old.state() == ExitWork::gone; });
    next_sweep_ = 2 * entries_.size();
  }
  entries_.push_back({std::move(look), fork_depth()});
}

void ExitList::wait() {
  // Do not block: the mutex may be held by a thread that did not survive a fork, or by this thread if a signal handler
  // called exit.
  std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || was_forked_during_a_call()) return;
  const std::vector<Entry> entries = std::exchange(entries_, {});
  has_handler_ = false;  // A later destructor may add more.
  lock.unlock();
  const Clock::time_point start = Clock::now();
  const auto deadline = [&] {
    return std::min(std::max(start, last_output.load()) + kPatienceWithSilence, start + kPatienceWithOutput);
  };
  for (const Entry& entry : entries) {
    for (; entry.state() == ExitWork::busy; std::this_thread::sleep_for(kPause)) {
      if (Clock::now() < deadline()) continue;
      if (warning_ != nullptr) std::fprintf(stderr, "heddle: %s\n", warning_);
      return;
    }
  }
}

void ExitWait::note_output() { last_output.store(Clock::now(), std::memory_order_relaxed); }

void ExitWait::add(std::weak_ptr<backend::Queue> queue) {
  static ExitList& list = *new ExitList(nullptr);
  list.add([reference = std::move(queue)] {
    try {
      const std::shared_ptr<backend::Queue> live = reference.lock();
      return live == nullptr ? ExitWork::gone : live->is_idle() ? ExitWork::idle : ExitWork::busy;
    } catch (const Error&) {
      return ExitWork::gone;
    }
  });
}

}  // namespace heddle
