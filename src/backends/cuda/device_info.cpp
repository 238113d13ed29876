#include "backends/cuda/device_info.h"

#include "abi/cuda_kernel.h"
#include "backends/cuda/driver.h"

namespace heddle::cuda {
namespace {

// The driver's numbers. Where one names a size, the next ones give its further dimensions.
enum Attribute {
  kMaxBlockThreads = 1,
  kMaxBlock = 2,
  kMaxGrid = 5,
  kSharedPerBlock = 8,
  kConstantBytes = 9,
  kMaxPitch = 11,
  kRegistersPerBlock = 12,
  kClockKhz = 13,
  kTextureAlignment = 14,
  kMultiprocessors = 16,
  kTexture1d = 21,
  kTexture2d = 22,
  kTexture3d = 24,
  kTextureLayered2d = 27,
  kHasEcc = 32,
  kPciBus = 33,
  kPciDevice = 34,
  kMemoryClockKhz = 36,
  kMemoryBusBits = 37,
  kCacheBytes = 38,
  kThreadsPerUnit = 39,
  kTextureLayered1d = 42,
  kPciDomain = 50,
  kTexturePitchAlignment = 51,
  kTextureLinear = 69,
  kTexturePitched = 70,
  kVersionMajor = 75,
  kVersionMinor = 76,
  kSharedPerUnit = 81,
  kRegistersPerUnit = 82,
  kMaxSharedPerBlock = 97,
  kBlocksPerUnit = 106,
};

// As on AMD's GPUs. NVIDIA's have more levels, but only a started context tells how many.
constexpr int32_t kGreatestPriority = -1;

void ask(const auto& symbol, auto... arguments) {
  const cu::Result result = symbol(arguments...);
  if (result != cu::Result::success) throw Error(Status::no_device, cu::describe(symbol.name, result));
}

struct Reader {
  cu::Device gpu;

  template <class Value>
  void operator()(Value& value, int attribute) const {
    int number = 0;
    ask(cu::cuDeviceGetAttribute, &number, attribute, gpu);
    value = static_cast<Value>(number);
  }

  template <class Value, size_t Count>
  void operator()(std::array<Value, Count>& values, int attribute) const {
    for (Value& value : values) (*this)(value, attribute++);
  }
};

void read_identity(DeviceInfo& info, const Reader& read) {
  char name[256] = {};
  ask(cu::cuDeviceGetName, name, static_cast<int>(sizeof name) - 1, read.gpu);
  info.name = name;
  ask(cu::cuDeviceGetUuid, info.uuid.data(), read.gpu);
  read(info.version_major, kVersionMajor);
  read(info.version_minor, kVersionMinor);
  info.architecture = format("sm_{}", architecture_of(info));
  read(info.pci_domain, kPciDomain);
  read(info.pci_bus, kPciBus);
  read(info.pci_device, kPciDevice);
}

void read_execution_limits(DeviceInfo& info, const Reader& read) {
  read(info.compute_units, kMultiprocessors);
  read(info.clock_khz, kClockKhz);
  read(info.max_block_threads, kMaxBlockThreads);
  read(info.max_block, kMaxBlock);
  read(info.max_grid, kMaxGrid);
  read(info.threads_per_unit, kThreadsPerUnit);
  read(info.blocks_per_unit, kBlocksPerUnit);
  read(info.registers_per_block, kRegistersPerBlock);
  read(info.registers_per_unit, kRegistersPerUnit);
  read(info.max_shared_bytes_per_block, kMaxSharedPerBlock);
  read(info.shared_bytes_per_block, kSharedPerBlock);
  read(info.shared_bytes_per_unit, kSharedPerUnit);
}

void read_memory_limits(DeviceInfo& info, const Reader& read) {
  ask(cu::cuDeviceTotalMem, &info.memory_bytes, read.gpu);
  read(info.constant_bytes, kConstantBytes);
  read(info.cache_bytes, kCacheBytes);
  read(info.memory_clock_khz, kMemoryClockKhz);
  read(info.memory_bus_bits, kMemoryBusBits);
  read(info.has_ecc, kHasEcc);
  read(info.max_pitch, kMaxPitch);
  read(info.texture_alignment, kTextureAlignment);
  read(info.texture_pitch_alignment, kTexturePitchAlignment);
  info.pitch_alignment = info.texture_alignment;
  read(info.images.width_1d, kTexture1d);
  read(info.images.size_2d, kTexture2d);
  read(info.images.size_3d, kTexture3d);
  read(info.images.layered_1d, kTextureLayered1d);
  read(info.images.layered_2d, kTextureLayered2d);
  read(info.images.linear_1d, kTextureLinear);
  read(info.images.pitched_2d, kTexturePitched);
}

}  // namespace

DeviceInfo read_device_info(int ordinal, cu::Device& gpu) {
  ask(cu::cuDeviceGet, &gpu, ordinal);
  DeviceInfo info{.target = Target::cuda, .vendor = "NVIDIA", .warp_size = kWarpSize};
  info.greatest_priority = kGreatestPriority;
  read_identity(info, {gpu});
  read_execution_limits(info, {gpu});
  read_memory_limits(info, {gpu});
  return info;
}

}  // namespace heddle::cuda
