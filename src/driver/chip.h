// Chooses the chip that a HIP file is compiled for, and tells the file and the runtime about it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/chips.h"
#include "support/process.h"

namespace heddle::driver {

/// What a command line says about chips.
struct ChipRequest {
  std::vector<std::string> architectures;  // The values of --offload-arch.
  uint32_t warp_size = 0;                  // From -m[no-]wavefrontsize64, or 0.
};

struct ChipChoice {
  std::optional<ChipTarget> target;  // Empty for --offload-arch=none.
  uint32_t warp_size = 0;            // 0 lets the device choose.
  bool is_named = false;             // The command line chose the target, which is not merely the default.
};

/// Device code is compiled for one chip. Of several, this takes the default chip, else the first with the default's
/// warp size, else the first. Throws invalid_value for an unknown chip.
ChipChoice choose_chip(const ChipRequest& request);

/// The macros that AMD's clang defines for the chip in one pass.
CommandLine chip_macros(const ChipChoice& choice, bool is_device_pass);

/// C++ code that announces the chip to the runtime, before the program's own constructors run.
std::string chip_announcement(const ChipChoice& choice);

}  // namespace heddle::driver
