#include "support/chips.h"

#include <algorithm>
#include <utility>

#include "support/error.h"

namespace heddle {
namespace {

constexpr Chip gcn(std::string_view name, bool has_xnack = true, bool has_sramecc = false) {
  return {.name = name, .threads_per_unit = 2560, .has_xnack = has_xnack, .has_sramecc = has_sramecc};
}

constexpr Chip cdna(std::string_view name, uint32_t shared_bytes = 64 << 10) {
  return {.name = name, .shared_bytes = shared_bytes, .has_xnack = true, .has_sramecc = true};
}

constexpr Chip rdna(std::string_view name, bool has_xnack = false) {
  return {.name = name, .warp_size = 32, .has_xnack = has_xnack};
}

// clang-format off
constexpr Chip kChips[] = {
    gcn("gfx700", false), gcn("gfx701", false), gcn("gfx702", false),
    gcn("gfx801"), gcn("gfx802", false), gcn("gfx803", false), gcn("gfx805", false), gcn("gfx810"),
    gcn("gfx900"), gcn("gfx902"), gcn("gfx904"), gcn("gfx906", true, true), gcn("gfx908", true, true), gcn("gfx909"),
    cdna("gfx90a"), gcn("gfx90c"), cdna("gfx942"), cdna("gfx950", 160 << 10),
    rdna("gfx1010", true), rdna("gfx1011", true), rdna("gfx1012", true), rdna("gfx1013", true),
    rdna("gfx1030"), rdna("gfx1031"), rdna("gfx1032"), rdna("gfx1033"), rdna("gfx1034"), rdna("gfx1035"),
    rdna("gfx1036"),
    rdna("gfx1100"), rdna("gfx1101"), rdna("gfx1102"), rdna("gfx1103"),
    rdna("gfx1150"), rdna("gfx1151"), rdna("gfx1152"), rdna("gfx1153"),
    rdna("gfx1200"), rdna("gfx1201"),
};
// clang-format on

/// A device has a real chip's name, so a generic target stands for one of its chips. gfx940 and gfx941 were early names
/// of the MI300.
constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
    {"gfx940", "gfx942"},         {"gfx941", "gfx942"},           {"gfx9-generic", "gfx900"},
    {"gfx9-4-generic", "gfx942"}, {"gfx10-1-generic", "gfx1010"}, {"gfx10-3-generic", "gfx1030"},
    {"gfx11-generic", "gfx1100"}, {"gfx12-generic", "gfx1200"},
};

const Chip& find_chip(std::string_view name) {
  for (const auto& [alias, real] : kAliases) {
    if (name == alias) name = real;
  }
  const Chip* found = std::ranges::find(kChips, name, &Chip::name);
  if (found != std::end(kChips)) return *found;
  std::string known;
  for (const Chip& chip : kChips) known += format(" {}", chip.name);
  for (const auto& alias : kAliases) known += format(" {}", alias.first);
  fail(Status::invalid_value, "unknown chip '{}'. The known ones are{}", name, known);
}

void take_feature(ChipTarget& target, std::string_view feature) {
  if (target.chip->has_xnack && (feature == "xnack+" || feature == "xnack-")) {
    target.xnack = feature.ends_with('+');
  } else if (target.chip->has_sramecc && (feature == "sramecc+" || feature == "sramecc-")) {
    target.sramecc = feature.ends_with('+');
  } else if (feature != "x86-64" && !feature.starts_with("sm_")) {
    // Programs pass their device's gcnArchName to the compiler, and that ends with the real architecture.
    const char* known = target.chip->has_sramecc ? "sramecc+, sramecc-, xnack+ and xnack-"
                        : target.chip->has_xnack ? "xnack+ and xnack-"
                                                 : "none";
    fail(Status::invalid_value, "{} has no feature '{}'. It has {}", target.chip->name, feature, known);
  }
}

}  // namespace

int Chip::major_version() const { return std::stoi(std::string(name.substr(3, name.size() - 5))); }
int Chip::minor_version() const { return name[name.size() - 2] - '0'; }

std::string ChipTarget::id() const {
  std::string text(chip->name);
  if (sramecc) text += *sramecc ? ":sramecc+" : ":sramecc-";
  if (xnack) text += *xnack ? ":xnack+" : ":xnack-";
  return text;
}

std::string ChipTarget::device_name() const {
  ChipTarget full = *this;
  if (chip->has_sramecc) full.sramecc = sramecc.value_or(true);
  if (chip->has_xnack) full.xnack = xnack.value_or(false);
  return full.id();
}

ChipTarget parse_chip(std::string_view id) {
  size_t colon = id.find(':');
  const Chip& chip = find_chip(id.substr(0, colon));
  ChipTarget target{.chip = &chip, .warp_size = chip.warp_size};
  while (colon != std::string_view::npos) {
    id.remove_prefix(colon + 1);
    colon = id.find(':');
    take_feature(target, id.substr(0, colon));
  }
  return target;
}

// gfx1030 is the newest chip without matrix instructions, which are slow on a device that lacks them. gfx90a is the
// chip with 64 lanes that most programs support.
ChipTarget default_chip(uint32_t warp_size) { return parse_chip(warp_size == 64 ? "gfx90a" : "gfx1030"); }

}  // namespace heddle
