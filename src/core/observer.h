// The hooks through which a tool watches a program from inside. HEDDLE_OBSERVER=NAME, which `heddle check` and `heddle
// trace` set, loads lib/heddle/libNAME.so along with the core. With no observer, a hook costs one null test.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/backend/device.h"
#include "core/device/device.h"

namespace heddle {

struct Allocation;
struct KernelIdentity;
class Graph;
class CommandStream;

/// Whether an API call can tell the program that work has finished, without waiting for it. If it cannot, any query
/// of a fence during the call is the runtime's own housekeeping, on which the program cannot count.
enum class Progress : uint8_t { hidden, reported };

/// An error that an API call returns.
struct CallError {
  const char* call = nullptr;  // A string with static lifetime.
  int code = 0;
  const char* code_name = nullptr;  // Null if the front end has no name for the code.
  bool is_kept = false;  // The error is stored as the thread's last error, which the program may ask for later.
};

/// The interface that a tool implements. An observer is never destroyed. Any thread may call any method, and only
/// open_devices and watch may throw.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Opens the process's devices, at the first call that needs one. A tool may substitute its own.
  virtual std::vector<std::unique_ptr<backend::Device>> open_devices() { return discover_devices(); }

  /// Lets the tool wrap a new stream's back-end queue. The returned queue sees every command, graph launch, fence, wait
  /// (implicit ones included) and synchronisation. The stream's device and kind are already set.
  virtual std::shared_ptr<backend::Queue> watch(std::shared_ptr<backend::Queue> queue, const CommandStream&) {
    return queue;
  }

  /// An allocation was added to the registry (core/memory/memory.h), or removed from it.
  virtual void allocated(const std::shared_ptr<const Allocation>&) {}
  virtual void released(const Allocation&) {}

  /// The program is responsible for freeing this memory, although the front end also keeps a reference to it.
  virtual void handed_to_program(const Allocation&) {}

  /// The device is about to release all that the program left allocated.
  virtual void resetting(const Device&) {}

  /// Called before and after an API call. Calls may nest. `call` has static lifetime. `result` is the API's own code,
  /// and 0 is success.
  virtual void entered(const char* /*call*/, Progress) {}
  virtual void left(const char* /*call*/, int /*result*/) {}

  /// Called after `left` if the result is an error, and not merely an answer such as "not ready".
  virtual void failed(const CallError&) {}
  /// The program has asked for its thread's last error.
  virtual void last_error_read() {}

  /// Called on one thread, before and after a kernel is compiled or loaded from the cache. `symbol` is a mangled name.
  virtual void compiling(const KernelIdentity&, const std::string& /*symbol*/) {}
  virtual void compiled(bool /*was_cached*/) {}

  /// An executable graph was made from the given graph.
  virtual void instantiated(const Graph&) {}
};

/// Null unless a tool is watching. It is set before any library that uses the core starts.
[[gnu::visibility("default")]] extern Observer* const observer;

/// Runs an API call's body, which returns the API's code, and tells the observer.
auto observe_call(const char* call, Progress progress, const auto& body) {
  if (!observer) [[likely]]
    return body();
  observer->entered(call, progress);
  const auto result = body();
  observer->left(call, static_cast<int>(result));
  return result;
}

/// A scope guard that reports a compilation to the observer.
struct ObservedCompilation {
  ObservedCompilation(const KernelIdentity& kernel, const std::string& symbol) {
    if (observer) observer->compiling(kernel, symbol);
  }
  ObservedCompilation(const ObservedCompilation&) = delete;
  ~ObservedCompilation() {
    if (observer) observer->compiled(was_cached);
  }

  bool was_cached = false;
};

/// The scope-guard form of observe_call, for an API that throws its errors.
class ObservedCall {
 public:
  explicit ObservedCall(const char* call) : call_(call) {
    if (observer) observer->entered(call, Progress::reported);
  }
  ObservedCall(const ObservedCall&) = delete;
  ~ObservedCall() {
    if (observer) observer->left(call_, 0);
  }

 private:
  const char* call_;
};

}  // namespace heddle

/// What a tool's library exports. It runs before main, so it starts no thread and opens no device.
extern "C" [[gnu::visibility("default")]] heddle::Observer* heddle_make_observer();
