#include "core/observer.h"

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

#include "support/format.h"
#include "support/prefix.h"

namespace heddle {
namespace {

Observer* load_observer() noexcept {
  const char* name = secure_getenv("HEDDLE_OBSERVER");
  if (!name || *name == '\0') return nullptr;
  // RTLD_GLOBAL, because instrumented kernels call into the library.
  void* library = dlopen(format("{}/lib/heddle/lib{}.so", install_prefix(), name).c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* make = library ? dlsym(library, "heddle_make_observer") : nullptr;
  if (make) return reinterpret_cast<decltype(&heddle_make_observer)>(make)();
  // Exit, since a run with no observer would look like a clean one.
  std::fprintf(stderr, "heddle: HEDDLE_OBSERVER is '%s', which cannot be loaded: %s\n", name, dlerror());
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

Observer* const observer = load_observer();

}  // namespace heddle
