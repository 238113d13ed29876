#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "abi/compile_request.h"
#include "core/geometry.h"

namespace heddle {

/// The largest image sizes, in texels. For a layered image, the last number is the count of layers.
struct ImageLimits {
  size_t width_1d = 0;
  std::array<size_t, 2> size_2d{};
  std::array<size_t, 3> size_3d{};
  std::array<size_t, 2> layered_1d{};
  std::array<size_t, 3> layered_2d{};
  size_t linear_1d = 0;                // A texture over linear memory.
  std::array<size_t, 3> pitched_2d{};  // A texture over pitched memory: width, height, and pitch in bytes.
  std::array<size_t, 2> gather_2d{};
};

/// Capabilities that differ between GPUs, or between systems such as WSL. The defaults are a CPU device's.
struct Features {
  bool cooperative_launch = true;
  bool concurrent_kernels = true;
  bool queue_priorities = true;
  bool preemption = false;
  bool watchdog = false;  // The system stops a kernel that runs too long.
  bool global_l1_cache = true;
  bool local_l1_cache = true;

  bool managed_memory = true;
  bool concurrent_managed_access = true;  // The host may use managed memory while a kernel runs.
  bool host_registration = true;
  bool read_only_host_registration = true;
  bool registered_host_pointers = true;  // Kernels reach registered memory at the host's address.
  bool virtual_memory = true;

  // How closely a device with memory of its own is tied to the host. See also DeviceInfo::memory_is_host.
  bool is_integrated = false;
  bool host_atomics = false;
  bool pageable_access = false;
  bool uses_host_page_tables = false;
  bool host_reads_managed_in_place = false;
};

/// The properties of a device, which never change.
struct DeviceInfo {
  Target target = Target::cpu;
  std::string name;
  std::string vendor;
  std::string architecture;  // Such as "x86-64" or "sm_90".
  std::array<uint8_t, 16> uuid{};
  uint32_t version_major = 0;  // The compute capability.
  uint32_t version_minor = 0;
  uint32_t driver_version = 0;  // Of a GPU's driver: 12040 for CUDA 12.4.
  uint32_t pci_vendor = 0;
  uint32_t pci_domain = 0;
  uint32_t pci_bus = 0;
  uint32_t pci_device = 0;
  bool shares_board = false;  // The GPU is on one board with others, which have the same `board`.
  uint32_t board = 0;
  uint32_t compute_mode = 0;  // Who may use the device, as CUDA and HIP number it. 0 is everyone.

  uint32_t compute_units = 0;
  uint32_t clock_khz = 0;
  uint32_t copy_engines = 1;
  uint32_t single_to_double_ratio = 2;  // Single-precision throughput over double-precision throughput.
  uint32_t warp_size = 32;
  uint32_t max_block_threads = 0;
  Dimensions max_block{};
  Dimensions max_grid{};
  bool grid_may_exceed_max = false;  // Larger grids run too, as on AMD GPUs, which do not enforce `max_grid`.
  uint32_t threads_per_unit = 0;
  uint32_t blocks_per_unit = 0;
  // How many blocks can wait for each other by being switched in and out, beyond what the compute units hold at once.
  uint32_t switched_blocks = 0;
  uint32_t registers_per_block = 0;
  uint32_t registers_per_unit = 0;
  size_t shared_bytes_per_block = 0;      // What the device reports as the usual limit.
  size_t max_shared_bytes_per_block = 0;  // What a launch may really use, static and dynamic together.
  size_t shared_bytes_per_unit = 0;
  size_t reserved_shared_bytes = 0;  // Shared memory that the driver adds to each block.

  size_t memory_bytes = 0;
  size_t constant_bytes = 0;
  size_t cache_bytes = 0;  // The size of the last-level cache.
  uint32_t memory_clock_khz = 0;
  uint32_t memory_bus_bits = 0;
  bool memory_is_host = false;  // The host can read device memory, and kernels can read pageable memory.
  bool has_ecc = false;
  Features features;

  /// Whether kernels can use host memory that the runtime does not know.
  bool reaches_pageable_memory() const { return memory_is_host || features.pageable_access; }
  /// Whether a kernel's atomic operations are also atomic with respect to the host's.
  bool has_host_atomics() const { return memory_is_host || features.host_atomics; }
  /// Whether the device and the host draw on the same physical memory.
  bool shares_host_memory() const { return memory_is_host || features.is_integrated; }

  size_t max_pitch = 0;
  size_t pitch_alignment = 0;          // Pitched allocations round their pitch up to this.
  size_t texture_alignment = 0;        // Required of the address of a texture over memory.
  size_t texture_pitch_alignment = 0;  // Required of the pitch of such a texture.
  size_t surface_alignment = 0;
  ImageLimits images;
  ImageLimits surfaces;  // The limits for images that kernels can write.

  uint32_t concurrent_queues = 32;  // The most streams that one out-of-order queue spreads its tasks over.
};

/// The range of queue priorities. Lower numbers are more urgent, so `greatest` is at most `least`.
struct PriorityRange {
  int32_t least = 0;
  int32_t greatest = 0;
};

/// What one device's kernels can do with another device's memory, once they are given access.
struct PeerLink {
  bool has_access = false;
  bool has_atomics = false;
  bool has_image_access = false;
  int32_t rank = 0;  // Lower is faster.
};

enum class Limit : uint8_t { stack_bytes, heap_bytes, print_buffer_bytes };

enum class MemoryKind : uint8_t {
  pageable,    // Host memory that the runtime does not know.
  device,      // Includes pool memory and modules' variables.
  pinned,      // Host memory that the runtime allocated.
  registered,  // Host memory that the program allocated and then registered.
  managed,
};

}  // namespace heddle
