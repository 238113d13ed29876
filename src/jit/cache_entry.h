// The bytes of one file of the kernel cache.
#pragma once

#include <string>
#include <string_view>

#include "abi/compile_request.h"
#include "support/hash.h"

namespace heddle::jit {

/// An entry begins with the kernel's code, so a CPU kernel's entry is also its shared object.
std::string write_entry(const Hash& key, CompiledKernel kernel);

/// Throws invalid_binary unless `entry` is whole, undamaged, of this format and was written for `key`.
CompiledKernel read_entry(const Hash& key, std::string_view entry);

}  // namespace heddle::jit
