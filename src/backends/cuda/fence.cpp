#include "backends/cuda/fence.h"

#include <chrono>

namespace heddle::cuda {
namespace {

// The driver gives elapsed times as floats, which no longer resolve a microsecond after this long.
constexpr uint64_t kAnchorLifeNs = 8'000'000'000;

}  // namespace

uint64_t Clock::now_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

uint64_t Clock::time_ns(cu::Event event) {
  const std::lock_guard lock(mutex_);
  if (anchor_ == nullptr) anchor_ = context_.get(cu::cuEventCreate, 0);
  if (anchor_ns_ == 0 || now_ns() - anchor_ns_ > kAnchorLifeNs) {
    context_.call(cu::cuEventRecord, anchor_, context_.service_stream());
    context_.call(cu::cuEventSynchronize, anchor_);
    anchor_ns_ = now_ns();
  }
  return anchor_ns_ + static_cast<int64_t>(1e6 * context_.get(cu::cuEventElapsedTime, anchor_, event));
}

Fence::Fence(Context& context, Clock& clock, bool timed)
    : context_(context), clock_(clock), event_(context.get(cu::cuEventCreate, timed ? 0 : cu::kEventUntimed)) {}

Fence::~Fence() { context_.release(cu::cuEventDestroy, event_); }

void Fence::record(cu::Stream stream) {
  context_.call(cu::cuEventRecord, event_, stream);
  release_waiters();
}

void Fence::release_waiters() {
  if (is_recorded_.exchange(1) == 0) is_recorded_.notify_all();
}

bool Fence::is_done() {
  const bool was_recorded = is_recorded();
  device().fault().check();
  return was_recorded && context_.poll(cu::cuEventQuery, event_);
}

void Fence::wait() {
  device().fault().check();
  is_recorded_.wait(0);
  device().fault().check();
  context_.call(cu::cuEventSynchronize, event_);
}

// The first result is cached, so that it does not change when the clock's anchor does.
uint64_t Fence::time_ns() {
  uint64_t unknown = 0;
  if (time_ns_ == 0) time_ns_.compare_exchange_strong(unknown, clock_.time_ns(event_));
  return time_ns_;
}

double Fence::seconds_since(heddle::Fence& earlier) {
  return 1e-3 * context_.get(cu::cuEventElapsedTime, static_cast<Fence&>(earlier).event_, event_);
}

}  // namespace heddle::cuda
