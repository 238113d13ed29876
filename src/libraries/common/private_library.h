// Loads a shared library so that it shares no state with the program's own use of it.
#pragma once

#include "jit/shared_object.h"

namespace heddle::libraries {

/// Loads a copy of the library that dlopen finds by `name`. The copy has its own variables and threads, so the program
/// can use the original, now or later, without either changing the other's settings. Returns null if there is no such
/// library, and dlerror then says why. Throws Status::system if it cannot be copied.
jit::Library load_private_copy(const char* name);

}  // namespace heddle::libraries
