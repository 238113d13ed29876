// Version 1 has no tagged fields. It holds a SYCL kernel's traits as the initial bytes of a variable, KERNEL.traits.v1,
// which no code refers to. The layouts here are what users have stored, so they never change.
#include "support/container_v1.h"

#include <unordered_map>

namespace heddle {
namespace {

constexpr std::string_view kTraitsSuffix = ".traits.v1";

struct StoredKernel : KernelInfo {
  static void fields(auto& self, auto& visit) {
    visit(self.name, self.parameters, self.argument_bytes, self.max_threads, self.static_shared_bytes);
  }
};

struct StoredTraits : KernelTraits {
  static void fields(auto& self, auto& visit) {
    visit(self.work_group_size, self.work_group_size_hint, self.sub_group_size, self.aspects, self.constants);
  }
};

struct StoredModule {
  ModuleImage image;
  std::vector<StoredKernel> kernels;

  static void fields(auto& self, auto& visit) {
    auto& image = self.image;
    visit(image.digest, image.warp_size, image.is_relocatable, image.calls_through_pointers,
          image.takes_function_addresses, self.kernels, image.variables, image.exports, image.imports, image.bitcode);
  }
};

void move_traits_to_kernels(ModuleImage& image) {
  std::unordered_map<std::string_view, KernelInfo*> kernels;
  for (KernelInfo& kernel : image.kernels) kernels.emplace(kernel.name, &kernel);
  std::erase_if(image.variables, [&](const VariableInfo& variable) {
    const std::string_view name = variable.name;
    if (!name.ends_with(kTraitsSuffix)) return false;
    const auto owner = kernels.find(name.substr(0, name.size() - kTraitsSuffix.size()));
    if (owner == kernels.end()) return false;
    owner->second->traits = decode<StoredTraits>(variable.initial);
    return true;
  });
}

}  // namespace

std::vector<ModuleImage> convert_version_1(std::string_view body) {
  std::vector<ModuleImage> images;
  for (StoredModule& stored : decode<std::vector<StoredModule>>(body)) {
    ModuleImage& image = images.emplace_back(std::move(stored.image));
    image.kernels.assign(stored.kernels.begin(), stored.kernels.end());
    move_traits_to_kernels(image);
  }
  return images;
}

}  // namespace heddle
