#include "backends/cuda/poller.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "support/error.h"
#include "support/thread.h"

namespace heddle::cuda {
namespace {

constexpr std::chrono::microseconds kSpinTime{200};
constexpr std::chrono::microseconds kLongestPause{500};
constexpr int kWaitsPerPause = 16;  // A sleep lasts 1/16 of the wait so far, so it adds little latency.

}  // namespace

void Poller::start() {
  const std::lock_guard lock(mutex_);
  if (!has_started_) has_started_ = start_thread<&Poller::run>(thread_name_, this);
  require(has_started_, Status::system, "the system cannot start a thread to watch the GPU");
}

void Poller::add(Task task) {
  const std::lock_guard lock(mutex_);
  added_.push_back(std::move(task));
  changed_.notify_one();
}

void Poller::run() {
  using Clock = std::chrono::steady_clock;
  std::list<Task> tasks;
  for (Clock::time_point last_news = Clock::now();; std::this_thread::yield()) {
    {
      std::unique_lock lock(mutex_);
      const auto has_added = [&] { return !added_.empty(); };
      if (const Clock::duration waited = Clock::now() - last_news; tasks.empty()) {
        changed_.wait(lock, has_added);
      } else if (waited > kSpinTime) {
        changed_.wait_for(lock, std::min<Clock::duration>(waited / kWaitsPerPause, kLongestPause), has_added);
      }
      if (has_added()) last_news = Clock::now();
      tasks.splice(tasks.end(), added_);
    }
    tasks.remove_if([&](const Task& task) {
      const Outcome outcome = task();
      if (outcome != Outcome::no_news) last_news = Clock::now();
      return outcome == Outcome::finished;
    });
  }
}

}  // namespace heddle::cuda
