// The AMD chips that a HIP program can be built for. The compiler driver takes its macros from here, and the runtime
// its device properties, so that the two agree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace heddle {

struct Chip {
  std::string_view name;  // Such as gfx90a.
  uint32_t warp_size = 64;
  uint32_t threads_per_unit = 2048;
  uint32_t shared_bytes = 64 << 10;
  bool has_xnack = false;
  bool has_sramecc = false;

  /// The numbers in the name: 9 and 0 for gfx90a, or 10 and 3 for gfx1030.
  int major_version() const;
  int minor_version() const;
};

/// A chip with the choices that a build makes for it.
struct ChipTarget {
  const Chip* chip = nullptr;
  uint32_t warp_size = 0;
  std::optional<bool> sramecc;
  std::optional<bool> xnack;

  /// AMD's target ID, with only the features that were chosen: gfx90a or gfx90a:xnack+.
  std::string id() const;

  /// The name that such a device gives itself, with every feature that the chip has: gfx90a:sramecc+:xnack-.
  std::string device_name() const;
};

/// Parses a target ID. Throws invalid_value, with a list of the known chips or features.
ChipTarget parse_chip(std::string_view id);

/// The chip that stands for a warp size when nothing names one.
ChipTarget default_chip(uint32_t warp_size);

}  // namespace heddle
