// The entry to every driver call: checking the caller, counting calls, and the failures that tests plan.
#include "calls.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <utility>

#include "context.h"

namespace fake_cuda {
namespace {

struct Refusal {
  Result result;
};

struct PlannedFailure {
  std::string function;
  Result result;
  size_t skipped;
};

struct Calls {
  std::mutex mutex;
  pid_t started_in = 0;
  std::optional<PlannedFailure> planned;
  std::string failed;
  std::map<std::string, size_t> counts;
  std::map<std::string, size_t> objects;
  uint64_t last_handle = 0x1000;
};

Calls& calls() { return lasting<Calls>(); }

thread_local const char* activity = "a test";
thread_local bool runs_host_functions = false;

bool contains_any(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != name.npos; });
}

bool works_before_start(std::string_view function) { return contains_any(function, {"cuInit", "cuDriverGetVersion"}); }

/// The calls that get or set the current context touch only the thread's own state, so they never fail.
bool cannot_fail(std::string_view function) { return contains_any(function, {"Current"}); }

bool releases(std::string_view function) {
  return contains_any(function, {"Destroy", "Free", "Release", "Unload", "Unregister", "Unmap", "Close"});
}

Result planned_result(const char* function) {
  std::optional<PlannedFailure>& planned = calls().planned;
  if (!planned || (planned->function.empty() ? cannot_fail(function) : planned->function != function) ||
      planned->skipped-- != 0) {
    return Result::success;
  }
  const Result result = planned->result;
  planned.reset();
  calls().failed = function;
  if (result == Result::illegal_address || result == Result::launch_failed) fault_current_context(result);
  return result;
}

}  // namespace

std::mutex& driver_mutex() { return calls().mutex; }

Result call(const char* function, const std::function<void()>& body) {
  activity = function;
  rule(!runs_host_functions, "a host function must not call the driver");
  // This check comes before the lock, because a forked child may have inherited the mutex in its locked state.
  if (!works_before_start(function) && calls().started_in != getpid()) return kNotInitialized;
  const std::lock_guard lock(driver_mutex());
  ++calls().counts[function];
  const Result planned = planned_result(function);
  try {
    if (planned == Result::success || releases(function)) body();
  } catch (const Refusal& refusal) {
    return refusal.result;
  }
  return planned;
}

void refuse(Result result) { throw Refusal{result}; }

void rule(bool is_kept, const std::string& text) {
  if (is_kept) return;
  std::fprintf(stderr, "fake driver: %s broke a rule: %s\n", activity, text.c_str());
  std::abort();
}

void set_activity(const char* function) { activity = function; }
void forbid_calls_on_this_thread() { runs_host_functions = true; }
void count_object(const char* kind, int change) { calls().objects[kind] += change; }
uint64_t new_handle() { return calls().last_handle += 16; }

Machine& machine() { return lasting<Machine>(); }

void fail_call(const std::string& function, Result result, size_t skipped) {
  const std::lock_guard lock(driver_mutex());
  calls().planned = {function, result, skipped};
  calls().failed.clear();
}

std::string stop_failing() {
  const std::lock_guard lock(driver_mutex());
  calls().planned.reset();
  return std::exchange(calls().failed, {});
}

size_t call_count(const std::string& function) {
  const std::lock_guard lock(driver_mutex());
  return calls().counts[function];
}

std::map<std::string, size_t> live_objects() {
  const std::lock_guard lock(driver_mutex());
  std::erase_if(calls().objects, [](const auto& kind) { return kind.second == 0; });
  return calls().objects;
}

extern "C" {

Result cuInit(unsigned flags) {
  return call(__func__, [&] {
    rule(flags == 0, "the flags must be 0");
    need(!machine().gpus.empty(), kNoDevice);
    if (calls().started_in == 0) calls().started_in = getpid();
    need(calls().started_in == getpid(), kNotInitialized);
  });
}

Result cuDriverGetVersion(int* version) {
  return call(__func__, [&] { *version = machine().driver_version; });
}

Result cuGetErrorString(Result result, const char** text) {
  *text = result == Result::success ? "no error" : "the fake driver refuses";
  return Result::success;
}
}

}  // namespace fake_cuda
