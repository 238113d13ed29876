#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace heddle {

namespace backend {
class Device;
}

/// A position in a queue. Of two points in one queue, the one with the higher number follows all the work that the
/// other follows.
struct QueuePoint {
  uint64_t queue = 0;  // The id of the queue's QueueTimeline, or 0 if it is not known.
  uint64_t number = 0;
};

/// A point in a queue, which is done when all the work submitted before it is. Back ends implement it. It may outlive
/// its queue, and any thread may use it. After a fault, every call throws that fault and none hangs.
class Fence {
 public:
  virtual ~Fence() = default;

  virtual backend::Device& device() const = 0;
  virtual bool is_done() = 0;
  virtual void wait() = 0;

  /// As is_done and wait, but for the core's internal decisions, such as reusing memory. The program learns nothing
  /// from these calls, so the checker does not count them as synchronisation, and its has_passed is true only of work
  /// that the program has waited for.
  virtual bool has_passed() { return is_done(); }
  virtual void wait_until_passed() { wait(); }

  /// As has_passed, but returns true after a fault instead of throwing.
  bool has_ended();

  /// When it was reached, on the clock of Device::now_ns. Only for a timed fence that is done.
  virtual uint64_t time_ns() = 0;

  /// Both fences are timed, done, and of one device.
  virtual double seconds_since(Fence& earlier) { return static_cast<int64_t>(time_ns() - earlier.time_ns()) * 1e-9; }

  QueuePoint point;  // The core sets it.
};

/// Calls `function` once the fence is done or its device has faulted, on a thread that may call the runtime.
void on_completion(std::shared_ptr<Fence> fence, std::function<void()> function);

}  // namespace heddle
