#include "driver/chip.h"

#include <algorithm>

#include "driver/toolchain.h"
#include "support/error.h"
#include "support/settings.h"

namespace heddle::driver {
namespace {

/// These ask for code that runs on the machine at hand, as the default chip's code does.
bool means_default(const std::string& name) {
  const bool is_nvidias = name.starts_with("sm_") && name.find_first_of("0123456789") == 3;
  return name == "native" || name == "amdgcnspirv" || is_nvidias;
}

ChipTarget best_of(const std::vector<ChipTarget>& listed, const ChipTarget& preferred) {
  for (const auto& found : {std::ranges::find(listed, preferred.id(), &ChipTarget::id),
                            std::ranges::find(listed, preferred.chip, &ChipTarget::chip),
                            std::ranges::find(listed, preferred.warp_size, &ChipTarget::warp_size)}) {
    if (found != listed.end()) return *found;
  }
  return listed.empty() ? preferred : listed.front();
}

}  // namespace

ChipChoice choose_chip(const ChipRequest& request) {
  ChipTarget preferred = chip_from_environment();
  if (request.warp_size != 0 && request.warp_size != preferred.warp_size) preferred = default_chip(request.warp_size);

  std::vector<ChipTarget> listed;
  bool is_named = request.warp_size != 0;
  for (const std::string& name : request.architectures) {
    if (name == "none") return {.warp_size = request.warp_size};
    listed.push_back(means_default(name) ? preferred : parse_chip(name));
    is_named |= !means_default(name);
  }
  ChipTarget target = best_of(listed, preferred);
  if (request.warp_size != 0) target.warp_size = request.warp_size;
  return {target, target.warp_size, is_named};
}

CommandLine chip_macros(const ChipChoice& choice, bool is_device_pass) {
  // With no chip the size is not a constant. The macros still exist, since libraries assume 64 lanes without them.
  const std::string warp_size = choice.warp_size != 0 ? std::to_string(choice.warp_size) : "__heddle_warp_size()";
  CommandLine flags = {"-D__AMDGCN_WAVEFRONT_SIZE=" + warp_size, "-D__AMDGCN_WAVEFRONT_SIZE__=" + warp_size};
  if (choice.warp_size != 0) flags.push_back("-D__HEDDLE_WARP_SIZE__=" + warp_size);
  if (!choice.target) return flags;

  const ChipTarget& target = *choice.target;
  const int generation = target.chip->major_version();
  append(flags, {"-D__AMD__", "-D__AMDGPU__", "-D__AMDGCN__", "-D__HAS_FMAF__", "-D__HAS_FP64__", "-D__HAS_LDEXPF__",
                 format("-D__AMDGCN_CUMODE__={:d}", generation < 10 || !is_device_pass)});
  if (!is_device_pass) return flags;

  append(flags, {format("-D__{}__", target.chip->name), format("-D__GFX{}__", generation),
                 format("-D__amdgcn_processor__=\"{}\"", target.chip->name),
                 format("-D__amdgcn_target_id__=\"{}\"", target.id()), "-DFP_FAST_FMA", "-DFP_FAST_FMAF"});
  if (target.sramecc) flags.push_back(format("-D__amdgcn_feature_sramecc__={:d}", *target.sramecc));
  if (target.xnack) flags.push_back(format("-D__amdgcn_feature_xnack__={:d}", *target.xnack));
  return flags;
}

std::string chip_announcement(const ChipChoice& choice) {
  if (!choice.target) return "";
  return format(
      "extern \"C\" __attribute__((visibility(\"default\"))) void __heddle_built_for(const char*, unsigned, bool);\n"
      "__attribute__((constructor(101), nodebug, no_profile_instrument_function))\n"
      "static void __heddle_announce_chip() {{ __heddle_built_for(\"{}\", {}, {}); }}\n",
      choice.target->id(), choice.warp_size, choice.is_named);
}

}  // namespace heddle::driver
