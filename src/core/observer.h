// How a tool watches a program from inside. HEDDLE_OBSERVER=NAME loads lib/heddle/libNAME.so along with the core.
// `heddle check` and `heddle trace` set it. Without it, each place that would call the observer tests one pointer.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/backend/device.h"
#include "core/device/device.h"

namespace heddle {

struct Allocation;
class Graph;
class CommandStream;

/// Whether an API call can tell the program that work has finished, without waiting for it. If it cannot, any query
/// of a fence during the call is the runtime's own housekeeping, on which the program cannot count.
enum class Progress : uint8_t { hidden, reported };

/// An error that an API call returns.
struct CallError {
  const char* call = nullptr;  // It lives for ever.
  int code = 0;
  const char* code_name = nullptr;  // Null if the front end has none for it.
  bool is_kept = false;             // As the thread's last error, which the program may ask for later.
};

/// Never destroyed. Any thread may call any method, and only the first two may throw.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The process's devices, at the first call that needs any. A tool may give devices of its own making.
  virtual std::vector<std::unique_ptr<backend::Device>> open_devices() { return discover_devices(); }

  /// The queue that a new stream is to use in place of the back end's. It sees every command, graph launch, fence and
  /// wait, the implicit ones included, and every synchronisation. The stream has its device and kind already.
  virtual std::shared_ptr<backend::Queue> watch(std::shared_ptr<backend::Queue> queue, const CommandStream&) {
    return queue;
  }

  /// Memory has entered the registry, or has left it.
  virtual void allocated(const std::shared_ptr<const Allocation>&) {}
  virtual void released(const Allocation&) {}

  /// It is for the program to free this memory, although the front end keeps a reference to it.
  virtual void handed_to_program(const Allocation&) {}

  /// The device is about to release all that the program left allocated.
  virtual void resetting(const Device&) {}

  /// Around an API call. Calls may nest. `call` lives for ever. `result` is the API's own code, and 0 is success.
  virtual void entered(const char* /*call*/, Progress) {}
  virtual void left(const char* /*call*/, int /*result*/) {}

  /// After `left`, for a code that is an error and not merely an answer, such as "not ready".
  virtual void failed(const CallError&) {}
  /// The program has asked for its thread's last error.
  virtual void last_error_read() {}

  /// Around the making or loading of a kernel's code, within one thread. `kernel` is mangled.
  virtual void compiling(const std::string& /*kernel*/) {}
  virtual void compiled(bool /*was_cached*/) {}

  /// An executable graph was made from this one.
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

/// Tells the observer of a compilation that lasts as long as this does.
struct ObservedCompilation {
  explicit ObservedCompilation(const std::string& kernel) {
    if (observer) observer->compiling(kernel);
  }
  ObservedCompilation(const ObservedCompilation&) = delete;
  ~ObservedCompilation() {
    if (observer) observer->compiled(was_cached);
  }

  bool was_cached = false;
};

/// As observe_call, for an API that throws its errors. The call lasts as long as this does.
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
