// What every function of the fake driver does on entry. A call can go wrong in two ways: `refuse` returns an error that
// a correct caller can meet, and `rule` ends the process because the caller made a mistake.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "control.h"

namespace fake_cuda {

using cu::Result;

// Results that the back end has no name for.
inline constexpr Result kNotInitialized{3};
inline constexpr Result kDeviceUnavailable{46};
inline constexpr Result kNoDevice{100};
inline constexpr Result kInvalidDevice{101};
inline constexpr Result kInvalidContext{201};
inline constexpr Result kPeerAccessUnsupported{217};
inline constexpr Result kInvalidPtx{218};
inline constexpr Result kUnsupportedPtxVersion{222};
inline constexpr Result kInvalidHandle{400};
inline constexpr Result kNotFound{500};
inline constexpr Result kPeerAccessNotEnabled{705};
inline constexpr Result kCooperativeLaunchTooLarge{720};
inline constexpr Result kGraphUpdateFailure{910};

/// Guards all of the fake's state. A call holds it, except while it waits.
std::mutex& driver_mutex();

/// Runs the body of a driver function. Returns the error that the body passed to `refuse`, or else success.
Result call(const char* function, const std::function<void()>& body);

/// Ends the call with an error that a correct caller can meet, such as a lack of memory.
[[noreturn]] void refuse(Result result);

inline void need(bool condition, Result result = Result::invalid_value) {
  if (!condition) refuse(result);
}

/// Ends the process if the caller has made a mistake, which the real driver might refuse, or might let pass.
void rule(bool is_kept, const std::string& text);

/// Names the function that this thread is running, for the message about a broken rule.
void set_activity(const char* function);

/// Marks this thread as the one that runs host functions, which must not call the driver.
void forbid_calls_on_this_thread();

/// Keeps live_objects up to date.
void count_object(const char* kind, int change);

/// State that outlives the process's exit handlers, which may still call the driver.
template <class State>
State& lasting() {
  static State& state = *new State;
  return state;
}

uint64_t new_handle();

/// The live objects of one kind. No handle is issued twice, so a stale one is always noticed.
template <class Handle, class Object>
class Table {
 public:
  static Handle add(std::shared_ptr<Object> object) {
    const auto handle = reinterpret_cast<Handle>(new_handle());
    all().emplace(handle, std::move(object));
    count_object(Object::kKind, 1);
    return handle;
  }

  static std::shared_ptr<Object> get(Handle handle) {
    const auto found = all().find(handle);
    rule(found != all().end(), std::string("the handle must be of a live ") + Object::kKind);
    return found->second;
  }

  static void remove(Handle handle) {
    get(handle);
    all().erase(handle);
    count_object(Object::kKind, -1);
  }

  static auto& all() { return lasting<std::map<Handle, std::shared_ptr<Object>>>(); }
};

}  // namespace fake_cuda

/// Exports `function` as `name`, in such a way that dlsym finds nothing if the driver is older than `version`.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared.
#define EXPORT_SINCE(version, name, function)                                                      \
  extern "C" void* resolve_##name() {                                                              \
    return machine().driver_version >= (version) ? reinterpret_cast<void*>(&(function)) : nullptr; \
  }                                                                                                \
  extern "C" void name() __attribute__((ifunc("resolve_" #name)))
// NOLINTEND(bugprone-macro-parentheses)
