#include "backends/cuda/activity.h"

#include <thread>
#include <utility>

#include "core/queue/host_threads.h"

namespace heddle::cuda {
namespace {

constexpr std::chrono::milliseconds kDrainPatience{200};
constexpr std::chrono::seconds kRestAfterFailedDrain{2};
constexpr std::chrono::microseconds kPause{50};

bool has_finished(const std::shared_ptr<Activity::Source>& source) { return source->has_finished(); }

}  // namespace

void Activity::list(Source& source) {
  const std::lock_guard lock(mutex_);
  busy_.insert(source.shared_from_this());
  source.is_listed_ = true;
}

void Activity::retire(Source& source) {
  const std::lock_guard lock(mutex_);
  if (busy_.erase(source.shared_from_this()) == 0 || source.has_finished()) return;
  retired_.push_back(source.shared_from_this());
  if (retired_.size() <= prune_size_) return;
  std::erase_if(retired_, has_finished);
  prune_size_ = 2 * retired_.size();
}

/// Drops finished sources, stopping at the first that is busy. Returns true if none is left, so the GPU is idle.
bool Activity::forget_finished() {
  const std::lock_guard lock(mutex_);
  for (; !busy_.empty(); busy_.erase(busy_.begin())) {
    Source& source = **busy_.begin();
    if (!source.has_finished()) return false;
    source.is_listed_ = false;
  }
  while (!retired_.empty() && retired_.back()->has_finished()) retired_.pop_back();
  return retired_.empty();
}

bool Activity::try_when_idle(const std::function<void()>& action) {
  const std::unique_lock gate(gate_, std::try_to_lock);
  if (!gate || !forget_finished()) return false;
  if (postponement_.use_count() == 1) run_releases();
  action();
  return true;
}

bool Activity::drain_for(const std::function<void()>& action) {
  if (Clock::now() < next_drain_.load()) return try_when_idle(action);
  ++drains_;
  const std::shared_ptr<void> draining(nullptr, [this](void*) { --drains_; });
  for (const auto deadline = Clock::now() + kDrainPatience; Clock::now() < deadline;
       std::this_thread::sleep_for(kPause)) {
    if (try_when_idle(action)) return true;
  }
  next_drain_ = Clock::now() + kRestAfterFailedDrain;
  return false;
}

void Activity::drain_in_background() noexcept {
  if (is_draining() || Clock::now() < next_drain_.load()) return;
  try {
    run_on_host_thread([this] { drain_for([] {}); });
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the releases wait for an idle moment instead.
  }
}

void Activity::when_idle(const std::function<void()>& action, Clock::time_point deadline) {
  while (!drain_for(action) && Clock::now() < deadline) std::this_thread::sleep_for(10 * kPause);
}

void Activity::release_when_idle(std::function<void()> release) {
  {
    const std::lock_guard lock(mutex_);
    releases_.push_back(std::move(release));
    has_releases_ = true;
  }
  try_releases();
}

void Activity::try_releases() {
  if (has_releases()) try_when_idle([] {});
}

void Activity::run_releases() {
  std::unique_lock lock(mutex_);
  const std::vector<std::function<void()>> releases = std::exchange(releases_, {});
  has_releases_ = false;
  lock.unlock();
  for (const auto& release : releases) release();
}

std::shared_ptr<const void> Activity::postpone_releases() {
  const std::shared_lock gate(gate_);
  return postponement_;
}

}  // namespace heddle::cuda
