#include "frontends/sycl/registry.h"

#include <map>
#include <sycl/kernel_bundle.hpp>

#include "core/memory/memory.h"
#include "core/module/kernel.h"
#include "core/module/module.h"
#include "frontends/sycl/errors.h"
#include "support/demangle.h"

namespace heddle::sycl_runtime {
namespace {

using sycl::detail::KernelListing;
using sycl::detail::ListedKernel;

struct Listing {
  const char* symbol;
  const void* tag;
  sycl::detail::KernelForm form;
};

/// An entry of the table that the driver generates (src/driver/sycl.cpp). An entry with a null name ends the table.
struct DeviceGlobal {
  const void* host_address;
  const char* name;
};

struct Registry {
  std::mutex mutex;
  std::map<const void*, std::shared_ptr<Module>> modules;  // Keyed by container.
  std::map<const void*, const DeviceGlobal*> globals;      // Keyed by container.
  std::map<std::string_view, Module*> owners;              // Each kernel's module, by symbol. Built on first use.
  std::map<Kernel*, LoadedKernel> kernels;                 // Never erased, because KernelCall::cache points to these.
  std::map<const KernelListing*, Listing> listings;
  std::map<std::string, std::shared_ptr<ListedKernel>> ids;
};

Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

/// The caller must hold the registry's mutex.
sycl::kernel_id id_of(const Listing& listing) {
  std::shared_ptr<ListedKernel>& listed = registry().ids[listing.symbol];
  if (listed == nullptr)
    listed = std::make_shared<ListedKernel>(listing.symbol, demangle(listing.symbol), listing.form);
  return Access::make<sycl::kernel_id>(listed);
}

}  // namespace

LoadedKernel& load_kernel(const std::string& symbol) {
  Registry& known = registry();
  const std::lock_guard lock(known.mutex);
  return guarded([&]() -> LoadedKernel& {
    if (known.owners.empty()) {
      std::map<std::string_view, Module*> owners;
      for (const auto& [container, module] : known.modules) {
        for (const ModuleImage& image : module->images()) {
          for (const KernelInfo& kernel : image.kernels) owners.emplace(kernel.name, module.get());
        }
      }
      known.owners = std::move(owners);
    }
    const auto owner = known.owners.find(symbol);
    if (owner == known.owners.end()) refuse(errc::kernel, "the program has no device code for " + demangle(symbol));
    const std::shared_ptr<Kernel> kernel = owner->second->kernel(symbol);
    LoadedKernel& loaded = known.kernels[kernel.get()];
    if (loaded.code == nullptr) {
      const KernelTraits& traits = kernel->info().traits;
      loaded = {kernel, traits, traits != KernelTraits{.constants = traits.constants}};
    }
    return loaded;
  });
}

std::byte* device_global_address(const void* variable, Device& device) {
  Registry& known = registry();
  const std::lock_guard lock(known.mutex);
  for (const auto& [container, table] : known.globals) {
    for (const DeviceGlobal* entry = table; entry->name != nullptr; ++entry) {
      if (entry->host_address == variable)
        return guarded([&] { return known.modules.at(container)->variable(device, entry->name)->address; });
    }
  }
  refuse(errc::invalid, "a device_global must be defined at namespace scope, or as a static member, with -fsycl");
}

}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle::sycl_runtime;

detail::KernelListing::KernelListing(const char* symbol, const void* tag, KernelForm form) {
  const std::lock_guard lock(registry().mutex);
  registry().listings[this] = {symbol, tag, form};
}

detail::KernelListing::~KernelListing() {
  const std::lock_guard lock(registry().mutex);
  registry().listings.erase(this);
}

kernel_id detail::find_kernel_id(const void* tag) {
  const std::lock_guard lock(registry().mutex);
  for (const auto& [key, listing] : registry().listings) {
    if (listing.tag == tag) return id_of(listing);
  }
  refuse(errc::runtime, "the program has no kernel of that name");
}

std::vector<kernel_id> get_kernel_ids() {
  const std::lock_guard lock(registry().mutex);
  std::map<std::string_view, kernel_id> unique;
  for (const auto& [key, listing] : registry().listings) unique.emplace(listing.symbol, id_of(listing));
  std::vector<kernel_id> ids;
  ids.reserve(unique.size());
  for (const auto& [symbol, each] : unique) ids.push_back(each);
  return ids;
}

const char* kernel_id::get_name() const noexcept { return state_->name.c_str(); }

}  // namespace sycl

// The driver makes each object file call these, before its static constructors and after its destructors.
// They read no device code and open no device.

extern "C" void __heddle_sycl_register(const void* container) {
  auto& known = heddle::sycl_runtime::registry();
  const std::lock_guard lock(known.mutex);
  known.modules[container] = heddle::Module::register_embedded(container);
  known.owners.clear();
}

extern "C" void __heddle_sycl_register_globals(const void* container, const void* table) {
  auto& known = heddle::sycl_runtime::registry();
  const auto* first = static_cast<const heddle::sycl_runtime::DeviceGlobal*>(table);
  const std::lock_guard lock(known.mutex);
  if (first->name != nullptr) known.globals[container] = first;
}

extern "C" void __heddle_sycl_unregister(const void* container) {
  if (heddle::was_forked_during_a_call()) return;
  auto& known = heddle::sycl_runtime::registry();
  const std::lock_guard lock(known.mutex);
  known.owners.clear();
  known.globals.erase(container);
  if (const auto entry = known.modules.extract(container)) entry.mapped()->unregister();
}
