// Finds the name of the API function that the program called, for the tracer and the checker. __func__ is not enough,
// because many entry points of a C API share one body or call one another.
#pragma once

#include "core/observer.h"

namespace heddle {

/// Walks up the calling thread's stack for as long as it stays in this library, and returns the name of the outermost
/// API function there, or `otherwise` if there is none. The name stays valid for the life of the process.
[[gnu::visibility("hidden")]] const char* find_entry_point(const char* otherwise);

/// Like observe_call, but reports the call under the name of the entry point that the program used.
auto observe_entry_point(const char* innermost, Progress progress, const auto& body) {
  return observe_call(observer ? find_entry_point(innermost) : innermost, progress, body);
}

}  // namespace heddle
