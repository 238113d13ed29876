#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace heddle {

namespace backend {
class Device;
}

/// Of two points of one queue, the one with the higher number follows all that the other does.
struct QueuePoint {
  uint64_t queue = 0;  // The id of its timeline, or 0 if it is not known.
  uint64_t number = 0;
};

/// One point in one queue: done when all that was submitted before it is. Back ends implement it. It may outlive its
/// queue, and any thread may use it. After a fault, every call throws that fault and none hangs.
class Fence {
 public:
  virtual ~Fence() = default;

  virtual backend::Device& device() const = 0;
  virtual bool is_done() = 0;
  virtual void wait() = 0;

  /// As is_done and wait, but for the core's own choices. The program does not learn the answer, so a checker says yes
  /// only for what the program has waited for.
  virtual bool has_passed() { return is_done(); }
  virtual void wait_until_passed() { wait(); }

  /// Whether it has passed, or its device has failed.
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
