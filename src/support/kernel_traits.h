// What a SYCL kernel's attributes ask for, and which specialization constants it reads.
// A container holds them as the initial bytes of a variable that is named after the kernel (docs/formats.md).
#pragma once

#include <algorithm>

#include "support/container.h"
#include "support/encoding.h"

namespace heddle {

struct KernelTraits {
  std::vector<uint64_t> work_group_size;  // In SYCL's order, so the last lies along x. Empty if any will do.
  std::vector<uint64_t> work_group_size_hint;
  uint64_t sub_group_size = 0;      // 0 takes the warp's.
  std::vector<uint64_t> aspects;    // Values of sycl::aspect.
  std::vector<uint64_t> constants;  // Their keys.

  bool operator==(const KernelTraits&) const = default;

  static void fields(auto& self, auto& visit) {
    visit(self.work_group_size, self.work_group_size_hint, self.sub_group_size, self.aspects, self.constants);
  }
};

inline constexpr uint32_t kWidestSubGroup = 64;
inline constexpr std::string_view kTraitsSuffix = ".traits.v1";

inline KernelTraits traits_of(const ModuleImage& image, const KernelInfo& kernel) {
  const auto found = std::ranges::find(image.variables, kernel.name + std::string(kTraitsSuffix), &VariableInfo::name);
  return found == image.variables.end() ? KernelTraits() : decode<KernelTraits>(found->initial);
}

}  // namespace heddle
