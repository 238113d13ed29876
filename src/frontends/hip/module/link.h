// Linking at run time. The images in a container are linked with each other when it is loaded, so a link only has to
// gather its inputs' images into one container.
#pragma once

#include <string>

#include "frontends/hip/api.h"

namespace heddle::hip {

// The hipLink* and hiprtcLink* calls share these. They throw invalid_binary for an input that is not device code, and
// not_found for an undefined symbol.
Handle create_link();
void add_to_link(const void* link, hipJitInputType type, std::string bytes);
void complete_link(const void* link, void** image, size_t* bytes);
void destroy_link(const void* link);

}  // namespace heddle::hip
