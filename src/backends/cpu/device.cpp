#include "backends/cpu/device.h"

#include <unistd.h>

#include <algorithm>
#include <climits>

#include "abi/cpu_kernel.h"
#include "backends/cpu/clock.h"
#include "backends/cpu/executor.h"
#include "backends/cpu/kernel.h"
#include "backends/cpu/queue.h"
#include "backends/cpu/texture.h"
#include "core/device/chip.h"
#include "support/settings.h"

namespace heddle::cpu {
namespace {

constexpr size_t kMaxStackBytes = 128 << 10;

uint32_t pci_vendor(const std::string& vendor) {
  if (vendor.find("AMD") != std::string::npos) return 0x1022;
  return vendor.find("Intel") != std::string::npos ? 0x8086 : 0;
}

/// Where a CPU has no limit of its own, this gives that of the AMD chip which the program was built for.
DeviceInfo describe(uint32_t index, uint32_t count) {
  const ChipTarget target = program_chip(settings().warp_size);
  DeviceInfo info{
      .target = Target::cpu,
      .name = processor_name(),
      .vendor = processor_vendor(),
      .architecture = kArchitecture,
      .version_major = 9,
      .pci_bus = index,
      .compute_units = settings().threads,
      .clock_khz = 1'000'000,  // The clock that kernels read counts nanoseconds.
      .warp_size = target.warp_size,
      .max_block_threads = kMaxBlockThreads,
      .max_block = {kMaxBlockThreads, kMaxBlockThreads, kMaxBlockThreads},
      .max_grid = {INT32_MAX, UINT16_MAX, UINT16_MAX},
      .grid_may_exceed_max = true,
      .threads_per_unit = target.chip->threads_per_unit,
      .blocks_per_unit = 1,
      .switched_blocks = kMaxWaitingBlocks,
      .registers_per_block = 64 << 10,
      .registers_per_unit = 64 << 10,
      .shared_bytes_per_block = target.chip->shared_bytes,
      .max_shared_bytes_per_block = target.chip->shared_bytes,
      .shared_bytes_per_unit = target.chip->shared_bytes,
      .memory_bytes = physical_memory_bytes() / count / kHugePageBytes * kHugePageBytes,
      .constant_bytes = INT32_MAX,
      .cache_bytes =
          static_cast<size_t>(std::max({sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE), 0L})),
      .memory_clock_khz = 1'600'000,  // Nominal: programs divide by these two, and Linux shows neither to users.
      .memory_bus_bits = 128,
      .memory_is_host = true,
      .max_pitch = INT32_MAX,
      .pitch_alignment = 256,
      .texture_alignment = 256,
      .texture_pitch_alignment = 32,
      .images = {.width_1d = 1 << 17,
                 .size_2d = {1 << 17, 1 << 16},
                 .size_3d = {1 << 14, 1 << 14, 1 << 14},
                 .layered_1d = {1 << 15, 1 << 13},
                 .layered_2d = {1 << 15, 1 << 15, 1 << 13},
                 .linear_1d = 1 << 30,
                 .pitched_2d = {1 << 17, 1 << 16, 1 << 21}},
  };
  info.images.gather_2d = info.images.size_2d;
  info.concurrent_queues = 256;
  info.surfaces = info.images;
  info.surface_alignment = info.texture_alignment;
  info.pci_vendor = pci_vendor(info.vendor);
  std::ranges::copy(format("heddle-cpu-{:05}", index), info.uuid.begin());
  return info;
}

}  // namespace

std::shared_ptr<backend::Queue> Device::create_queue(int32_t priority) {
  if (priority != 0) workers_.enable_priorities();
  return std::make_shared<Queue>(*this, kNormalLevel + priority);
}

std::shared_ptr<backend::Plan> Device::create_plan(std::span<const backend::PlanStep> steps,
                                                   std::shared_ptr<backend::Plan>) {
  return std::make_shared<Plan>(steps);
}

std::unique_ptr<backend::Texture> Device::create_texture(const backend::TextureSource& source, const Sampler* sampler) {
  return make_texture(source, sampler);
}

std::unique_ptr<backend::Kernel> Device::create_kernel(backend::KernelSource source) {
  return std::make_unique<Kernel>(*this, std::move(source));
}

void Device::set_limit(Limit which, size_t value) {
  const size_t most = which == Limit::stack_bytes ? kMaxStackBytes : info_.memory_bytes;
  if (value > most) fail(Status::invalid_value, "the limit cannot exceed {} bytes", most);
  limits_[static_cast<size_t>(which)] = value;
}

uint64_t Device::now_ns() { return steady_ns(); }

std::vector<std::unique_ptr<backend::Device>> open_devices(uint32_t count) {
  check_isa(settings().cpu_isa);
  std::vector<std::unique_ptr<backend::Device>> devices;
  devices.reserve(count);
  for (uint32_t index = 0; index < count; ++index) {
    devices.push_back(std::make_unique<Device>(describe(index, count), Workers::instance()));
  }
  return devices;
}

}  // namespace heddle::cpu
