// Many entry points of a C API share one body, or call one another. A tool wants the one that the program called.
#pragma once

#include "core/observer.h"

namespace heddle {

/// The outermost function of this library's API on the calling thread's stack, since other code last ran there.
/// Gives `otherwise` if there is none. The name lives for ever.
[[gnu::visibility("hidden")]] const char* find_entry_point(const char* otherwise);

/// As observe_call, under the entry point's name.
auto observe_entry_point(const char* innermost, Progress progress, const auto& body) {
  return observe_call(observer ? find_entry_point(innermost) : innermost, progress, body);
}

}  // namespace heddle
