#pragma once

#include <atomic>
#include <mutex>

#include "backends/cuda/activity.h"
#include "backends/cuda/driver.h"
#include "core/backend/device.h"

namespace heddle::cuda {

/// A GPU's primary context, which starts at its first use, and the way that any thread calls the driver in it.
class Context {
 public:
  Context(backend::Device& device, cu::Device gpu) : device_(device), gpu_(gpu) {}

  /// For another context of the same GPU, which the caller owns.
  Context(const Context& primary, cu::Context other)
      : device_(primary.device_), gpu_(primary.gpu_), handle_(other), may_stay_current_(false) {}

  /// Makes the context the thread's current one, and then puts back that of the driver's other user.
  class Scope {
   public:
    explicit Scope(Context& context) {
      // Asking is cheaper than setting.
      cu::cuCtxGetCurrent(&previous_);
      if (previous_ == context.handle()) return;
      cu::cuCtxSetCurrent(context.handle());
      must_restore_ = previous_ != nullptr || !context.may_stay_current_;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      if (must_restore_) cu::cuCtxSetCurrent(previous_);
    }

   private:
    cu::Context previous_ = nullptr;
    bool must_restore_ = false;
  };

  backend::Device& device() const { return device_; }
  cu::Device gpu() const { return gpu_; }
  Activity& activity() { return activity_; }

  /// Whether the driver has said that it has shut down, as the process exits.
  bool has_ended() const { return has_ended_; }

  cu::Context handle() {
    const cu::Context started = handle_.load(std::memory_order_acquire);
    return started != nullptr ? started : start();
  }

  /// Calls the driver and returns what it says. It cannot throw once the context has started.
  cu::Result attempt(const auto& symbol, auto... arguments) {
    const Scope scope(*this);
    return symbol(arguments...);
  }

  /// For destructors, whose objects show that the context has started.
  void release(const auto& symbol, auto object) noexcept { attempt(symbol, object); }

  /// As release, for what queued work may be using. It does not wait.
  void release_when_idle(const auto& symbol, auto object) noexcept {
    activity_.release_when_idle([this, &symbol, object] { release(symbol, object); });
  }

  /// Throws if the driver refuses. What tells of a failed kernel also raises the device's fault.
  void call(const auto& symbol, auto... arguments) { check(symbol.name, attempt(symbol, arguments...)); }

  /// For a function whose first parameter receives its result.
  template <class Value, class... Rest>
  Value get(const cu::Symbol<cu::Result(Value*, Rest...)>& symbol, auto... arguments) {
    Value value{};
    call(symbol, &value, arguments...);
    return value;
  }

  /// For a query: whether the work is done.
  bool poll(const auto& symbol, auto object) {
    const cu::Result result = attempt(symbol, object);
    if (result != cu::Result::not_ready) check(symbol.name, result);
    return result == cu::Result::success;
  }

  void check(const char* function, cu::Result result) {
    if (result != cu::Result::success) [[unlikely]]
      throw_failure(function, result);
  }

  /// For the back end's own short work, which waits for none of the program's.
  cu::Stream service_stream();

 private:
  cu::Context start();
  [[noreturn]] void throw_failure(const char* function, cu::Result result);

  backend::Device& device_;
  const cu::Device gpu_;
  std::atomic<cu::Context> handle_ = nullptr;
  // On a thread that has none. CUDA's runtime would choose the first GPU's for such a thread too.
  const bool may_stay_current_ = gpu_ == 0;
  std::atomic<bool> has_ended_ = false;
  Activity activity_;
  std::mutex mutex_;
  cu::Stream service_stream_ = nullptr;
};

/// The context of a device of this back end.
Context& context_of(backend::Device& device);

}  // namespace heddle::cuda
