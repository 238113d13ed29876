// The AMD chip that the process's HIP code was built for. Every device takes that chip's warp size, and a CPU device
// its limits too.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/chips.h"

namespace heddle {

/// Each HIP object file calls this at start-up, so it opens no device. The first file whose command line named a chip
/// decides, or else the first file. A chip that this release does not know is ignored.
void announce_chip(std::string_view id, uint32_t warp_size, bool is_named);

/// The announced chip, else that of HEDDLE_CHIP, else the default chip for this warp size.
ChipTarget program_chip(uint32_t device_warp_size);

/// Warns, once, if a kernel that was built for this warp size is about to run in a program that was told another.
void check_against_program_chip(uint32_t kernel_warp_size, std::string_view kernel_name);

}  // namespace heddle
