#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace heddle::jit {

/// A handle for dlsym. The last owner unloads it.
using Library = std::shared_ptr<void>;

/// Loads the shared object `code`. Debuggers and profilers need a file, so it is loaded from `path`, a file that begins
/// with the same bytes. If `path` is empty or will not load, it is loaded from memory. The file may be deleted or
/// changed afterwards. Throws Status::system if both ways fail.
Library load_shared_object(const std::string& path, std::string_view code);

/// The two steps of loading from memory, for a caller that needs the file. Both throw Status::system.
Descriptor copy_to_memory(std::string_view code);
Library load_from_memory(const Descriptor& file);

}  // namespace heddle::jit
