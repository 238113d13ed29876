#pragma once

#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "support/container.h"
#include "support/hash.h"

namespace heddle::jit {

/// Identifies a file by its size, its time and its first page, which holds an executable's build id and layout. Hashing
/// the whole compiler would take longer than a warm start does.
std::string file_identity(const std::string& path);

/// Changes whenever the compiler or the device library of the installation at `prefix` does.
Hash installation_identity(const std::string& prefix);

/// Hashes everything that determines a kernel's code. For the CPU, that includes this machine's processor.
Hash cache_key(const Hash& installation, const CompileOptions& options, const std::vector<const ModuleImage*>& modules);

}  // namespace heddle::jit
