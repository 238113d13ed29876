// Every environment variable that the runtime reads. An empty variable counts as unset.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "support/chips.h"

namespace heddle {

/// One item of HEDDLE_DEVICES. Each target appears at most once.
struct DeviceRequest {
  Target target = Target::cpu;
  uint32_t count = 1;  // The number of CPU devices. `cuda` always means every GPU.
};

/// HIP_VISIBLE_DEVICES or CUDA_VISIBLE_DEVICES.
struct DeviceFilter {
  std::string text;               // Empty if it is unset.
  std::vector<uint32_t> indices;  // Ends at the first item that is not a number, as in ROCm and CUDA.
};

struct Settings {
  std::vector<DeviceRequest> devices;  // HEDDLE_DEVICES. Empty: the NVIDIA GPUs if there are any, else one CPU device.
  std::optional<ChipTarget> chip;      // HEDDLE_CHIP
  uint32_t warp_size = 32;             // The warp size of HEDDLE_CHIP, else HEDDLE_WARP_SIZE.
  CpuMode cpu_mode = CpuMode::vector;  // HEDDLE_CPU_MODE
  CpuIsa cpu_isa = CpuIsa::native;     // HEDDLE_CPU_ISA
  uint32_t threads = 1;                // HEDDLE_THREADS, else usable_cpus().
  bool log_kernels = false;            // HEDDLE_LOG=kernels
  bool portable_math = false;          // HEDDLE_MATH=portable
  /// HEDDLE_CACHE_DIR, else $XDG_CACHE_HOME/heddle, else $HOME/.cache/heddle, else empty. It may not exist yet.
  std::string cache_folder;
  uint64_t cache_bytes = uint64_t{1} << 30;  // HEDDLE_CACHE_SIZE
  bool recovers_from_faults = true;          // HEDDLE_FAULTS
  bool blocks_launches = false;              // HIP_LAUNCH_BLOCKING, AMD_SERIALIZE_KERNEL
  bool blocks_copies = false;                // HIP_LAUNCH_BLOCKING, AMD_SERIALIZE_COPY
  DeviceFilter hip_visible;
  DeviceFilter cuda_visible;
};

/// Throws invalid_setting, naming the variable, its value and the valid choices. `lookup` is like getenv.
Settings parse_settings(const std::function<const char*(const char*)>& lookup);

/// The chip that HEDDLE_CHIP or HEDDLE_WARP_SIZE chooses. It reads no other variable, so that a compiler does not
/// refuse a setting that only concerns the runtime. Throws as parse_settings does.
ChipTarget chip_from_environment();

/// This process's settings, parsed at the first call that succeeds and never destroyed. Throws as parse_settings does.
const Settings& settings();

}  // namespace heddle
