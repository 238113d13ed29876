// Loading code, growing the stacks and freeing memory all make NVIDIA's driver wait until the whole context is idle,
// and keep every other thread from launching meanwhile. Behind a kernel that waits for the host, that is a deadlock.
// So the back end knows which of its streams are busy, and makes such calls only when none is.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_set>
#include <vector>

namespace heddle::cuda {

/// Tracks which of one GPU's streams are busy, and runs such calls when none is.
class Activity {
 public:
  using Clock = std::chrono::steady_clock;

  /// Something that can be given work, such as a stream.
  class Source : public std::enable_shared_from_this<Source> {
   public:
    virtual ~Source() = default;

    /// Whether all its work is done. True after a fault too.
    virtual bool has_finished() noexcept = 0;

   private:
    friend class Activity;
    std::atomic<bool> is_listed_ = false;
  };

  /// Hold the returned lock while submitting work to the source. The source then counts as busy, and is kept alive,
  /// until that work is seen to have finished.
  std::shared_lock<std::shared_mutex> use(Source& source) {
    std::shared_lock lock(gate_);
    if (!source.is_listed_.load(std::memory_order_relaxed)) list(source);
    return lock;
  }

  /// Call this when a source will get no more work, so that it is dropped once it has finished.
  void retire(Source& source);

  /// If the GPU is idle, calls `action` while keeping new work off it, and returns true. Otherwise returns false at
  /// once.
  bool try_when_idle(const std::function<void()>& action);

  /// As try_when_idle, but waits a short while, during which queues hold back new work so that the GPU can drain. After
  /// a timeout it does not wait again for some time, so that a kernel which never ends costs other queues little.
  bool drain_for(const std::function<void()>& action);
  bool is_draining() const { return drains_.load(std::memory_order_relaxed) != 0; }

  /// Drains the GPU on a host thread, so that postponed releases can run. Does nothing if no thread is available.
  void drain_in_background() noexcept;

  /// Repeats drain_for until `action` has run or the deadline has passed.
  void when_idle(const std::function<void()>& action, Clock::time_point deadline = Clock::time_point::max());

  /// Calls `release`, which must not throw, now or at a later time when the GPU is idle.
  void release_when_idle(std::function<void()> release);
  bool has_releases() const { return has_releases_.load(std::memory_order_relaxed); }
  void try_releases();

  /// No release runs while the result is kept. For work in another context, which may be using the released objects.
  std::shared_ptr<const void> postpone_releases();

 private:
  void list(Source& source);
  bool forget_finished();
  void run_releases();

  std::shared_mutex gate_;
  std::atomic<uint32_t> drains_ = 0;
  std::atomic<Clock::time_point> next_drain_{};
  std::atomic<bool> has_releases_ = false;
  const std::shared_ptr<const void> postponement_ = std::make_shared<char>();

  std::mutex mutex_;
  std::unordered_set<std::shared_ptr<Source>> busy_;  // Sources that have not yet been seen to finish.
  std::vector<std::shared_ptr<Source>> retired_;      // The same, for sources that get no more work.
  size_t prune_size_ = 0;
  std::vector<std::function<void()>> releases_;
};

}  // namespace heddle::cuda
