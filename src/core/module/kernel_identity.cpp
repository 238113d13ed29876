#include "core/module/kernel_identity.h"

#include <dlfcn.h>
#include <link.h>

#include "core/module/module_state.h"
#include "core/observer.h"
#include "support/demangle.h"
#include "support/format.h"
#include "support/kernel_name.h"
#include "support/settings.h"

namespace heddle {
namespace {

/// The library and offset of an embedded container. They tell apart two source files with identical device code.
std::string place_of(const void* container) {
  dl_find_object object{};
  // dladdr would take the loader's lock, which a library holds while it waits for link_mutex() to register its code.
  if (container == nullptr || _dl_find_object(const_cast<void*>(container), &object) != 0) return "";
  const std::string_view path = object.dlfo_link_map->l_name;
  return format("{}+{}", path.substr(path.rfind('/') + 1),
                static_cast<const char*>(container) - static_cast<const char*>(object.dlfo_map_start));
}

}  // namespace

KernelIdentity identify_kernel(const Module& module, const std::string& symbol) {
  // The table of names only grows, so a program that nobody watches does not keep one.
  if (!observer && !settings().log_kernels) return {.name = kernel_label(symbol)};

  static KernelNames& names = *new KernelNames;
  Module::State& state = module.state();
  if (state.identity.empty()) state.identity = Hash::of(state.container).hex() + place_of(state.embedded);
  const Hash hash = Hash::of(state.identity + ' ' + symbol);
  return {hash, names.name(hash, short_kernel_name(symbol))};
}

}  // namespace heddle
