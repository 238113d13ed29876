#pragma once

#include <memory>
#include <mutex>

#include "backends/cuda/context.h"
#include "core/queue/fence.h"

namespace heddle::cuda {

/// Puts a GPU's events on the host's steady clock. The driver only tells how far apart two events are.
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

/// One of the driver's events, recorded once: at once, or when its queue's backlog gets there.
class Fence final : public heddle::Fence {
 public:
  Fence(Context& context, Clock& clock, bool timed);
  ~Fence() override;

  cu::Event event() const { return event_; }

  void record(cu::Stream stream);
  /// In place of `record`, after a fault.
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
  std::atomic<int> is_recorded_ = 0;  // As wide as a futex.
  std::atomic<uint64_t> time_ns_ = 0;
};

}  // namespace heddle::cuda
