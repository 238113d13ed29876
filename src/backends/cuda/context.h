#pragma once

#include <atomic>
#include <mutex>

#include "backends/cuda/activity.h"
#include "backends/cuda/driver.h"
#include "core/backend/device.h"

namespace heddle::cuda {

/// A GPU's primary context, which starts at its first use. Its methods let any thread call the driver in that context.
class Context {
 public:
  Context(backend::Device& device, cu::Device gpu) : device_(device), gpu_(gpu) {}

  /// For another context of the same GPU, which the caller owns.
  Context(const Context& primary, cu::Context other)
      : device_(primary.device_), gpu_(primary.gpu_), handle_(other), may_stay_current_(false) {}

  /// Makes the context current on this thread, and afterwards restores the one that other code had made current.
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

  /// Calls a driver function and returns its result code. It cannot throw once the context has started.
  cu::Result attempt(const auto& symbol, auto... arguments) {
    const Scope scope(*this);
    return symbol(arguments...);
  }

  /// Calls a driver function that destroys an object, and ignores errors. It cannot throw, since the object's existence
  /// proves that the context has started.
  void release(const auto& symbol, auto object) noexcept { attempt(symbol, object); }

  /// As release, for an object that queued work may be using. The call is postponed until the GPU is idle.
  void release_when_idle(const auto& symbol, auto object) noexcept {
    activity_.release_when_idle([this, &symbol, object] { release(symbol, object); });
  }

  /// Calls a driver function and throws if it fails. An error that means a failed kernel also raises the device's
  /// fault.
  void call(const auto& symbol, auto... arguments) { check(symbol.name, attempt(symbol, arguments...)); }

  /// As call, for a function that writes its result through its first parameter. Returns that result.
  template <class Value, class... Rest>
  Value get(const cu::Symbol<cu::Result(Value*, Rest...)>& symbol, auto... arguments) {
    Value value{};
    call(symbol, &value, arguments...);
    return value;
  }

  /// Calls a function such as cuStreamQuery, and returns whether the work is done.
  bool poll(const auto& symbol, auto object) {
    const cu::Result result = attempt(symbol, object);
    if (result != cu::Result::not_ready) check(symbol.name, result);
    return result == cu::Result::success;
  }

  void check(const char* function, cu::Result result) {
    if (result != cu::Result::success) [[unlikely]]
      throw_failure(function, result);
  }

  /// A stream for the back end's own short operations, which never wait behind the program's work.
  cu::Stream service_stream();

 private:
  cu::Context start();
  [[noreturn]] void throw_failure(const char* function, cu::Result result);

  backend::Device& device_;
  const cu::Device gpu_;
  std::atomic<cu::Context> handle_ = nullptr;
  // Whether a Scope may leave this context current on a thread that had none. The CUDA runtime would choose the first
  // GPU's context for such a thread too.
  const bool may_stay_current_ = gpu_ == 0;
  std::atomic<bool> has_ended_ = false;
  Activity activity_;
  std::mutex mutex_;
  cu::Stream service_stream_ = nullptr;
};

/// The context of a device of this back end.
Context& context_of(backend::Device& device);

}  // namespace heddle::cuda
