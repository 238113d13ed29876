// The boundary of a library. Code inside it throws, and an entry point turns what was thrown into the library's status.
#pragma once

#include <cstdint>
#include <type_traits>

namespace heddle::libraries {

/// Why a call failed, as finely as any library's statuses tell causes apart. An engine throws one with `need`, and each
/// front maps it to a status of its own. The core's Error is translated to a Cause too.
enum class Cause : uint8_t {
  invalid_handle,   // The library's handle or plan is null, destroyed or of another type.
  invalid_pointer,  // A null pointer, an unknown descriptor, or memory that is too small.
  invalid_size,     // A bad size, increment or leading dimension.
  invalid_enum,     // A value that the enumeration does not have.
  invalid_value,    // Any other bad argument.
  not_supported,    // This includes capturing a routine that returns a result to the host.
  not_initialized,  // There is no device, or the library beneath is missing.
  out_of_memory,
  execution_failed,  // The device has faulted, or the library beneath has failed.
  internal,
};

[[noreturn]] void refuse(Cause cause);

/// For a front: fails the call with a status that no Cause stands for.
[[noreturn]] void refuse_with(int status);

inline void need(bool condition, Cause cause = Cause::invalid_value) {
  if (!condition) [[unlikely]]
    refuse(cause);
}

/// Dereferences a pointer argument, and refuses a null one.
template <class T>
T& deref(T* pointer, Cause cause = Cause::invalid_pointer) {
  need(pointer != nullptr, cause);
  return *pointer;
}

/// Returns an enumerator's distance from `first`, and refuses one outside [first, last].
inline int index_in(int value, int first, int last) {
  need(first <= value && value <= last, Cause::invalid_enum);
  return value - first;
}

/// The name of the outermost entry point that the calling thread is in. It has static lifetime.
const char* current_call();

/// How one front reports failures. Success is 0.
struct Statuses {
  int (*status_for)(Cause);
  const char* (*name_of)(int status);
};

int run_call(const Statuses& statuses, const char* name, int (*invoke)(const void*), const void* body) noexcept;

/// Runs the bodies of a front's entry points, and tells the tracer and the checker of each call. `kStatusFor` maps a
/// Cause to a `Status`, and `kNameOf` gives a status's name as a static string.
template <class Status, auto kStatusFor, auto kNameOf>
struct Api {
  static constexpr Statuses kStatuses{[](Cause cause) -> int { return kStatusFor(cause); },
                                      [](int status) -> const char* { return kNameOf(static_cast<Status>(status)); }};

  /// `body` returns nothing, or a status that is an answer and no mistake of the caller's, such as "zero pivot".
  template <class Body>
  Status operator()(const Body& body, const char* name = __builtin_FUNCTION()) const {
    const auto invoke = [](const void* erased) -> int {
      const Body& typed = *static_cast<const Body*>(erased);
      if constexpr (std::is_void_v<decltype(typed())>) {
        typed();
        return 0;
      } else {
        return typed();
      }
    };
    return static_cast<Status>(run_call(kStatuses, name, invoke, &body));
  }
};

}  // namespace heddle::libraries
