#include "backends/cuda/device_info.h"

#include "abi/cuda_kernel.h"
#include "backends/cuda/driver.h"
#include "core/device/chip.h"

namespace heddle::cuda {
namespace {

// The values of CUdevice_attribute. The further dimensions of a size have the numbers that follow its own.
enum Attribute {
  kMaxBlockThreads = 1,
  kMaxBlock = 2,
  kMaxGrid = 5,
  kSharedPerBlock = 8,
  kConstantBytes = 9,
  kWarpThreads = 10,
  kMaxPitch = 11,
  kRegistersPerBlock = 12,
  kClockKhz = 13,
  kTextureAlignment = 14,
  kMultiprocessors = 16,
  kWatchdog = 17,
  kIntegrated = 18,
  kMapsHostMemory = 19,
  kComputeMode = 20,
  kTexture1d = 21,
  kTexture2d = 22,
  kTexture3d = 24,
  kTextureLayered2d = 27,
  kSurfaceAlignment = 30,
  kConcurrentKernels = 31,
  kHasEcc = 32,
  kPciBus = 33,
  kPciDevice = 34,
  kMemoryClockKhz = 36,
  kMemoryBusBits = 37,
  kCacheBytes = 38,
  kThreadsPerUnit = 39,
  kCopyEngines = 40,
  kUnifiedAddressing = 41,
  kTextureLayered1d = 42,
  kTextureGather = 45,
  kPciDomain = 50,
  kTexturePitchAlignment = 51,
  kSurface1d = 55,
  kSurface2d = 56,
  kSurface3d = 58,
  kSurfaceLayered1d = 61,
  kSurfaceLayered2d = 63,
  kTextureLinear = 69,
  kTexturePitched = 70,
  kVersionMajor = 75,
  kVersionMinor = 76,
  kStreamPriorities = 78,
  kGlobalL1Cache = 79,
  kLocalL1Cache = 80,
  kSharedPerUnit = 81,
  kRegistersPerUnit = 82,
  kManagedMemory = 83,
  kSharesBoard = 84,
  kBoard = 85,
  kHostAtomics = 86,
  kSingleToDoubleRatio = 87,
  kPageableAccess = 88,
  kConcurrentManagedAccess = 89,
  kPreemption = 90,
  kRegisteredHostPointers = 91,
  kCooperativeLaunch = 95,
  kMaxSharedPerBlock = 97,
  kHostRegistration = 99,
  kHostPageTables = 100,
  kHostReadsManagedInPlace = 101,
  kVirtualMemory = 102,
  kBlocksPerUnit = 106,
  kReservedShared = 111,
  kReadOnlyHostRegistration = 113,
  kMemoryPools = 115,
};

enum PeerAttribute { kPeerRank = 1, kPeerAtomics = 3, kPeerArrayAccess = 4 };

constexpr uint32_t kNvidiaPciVendor = 0x10de;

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
  read(info.shares_board, kSharesBoard);
  read(info.board, kBoard);
  read(info.compute_mode, kComputeMode);
}

void read_execution_limits(DeviceInfo& info, const Reader& read) {
  read(info.compute_units, kMultiprocessors);
  read(info.clock_khz, kClockKhz);
  read(info.copy_engines, kCopyEngines);
  read(info.single_to_double_ratio, kSingleToDoubleRatio);
  info.warp_size = program_chip(kWarpSize).warp_size;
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
  read(info.reserved_shared_bytes, kReservedShared);
}

void read_memory_limits(DeviceInfo& info, const Reader& read) {
  ask(cu::cuDeviceTotalMem, &info.memory_bytes, read.gpu);
  read(info.constant_bytes, kConstantBytes);
  read(info.cache_bytes, kCacheBytes);
  read(info.memory_clock_khz, kMemoryClockKhz);
  read(info.memory_bus_bits, kMemoryBusBits);
  read(info.has_ecc, kHasEcc);
  read(info.max_pitch, kMaxPitch);
}

void read_image_limits(DeviceInfo& info, const Reader& read) {
  read(info.surface_alignment, kSurfaceAlignment);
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
  read(info.images.gather_2d, kTextureGather);
  read(info.surfaces.width_1d, kSurface1d);
  read(info.surfaces.size_2d, kSurface2d);
  read(info.surfaces.size_3d, kSurface3d);
  read(info.surfaces.layered_1d, kSurfaceLayered1d);
  read(info.surfaces.layered_2d, kSurfaceLayered2d);
}

void read_features(Features& features, const Reader& read) {
  bool has_pools = false;
  read(has_pools, kMemoryPools);
  read(features.cooperative_launch, kCooperativeLaunch);
  features.cooperative_launch &= has_pools;  // Each such launch takes its state from the driver's pool.
  read(features.concurrent_kernels, kConcurrentKernels);
  read(features.queue_priorities, kStreamPriorities);
  read(features.preemption, kPreemption);
  read(features.watchdog, kWatchdog);
  read(features.global_l1_cache, kGlobalL1Cache);
  read(features.local_l1_cache, kLocalL1Cache);
  read(features.managed_memory, kManagedMemory);
  read(features.concurrent_managed_access, kConcurrentManagedAccess);
  read(features.host_registration, kHostRegistration);
  read(features.read_only_host_registration, kReadOnlyHostRegistration);
  read(features.registered_host_pointers, kRegisteredHostPointers);
  read(features.virtual_memory, kVirtualMemory);
  read(features.is_integrated, kIntegrated);
  read(features.host_atomics, kHostAtomics);
  read(features.pageable_access, kPageableAccess);
  read(features.uses_host_page_tables, kHostPageTables);
  read(features.host_reads_managed_in_place, kHostReadsManagedInPlace);
}

}  // namespace

std::vector<cu::Device> list_gpus() {
  int count = 0;
  ask(cu::cuDeviceGetCount, &count);
  std::vector<cu::Device> gpus(count);
  for (int ordinal = 0; ordinal < count; ++ordinal) ask(cu::cuDeviceGet, &gpus[ordinal], ordinal);
  return gpus;
}

DeviceInfo read_device_info(cu::Device gpu, uint32_t driver_version) {
  DeviceInfo info{
      .target = Target::cuda, .vendor = "NVIDIA", .driver_version = driver_version, .pci_vendor = kNvidiaPciVendor};
  read_identity(info, {gpu});
  read_execution_limits(info, {gpu});
  read_memory_limits(info, {gpu});
  read_image_limits(info, {gpu});
  read_features(info.features, {gpu});
  return info;
}

std::string unmet_requirement(cu::Device gpu, const DeviceInfo& info) {
  if (architecture_of(info) < kMinArchitecture)
    return format("{} is {}, and Heddle needs sm_{} or later", info.name, info.architecture, kMinArchitecture);
  uint32_t warp_size = 0;
  Reader{gpu}(warp_size, kWarpThreads);
  if (warp_size != kWarpSize) return format("{} has warps of {}, and Heddle needs {}", info.name, warp_size, kWarpSize);
  for (const Attribute needed : {kUnifiedAddressing, kMapsHostMemory}) {
    bool has_it = false;
    Reader{gpu}(has_it, needed);
    if (!has_it) return format("{} cannot share addresses and pinned memory with the host", info.name);
  }
  return {};
}

PeerLink read_peer_link(cu::Device gpu, cu::Device peer) {
  const auto read = [&](PeerAttribute which) {
    int value = 0;
    ask(cu::cuDeviceGetP2PAttribute, &value, which, gpu, peer);
    return value;
  };
  int has_access = 0;
  ask(cu::cuDeviceCanAccessPeer, &has_access, gpu, peer);
  if (has_access == 0) return {};
  return {true, read(kPeerAtomics) != 0, read(kPeerArrayAccess) != 0, read(kPeerRank)};
}

}  // namespace heddle::cuda
