// What every entry point is made of. It resolves handles, checks arguments and calls the core, all inside api(),
// which turns whatever is thrown into HIP's code and keeps the thread's last error.
#pragma once

#include <hip/hip_runtime_api.h>

#include <atomic>
#include <bit>
#include <memory>
#include <type_traits>

#include "core/handle_table.h"
#include "core/observer.h"
#include "frontends/hip/thread_state.h"
#include "support/error.h"

namespace heddle::hip {

/// An exception that carries an exact HIP error code. The core throws heddle::Error instead, which api() translates.
struct Refusal {
  hipError_t code;
};

[[noreturn]] void refuse(hipError_t code);

inline void need(bool condition, hipError_t code = hipErrorInvalidValue) {
  if (!condition) [[unlikely]]
    refuse(code);
}

/// Dereferences a pointer argument, and refuses a null one with `code`.
template <class T>
T& deref(T* pointer, hipError_t code = hipErrorInvalidValue) {
  need(pointer != nullptr, code);
  return *pointer;
}

/// Stores an optional result: does nothing if the caller passed null.
template <class T>
void offer(T* result, const std::type_identity_t<T>& value) {
  if (result != nullptr) *result = value;
}

constexpr bool has_only(unsigned long long flags, unsigned long long allowed) { return (flags & ~allowed) == 0; }

/// Range check for an enumeration that counts from 0. A program can pass any integer by casting it.
template <class Enum>
constexpr bool is_at_most(const Enum& value, Enum last) {
  return std::bit_cast<unsigned>(value) <= static_cast<unsigned>(last);
}

inline Handle to_handle(const void* opaque) { return reinterpret_cast<Handle>(opaque); }

template <class Opaque>
Opaque to_opaque(Handle handle) {
  return reinterpret_cast<Opaque>(handle);
}

template <class T>
std::shared_ptr<T> look_up(HandleTable<T>& table, const void* opaque, hipError_t code) {
  std::shared_ptr<T> object = table.find(to_handle(opaque));
  need(object != nullptr, code);
  return object;
}

/// A singleton T. It is never destroyed, because static destructors may still call HIP.
template <class T>
T& immortal() {
  static T* const object = new T;
  return *object;
}

/// Work that start-up code defers to the first API call, because start-up code must not open a device. Every call runs
/// the function until the function resets this to null.
inline constinit std::atomic<void (*)()> deferred_setup = nullptr;

/// The error code of a kernel's fault, or hipSuccess if none has faulted. It is sticky: every later call returns it.
hipError_t lasting_error();

/// Prints the error's message, once, if a code alone would not tell the user the cause.
void explain(const Error& error);

/// What every call does first: it throws a kernel's fault, and runs deferred_setup.
void prepare_call();

hipError_t run_api(hipError_t (*invoke)(const void*), const void* body, const char* call, Progress progress);

/// Runs `body`, which returns void or a hipError_t, as the API call named `call`.
template <class Body>
hipError_t api(const Body& body, const char* call = __builtin_FUNCTION(), Progress progress = Progress::hidden) {
  const auto invoke = [](const void* erased) {
    const Body& typed = *static_cast<const Body*>(erased);
    if constexpr (std::is_void_v<decltype(typed())>) {
      typed();
      return hipSuccess;
    } else {
      return typed();
    }
  };
  return run_api(invoke, &body, call, progress);
}

/// Like api(), for a call whose result can tell the program that work has finished, such as hipStreamQuery.
hipError_t progress_api(const auto& body, const char* call = __builtin_FUNCTION()) {
  return api(body, call, Progress::reported);
}

}  // namespace heddle::hip
