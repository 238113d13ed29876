#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "abi/compile_request.h"
#include "core/geometry.h"

namespace heddle {

/// In texels. A layered image's last figure is its layers.
struct ImageLimits {
  size_t width_1d = 0;
  std::array<size_t, 2> size_2d{};
  std::array<size_t, 3> size_3d{};
  std::array<size_t, 2> layered_1d{};
  std::array<size_t, 3> layered_2d{};
  size_t linear_1d = 0;                // A texture over linear memory.
  std::array<size_t, 3> pitched_2d{};  // A texture over pitched memory: width, height, and pitch in bytes.
};

/// What never changes about a device.
struct DeviceInfo {
  Target target = Target::cpu;
  std::string name;
  std::string vendor;
  std::string architecture;  // Such as "x86-64" or "sm_90".
  std::array<uint8_t, 16> uuid{};
  uint32_t version_major = 0;  // The compute capability.
  uint32_t version_minor = 0;
  uint32_t pci_domain = 0;
  uint32_t pci_bus = 0;
  uint32_t pci_device = 0;

  uint32_t compute_units = 0;
  uint32_t clock_khz = 0;
  uint32_t warp_size = 32;
  uint32_t max_block_threads = 0;
  Dimensions max_block{};
  Dimensions max_grid{};
  bool grid_may_exceed_max = false;  // As on AMD GPUs, which report these limits but do not have them.
  uint32_t threads_per_unit = 0;
  uint32_t blocks_per_unit = 0;
  uint32_t switched_blocks = 0;  // Blocks that can take turns while they wait for each other, whatever the units hold.
  uint32_t registers_per_block = 0;
  uint32_t registers_per_unit = 0;
  size_t shared_bytes_per_block = 0;      // What the device reports as the usual limit.
  size_t max_shared_bytes_per_block = 0;  // What a launch may really use, static and dynamic together.
  size_t shared_bytes_per_unit = 0;

  size_t memory_bytes = 0;
  size_t constant_bytes = 0;
  size_t cache_bytes = 0;  // The last level.
  uint32_t memory_clock_khz = 0;
  uint32_t memory_bus_bits = 0;
  bool memory_is_host = false;  // The host can read device memory, and kernels can read pageable memory.
  bool has_ecc = false;

  size_t max_pitch = 0;
  size_t pitch_alignment = 0;          // Of the pitches that pitched allocations get.
  size_t texture_alignment = 0;        // Of the address of a texture over memory.
  size_t texture_pitch_alignment = 0;  // Of its pitch.
  ImageLimits images;

  int32_t least_priority = 0;  // Of queues. Lower numbers are more urgent.
  int32_t greatest_priority = 0;
};

enum class Limit : uint8_t { stack_bytes, heap_bytes, print_buffer_bytes };

enum class MemoryKind : uint8_t {
  pageable,    // Host memory that the runtime does not know.
  device,      // Pool memory and variables too.
  pinned,      // Host memory that the runtime allocated.
  registered,  // The program's own host memory, made known.
  managed,
};

}  // namespace heddle
