#pragma once

#include <string>

#include "frontends/hip/api.h"

namespace heddle::hip {

/// Refuses an empty path, and one that cannot be read with hipErrorFileNotFound.
std::string read_module_file(const char* path);

/// Drops the bindings of a texture reference that is going away.
void forget_reference(const textureReference* reference);

// Linking, for HIP's calls and hipRTC's. They throw invalid_binary for what is not device code, and not_found for an
// import that nothing defines.
Handle create_link();
void add_to_link(const void* link, hipJitInputType type, std::string bytes);
void complete_link(const void* link, void** image, size_t* bytes);
void destroy_link(const void* link);

}  // namespace heddle::hip
