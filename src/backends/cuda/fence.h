#pragma once

#include <memory>
#include <mutex>

#include "backends/cuda/context.h"
#include "core/queue/fence.h"

namespace heddle::cuda {

/// Converts the times of a GPU's events to the host's steady clock. The driver gives only the time between two events,
/// so each is measured from an anchor event whose host time is known.
class Clock {
 public:
  explicit Clock(Context& context) : context_(context) {}

  static uint64_t now_ns();

  /// `event` is timed and done.
  uint64_t time_ns(cu::Event event);

 private:
  Context& context_;
  std::mutex mutex_;
  cu::Event anchor_ = nullptr;
  uint64_t anchor_ns_ = 0;
};

/// A driver event that is recorded once: immediately, or when its queue's backlog (queue.h) reaches it.
class Fence final : public heddle::Fence {
 public:
  Fence(Context& context, Clock& clock, bool timed);
  ~Fence() override;

  cu::Event event() const { return event_; }

  void record(cu::Stream stream);
  /// Wakes threads that wait for the event to be recorded. After a fault, it is called without `record`.
  void release_waiters();
  bool is_recorded() const { return is_recorded_ != 0; }

  backend::Device& device() const override { return context_.device(); }
  bool is_done() override;
  void wait() override;
  uint64_t time_ns() override;
  double seconds_since(heddle::Fence& earlier) override;

 private:
  Context& context_;
  Clock& clock_;
  const cu::Event event_;
  std::atomic<int> is_recorded_ = 0;  // An int, so that waiting on it uses a futex directly.
  std::atomic<uint64_t> time_ns_ = 0;
};

}  // namespace heddle::cuda
