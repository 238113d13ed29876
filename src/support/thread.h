#pragma once

namespace heddle {

/// Starts a detached thread for the runtime, which does not inherit the caller's state (neutral_thread.h). `name` has
/// at most 15 characters. Returns false if the system cannot start a thread.
///
/// It takes a plain function because a std::thread allocates its state on the heap, which LeakSanitizer reports as a
/// leak in a forked child.
[[nodiscard]] bool start_thread(const char* name, void* (*body)(void*), void* argument) noexcept;

/// The same, for a method of an object that outlives the thread.
template <auto kMethod, class Object>
[[nodiscard]] bool start_thread(const char* name, Object* object) noexcept {
  const auto body = [](void* self) -> void* {
    (static_cast<Object*>(self)->*kMethod)();
    return nullptr;
  };
  return start_thread(name, body, object);
}

/// Whether `count` more threads can be started at this moment. Call it before using a library that aborts if they
/// cannot.
bool can_start_threads(unsigned count);

}  // namespace heddle
