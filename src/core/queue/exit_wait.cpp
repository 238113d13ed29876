#include "core/queue/exit_wait.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

#include "core/fork.h"
#include "support/error.h"

namespace heddle {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kPatienceWithSilence{5};
constexpr std::chrono::seconds kPatienceWithOutput{60};
constexpr std::chrono::microseconds kPause{200};

std::atomic<Clock::time_point> last_output{};

struct Included {
  std::weak_ptr<backend::Queue> queue;
  unsigned fork_depth = 0;  // A child has none of its parent's work.
};

struct Queues {
  std::mutex mutex;
  std::vector<Included> all;
};

Queues& queues() {
  static Queues& instance = *new Queues;
  return instance;
}

bool is_busy(const Included& included) {
  try {
    const std::shared_ptr<backend::Queue> queue = included.queue.lock();
    return included.fork_depth == fork_depth() && queue != nullptr && !queue->is_idle();
  } catch (const Error&) {
    return false;
  }
}

void wait_for_queues() {
  // The holder may be a thread that a fork has lost, or this one, interrupted by a signal.
  std::unique_lock lock(queues().mutex, std::try_to_lock);
  if (!lock) return;
  const std::vector<Included> all = queues().all;
  lock.unlock();
  const Clock::time_point start = Clock::now();
  const auto deadline = [&] {
    return std::min(std::max(start, last_output.load()) + kPatienceWithSilence, start + kPatienceWithOutput);
  };
  while (std::ranges::any_of(all, is_busy) && Clock::now() < deadline()) std::this_thread::sleep_for(kPause);
}

}  // namespace

void ExitWait::note_output() { last_output.store(Clock::now(), std::memory_order_relaxed); }

void ExitWait::add(std::weak_ptr<backend::Queue> queue) {
  // A GPU's driver has started by now, so this handler runs before the driver's own.
  [[maybe_unused]] static const int registered = std::atexit(wait_for_queues);
  const std::lock_guard lock(queues().mutex);
  std::vector<Included>& all = queues().all;
  if (all.size() == all.capacity()) std::erase_if(all, [](const Included& old) { return old.queue.expired(); });
  all.push_back({std::move(queue), fork_depth()});
}

}  // namespace heddle
