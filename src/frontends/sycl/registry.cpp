#include "frontends/sycl/registry.h"

#include <map>
#include <sycl/kernel_bundle.hpp>

#include "core/module.h"
#include "frontends/sycl/errors.h"
#include "support/demangle.h"

namespace heddle::sycl_runtime {
namespace {

using sycl::detail::KernelListing;
using sycl::detail::ListedKernel;

struct Listing {
  const char* symbol;
  const void* tag;
};

struct Registry {
  std::mutex mutex;
  std::map<const void*, std::shared_ptr<Module>> modules;  // By container.
  std::map<std::string_view, Module*> owners;              // By kernel. Empty until it is needed.
  std::map<Kernel*, std::shared_ptr<Kernel>> kernels;      // The headers keep pointers to these.
  std::map<const KernelListing*, Listing> listings;
  std::map<std::string, std::shared_ptr<ListedKernel>> ids;
};

Registry& registry() {
  static Registry& instance = *new Registry;
  return instance;
}

/// It is called under the lock.
sycl::kernel_id id_of(const std::string& symbol) {
  std::shared_ptr<ListedKernel>& listed = registry().ids[symbol];
  if (listed == nullptr) listed = std::make_shared<ListedKernel>(symbol, demangle(symbol));
  return Access::make<sycl::kernel_id>(listed);
}

}  // namespace

Kernel& find_kernel(const std::string& symbol) {
  Registry& known = registry();
  const std::lock_guard lock(known.mutex);
  return guarded([&]() -> Kernel& {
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
    return *known.kernels.emplace(kernel.get(), kernel).first->second;
  });
}

}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle::sycl_runtime;

detail::KernelListing::KernelListing(const char* symbol, const void* tag) {
  const std::lock_guard lock(registry().mutex);
  registry().listings[this] = {symbol, tag};
}

detail::KernelListing::~KernelListing() {
  const std::lock_guard lock(registry().mutex);
  registry().listings.erase(this);
}

kernel_id detail::find_kernel_id(const void* tag) {
  const std::lock_guard lock(registry().mutex);
  for (const auto& [key, listing] : registry().listings) {
    if (listing.tag == tag) return id_of(listing.symbol);
  }
  refuse(errc::runtime, "the program has no kernel of that name");
}

std::vector<kernel_id> get_kernel_ids() {
  const std::lock_guard lock(registry().mutex);
  std::map<std::string_view, kernel_id> unique;
  for (const auto& [key, listing] : registry().listings) unique.emplace(listing.symbol, id_of(listing.symbol));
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

extern "C" void __heddle_sycl_unregister(const void* container) {
  auto& known = heddle::sycl_runtime::registry();
  const std::lock_guard lock(known.mutex);
  known.owners.clear();
  if (const auto entry = known.modules.extract(container)) entry.mapped()->unregister();
}
