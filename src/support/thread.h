#pragma once

namespace heddle {

/// Starts a detached thread of the runtime's own, which takes none of the program's signals. `name` has at most 15
/// characters. False if the system has no thread to give.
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

}  // namespace heddle
