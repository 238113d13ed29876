// Linking at run time. A container's images are linked with each other when it is loaded, so this only gathers them.
#pragma once

#include <string>

#include "frontends/hip/api.h"

namespace heddle::hip {

// HIP's calls and hipRTC's share these. They throw invalid_binary for what is not device code, and not_found for an
// import that nothing defines.
Handle create_link();
void add_to_link(const void* link, hipJitInputType type, std::string bytes);
void complete_link(const void* link, void** image, size_t* bytes);
void destroy_link(const void* link);

}  // namespace heddle::hip
