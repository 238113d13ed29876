#pragma once

#include <string>
#include <string_view>

namespace heddle::jit {

/// Loads the shared object `code`, and returns its dlopen handle. Debuggers and profilers need a file, so it comes from
/// `path` unless that is empty or will not load, and then from memory. Throws compile_failed if neither works.
void* load_shared_object(const std::string& path, std::string_view code);

}  // namespace heddle::jit
