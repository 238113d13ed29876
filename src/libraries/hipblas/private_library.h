#pragma once

#include "jit/shared_object.h"

namespace heddle::blas {

/// Loads a copy of the library that dlopen finds by `name`. The copy has variables and threads
/// of its own, so the program can use the original, now or later, and neither changes the other's settings.
/// Null if there is no such library, and then dlerror says why. Throws Status::system if it cannot be copied.
jit::Library load_private_copy(const char* name);

}  // namespace heddle::blas
