#pragma once

namespace heddle {

/// Starts a detached thread of the runtime's own, which inherits nothing of the caller's (neutral_thread.h). `name` has
/// at most 15 characters. False if the system has no thread to give.
///
/// It takes a plain function because a std::thread owns some heap, which a forked child loses and LeakSanitizer
/// reports.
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

/// Whether the system has `count` more threads to give at this moment. For libraries that cannot survive a refusal.
bool can_start_threads(unsigned count);

}  // namespace heddle
