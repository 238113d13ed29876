// Device properties and attributes.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>
#include <string>

#include "core/device/chip.h"
#include "frontends/hip/device/device.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

/// Kernels' clocks count nanoseconds.
constexpr int kWallClockKhz = 1'000'000;

int saturate(size_t value) { return static_cast<int>(std::min<size_t>(value, INT_MAX)); }

template <class T, size_t n>
void assign(int (&to)[n], const std::array<T, n>& from) {
  std::ranges::transform(from, to, saturate);
}

void copy_text(char* to, int capacity, const std::string& text) {
  need(to != nullptr && capacity > 0);
  std::snprintf(to, capacity, "%s", text.c_str());
}

/// Programs choose launch shapes by these, and kernels' layouts by the chip's macros, so the two must agree on every
/// device. In gcnArchName, the real architecture follows the chip's features.
void describe_chip(hipDeviceProp_t& p, const DeviceInfo& info) {
  const ChipTarget target = program_chip(info.warp_size);
  copy_text(p.gcnArchName, sizeof p.gcnArchName, format("{}:{}", target.device_name(), info.architecture));
  p.warpSize = static_cast<int>(target.warp_size);
  const bool is_cpu = info.target == Target::cpu;
  p.major = is_cpu ? target.chip->major_version() : info.version_major;
  p.minor = is_cpu ? target.chip->minor_version() : info.version_minor;
}

void describe_identity(hipDeviceProp_t& p, const DeviceInfo& info) {
  copy_text(p.name, sizeof p.name, info.name);
  std::memcpy(p.uuid.bytes, info.uuid.data(), sizeof p.uuid.bytes);
  p.pciDomainID = info.pci_domain;
  p.pciBusID = info.pci_bus;
  p.pciDeviceID = info.pci_device;
  p.isMultiGpuBoard = info.shares_board;
  p.multiGpuBoardGroupID = info.board;
  p.computeMode = info.compute_mode;
}

void describe_execution(hipDeviceProp_t& p, const DeviceInfo& info) {
  p.multiProcessorCount = info.compute_units;
  p.clockRate = p.clockInstructionRate = info.clock_khz;
  p.maxThreadsPerBlock = info.max_block_threads;
  assign(p.maxThreadsDim, info.max_block);
  assign(p.maxGridSize, info.max_grid);
  p.maxThreadsPerMultiProcessor = info.threads_per_unit;
  p.maxBlocksPerMultiProcessor = info.blocks_per_unit;
  p.regsPerBlock = info.registers_per_block;
  p.regsPerMultiprocessor = info.registers_per_unit;
  p.sharedMemPerBlock = info.shared_bytes_per_block;
  p.sharedMemPerBlockOptin = info.max_shared_bytes_per_block;
  p.sharedMemPerMultiprocessor = p.maxSharedMemoryPerMultiProcessor = info.shared_bytes_per_unit;
  p.reservedSharedMemPerBlock = info.reserved_shared_bytes;
  p.streamPrioritiesSupported = info.features.queue_priorities;
  p.concurrentKernels = info.features.concurrent_kernels;
  p.computePreemptionSupported = info.features.preemption;
  p.kernelExecTimeoutEnabled = info.features.watchdog;
  p.asyncEngineCount = info.copy_engines;
  p.deviceOverlap = info.copy_engines != 0;
  p.singleToDoublePrecisionPerfRatio = info.single_to_double_ratio;
  // Heddle builds a multi-device launch from one cooperative launch on each device, so it needs no other support.
  p.cooperativeLaunch = p.cooperativeMultiDeviceLaunch = info.features.cooperative_launch;
  p.cooperativeMultiDeviceUnmatchedFunc = p.cooperativeMultiDeviceUnmatchedSharedMem = p.cooperativeLaunch;
  p.cooperativeMultiDeviceUnmatchedGridDim = p.cooperativeMultiDeviceUnmatchedBlockDim = p.cooperativeLaunch;
  std::memset(&p.arch, 0xff, sizeof p.arch);
  p.arch.hasDynamicParallelism = 0;
}

// A CPU device reports itself as a discrete GPU, so that programs take the paths that they would take on one.
void describe_memory(hipDeviceProp_t& p, const DeviceInfo& info) {
  p.totalGlobalMem = info.memory_bytes;
  p.totalConstMem = info.constant_bytes;
  p.l2CacheSize = saturate(info.cache_bytes);
  p.memoryClockRate = info.memory_clock_khz;
  p.memoryBusWidth = info.memory_bus_bits;
  p.ECCEnabled = info.has_ecc;
  p.isLargeBar = info.memory_is_host;
  p.hostNativeAtomicSupported = info.has_host_atomics();
  const Features& features = info.features;
  p.integrated = features.is_integrated;
  p.globalL1CacheSupported = features.global_l1_cache;
  p.localL1CacheSupported = features.local_l1_cache;
  p.managedMemory = features.managed_memory;
  p.concurrentManagedAccess = features.concurrent_managed_access;
  p.directManagedMemAccessFromHost = features.host_reads_managed_in_place;
  p.pageableMemoryAccess = features.pageable_access;
  p.pageableMemoryAccessUsesHostPageTables = features.uses_host_page_tables;
  p.hostRegisterSupported = features.host_registration;
  p.hostRegisterReadOnlySupported = features.read_only_host_registration;
  p.canUseHostPointerForRegisteredMem = features.registered_host_pointers;
  p.unifiedAddressing = p.canMapHostMemory = 1;  // Heddle does not open a GPU that lacks these.
  // Heddle implements pools and interprocess events itself, so every device has them.
  p.memoryPoolsSupported = p.ipcEventSupported = 1;
  p.memoryPoolSupportedHandleTypes = hipMemHandleTypePosixFileDescriptor;
}

/// A cubemap is stored as six layers, so its limits follow from those of layered 2D images.
void describe_cubemaps(int& width, int (&layered)[2], const ImageLimits& limits) {
  width = saturate(limits.layered_2d[0]);
  assign(layered, std::array{limits.layered_2d[0], limits.layered_2d[2] / 6 * 6});
}

void describe_textures(hipDeviceProp_t& p, const DeviceInfo& info) {
  const ImageLimits& limits = info.images;
  p.textureAlignment = info.texture_alignment;
  p.texturePitchAlignment = info.texture_pitch_alignment;
  p.maxTexture1D = p.maxTexture1DMipmap = saturate(limits.width_1d);
  p.maxTexture1DLinear = saturate(limits.linear_1d);
  assign(p.maxTexture2DLinear, limits.pitched_2d);
  assign(p.maxTexture2DGather, limits.gather_2d);
  for (auto* size : {&p.maxTexture2D, &p.maxTexture2DMipmap}) assign(*size, limits.size_2d);
  for (auto* size : {&p.maxTexture3D, &p.maxTexture3DAlt}) assign(*size, limits.size_3d);
  assign(p.maxTexture1DLayered, limits.layered_1d);
  assign(p.maxTexture2DLayered, limits.layered_2d);
  describe_cubemaps(p.maxTextureCubemap, p.maxTextureCubemapLayered, limits);
}

void describe_surfaces(hipDeviceProp_t& p, const DeviceInfo& info) {
  const ImageLimits& limits = info.surfaces;
  p.surfaceAlignment = info.surface_alignment;
  p.maxSurface1D = saturate(limits.width_1d);
  assign(p.maxSurface2D, limits.size_2d);
  assign(p.maxSurface3D, limits.size_3d);
  assign(p.maxSurface1DLayered, limits.layered_1d);
  assign(p.maxSurface2DLayered, limits.layered_2d);
  describe_cubemaps(p.maxSurfaceCubemap, p.maxSurfaceCubemapLayered, limits);
}

hipDeviceProp_t describe(const Device& device) {
  hipDeviceProp_t properties{};
  describe_chip(properties, device.info());
  describe_identity(properties, device.info());
  describe_execution(properties, device.info());
  describe_memory(properties, device.info());
  describe_textures(properties, device.info());
  describe_surfaces(properties, device.info());
  properties.memPitch = pitch_limit(device);
  return properties;
}

size_t read_attribute(const hipDeviceProp_t& p, hipDeviceAttribute_t attribute) {
#define ATTRIBUTE(name, value)   \
  case hipDeviceAttribute##name: \
    return value
  switch (attribute) {
    ATTRIBUTE(AccessPolicyMaxWindowSize, p.accessPolicyMaxWindowSize);
    ATTRIBUTE(AsicRevision, p.asicRevision);
    ATTRIBUTE(AsyncEngineCount, p.asyncEngineCount);
    ATTRIBUTE(CanMapHostMemory, p.canMapHostMemory);
    ATTRIBUTE(CanUseHostPointerForRegisteredMem, p.canUseHostPointerForRegisteredMem);
    ATTRIBUTE(ClockInstructionRate, p.clockInstructionRate);
    ATTRIBUTE(ClockRate, p.clockRate);
    ATTRIBUTE(ComputeCapabilityMajor, p.major);
    ATTRIBUTE(ComputeCapabilityMinor, p.minor);
    ATTRIBUTE(ComputeMode, p.computeMode);
    ATTRIBUTE(ComputePreemptionSupported, p.computePreemptionSupported);
    ATTRIBUTE(ConcurrentKernels, p.concurrentKernels);
    ATTRIBUTE(ConcurrentManagedAccess, p.concurrentManagedAccess);
    ATTRIBUTE(CooperativeLaunch, p.cooperativeLaunch);
    ATTRIBUTE(CooperativeMultiDeviceLaunch, p.cooperativeMultiDeviceLaunch);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedBlockDim, p.cooperativeMultiDeviceUnmatchedBlockDim);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedFunc, p.cooperativeMultiDeviceUnmatchedFunc);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedGridDim, p.cooperativeMultiDeviceUnmatchedGridDim);
    ATTRIBUTE(CooperativeMultiDeviceUnmatchedSharedMem, p.cooperativeMultiDeviceUnmatchedSharedMem);
    ATTRIBUTE(DeviceOverlap, p.deviceOverlap);
    ATTRIBUTE(DirectManagedMemAccessFromHost, p.directManagedMemAccessFromHost);
    ATTRIBUTE(EccEnabled, p.ECCEnabled);
    ATTRIBUTE(FineGrainSupport, p.hostNativeAtomicSupported);
    ATTRIBUTE(GlobalL1CacheSupported, p.globalL1CacheSupported);
    ATTRIBUTE(HostNativeAtomicSupported, p.hostNativeAtomicSupported);
    ATTRIBUTE(HostRegisterSupported, p.hostRegisterSupported);
    ATTRIBUTE(Integrated, p.integrated);
    ATTRIBUTE(IsLargeBar, p.isLargeBar);
    ATTRIBUTE(IsMultiGpuBoard, p.isMultiGpuBoard);
    ATTRIBUTE(KernelExecTimeout, p.kernelExecTimeoutEnabled);
    ATTRIBUTE(L2CacheSize, p.l2CacheSize);
    ATTRIBUTE(LocalL1CacheSupported, p.localL1CacheSupported);
    ATTRIBUTE(LuidDeviceNodeMask, p.luidDeviceNodeMask);
    ATTRIBUTE(ManagedMemory, p.managedMemory);
    ATTRIBUTE(MaxBlockDimX, p.maxThreadsDim[0]);
    ATTRIBUTE(MaxBlockDimY, p.maxThreadsDim[1]);
    ATTRIBUTE(MaxBlockDimZ, p.maxThreadsDim[2]);
    ATTRIBUTE(MaxBlocksPerMultiProcessor, p.maxBlocksPerMultiProcessor);
    ATTRIBUTE(MaxGridDimX, p.maxGridSize[0]);
    ATTRIBUTE(MaxGridDimY, p.maxGridSize[1]);
    ATTRIBUTE(MaxGridDimZ, p.maxGridSize[2]);
    ATTRIBUTE(MaxPitch, p.memPitch);
    ATTRIBUTE(MaxRegistersPerBlock, p.regsPerBlock);
    ATTRIBUTE(MaxRegistersPerMultiprocessor, p.regsPerMultiprocessor);
    ATTRIBUTE(MaxSharedMemoryPerBlock, p.sharedMemPerBlock);
    ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, p.maxSharedMemoryPerMultiProcessor);
    ATTRIBUTE(MaxSurface1D, p.maxSurface1D);
    ATTRIBUTE(MaxSurface1DLayered, p.maxSurface1DLayered[0]);
    ATTRIBUTE(MaxSurface2D, p.maxSurface2D[0]);
    ATTRIBUTE(MaxSurface2DLayered, p.maxSurface2DLayered[0]);
    ATTRIBUTE(MaxSurface3D, p.maxSurface3D[0]);
    ATTRIBUTE(MaxSurfaceCubemap, p.maxSurfaceCubemap);
    ATTRIBUTE(MaxSurfaceCubemapLayered, p.maxSurfaceCubemapLayered[0]);
    ATTRIBUTE(MaxTexture1DLayered, p.maxTexture1DLayered[0]);
    ATTRIBUTE(MaxTexture1DLinear, p.maxTexture1DLinear);
    ATTRIBUTE(MaxTexture1DMipmap, p.maxTexture1DMipmap);
    ATTRIBUTE(MaxTexture1DWidth, p.maxTexture1D);
    ATTRIBUTE(MaxTexture2DGather, p.maxTexture2DGather[0]);
    ATTRIBUTE(MaxTexture2DHeight, p.maxTexture2D[1]);
    ATTRIBUTE(MaxTexture2DLayered, p.maxTexture2DLayered[0]);
    ATTRIBUTE(MaxTexture2DLinear, p.maxTexture2DLinear[0]);
    ATTRIBUTE(MaxTexture2DMipmap, p.maxTexture2DMipmap[0]);
    ATTRIBUTE(MaxTexture2DWidth, p.maxTexture2D[0]);
    ATTRIBUTE(MaxTexture3DAlt, p.maxTexture3DAlt[0]);
    ATTRIBUTE(MaxTexture3DDepth, p.maxTexture3D[2]);
    ATTRIBUTE(MaxTexture3DHeight, p.maxTexture3D[1]);
    ATTRIBUTE(MaxTexture3DWidth, p.maxTexture3D[0]);
    ATTRIBUTE(MaxTextureCubemap, p.maxTextureCubemap);
    ATTRIBUTE(MaxTextureCubemapLayered, p.maxTextureCubemapLayered[0]);
    ATTRIBUTE(MaxThreadsDim, p.maxThreadsDim[0]);
    ATTRIBUTE(MaxThreadsPerBlock, p.maxThreadsPerBlock);
    ATTRIBUTE(MaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor);
    ATTRIBUTE(MemoryBusWidth, p.memoryBusWidth);
    ATTRIBUTE(MemoryClockRate, p.memoryClockRate);
    ATTRIBUTE(MemoryPoolSupportedHandleTypes, p.memoryPoolSupportedHandleTypes);
    ATTRIBUTE(MemoryPoolsSupported, p.memoryPoolsSupported);
    ATTRIBUTE(MultiGpuBoardGroupID, p.multiGpuBoardGroupID);
    ATTRIBUTE(MultiprocessorCount, p.multiProcessorCount);
    ATTRIBUTE(PageableMemoryAccess, p.pageableMemoryAccess);
    ATTRIBUTE(PageableMemoryAccessUsesHostPageTables, p.pageableMemoryAccessUsesHostPageTables);
    ATTRIBUTE(PciBusId, p.pciBusID);
    ATTRIBUTE(PciDeviceId, p.pciDeviceID);
    ATTRIBUTE(PciDomainId, p.pciDomainID);
    ATTRIBUTE(PersistingL2CacheMaxSize, p.persistingL2CacheMaxSize);
    ATTRIBUTE(PhysicalMultiProcessorCount, p.multiProcessorCount);
    ATTRIBUTE(ReservedSharedMemPerBlock, p.reservedSharedMemPerBlock);
    ATTRIBUTE(SharedMemPerBlockOptin, p.sharedMemPerBlockOptin);
    ATTRIBUTE(SharedMemPerMultiprocessor, p.sharedMemPerMultiprocessor);
    ATTRIBUTE(SingleToDoublePrecisionPerfRatio, p.singleToDoublePrecisionPerfRatio);
    ATTRIBUTE(StreamPrioritiesSupported, p.streamPrioritiesSupported);
    ATTRIBUTE(SurfaceAlignment, p.surfaceAlignment);
    ATTRIBUTE(TccDriver, p.tccDriver);
    ATTRIBUTE(TextureAlignment, p.textureAlignment);
    ATTRIBUTE(TexturePitchAlignment, p.texturePitchAlignment);
    ATTRIBUTE(TotalConstantMemory, p.totalConstMem);
    ATTRIBUTE(TotalGlobalMem, p.totalGlobalMem);
    ATTRIBUTE(UnifiedAddressing, p.unifiedAddressing);
    ATTRIBUTE(WallClockRate, kWallClockKhz);
    ATTRIBUTE(WarpSize, p.warpSize);
    case hipDeviceAttributeCanUseStreamWaitValue:
    case hipDeviceAttributeImageSupport:
    case hipDeviceAttributeNumberOfXccs:
      return 1;
    case hipDeviceAttributeHdpMemFlushCntl:
    case hipDeviceAttributeHdpRegFlushCntl:
    case hipDeviceAttributeLuid:
    case hipDeviceAttributePciChipId:
      return 0;
    default:
      refuse(hipErrorInvalidValue);
  }
#undef ATTRIBUTE
}

/// The score for hipChooseDevice: how many of the wanted properties the device meets. Every device meets a 0.
int suitability(const hipDeviceProp_t& offered, const hipDeviceProp_t& wanted) {
  int score = std::pair(offered.major, offered.minor) >= std::pair(wanted.major, wanted.minor);
  for (const auto attribute :
       {hipDeviceAttributeMaxSharedMemoryPerBlock, hipDeviceAttributeMaxThreadsPerBlock,
        hipDeviceAttributeMaxThreadsPerMultiProcessor, hipDeviceAttributeMultiprocessorCount,
        hipDeviceAttributeMaxRegistersPerBlock, hipDeviceAttributeTotalGlobalMem, hipDeviceAttributeTotalConstantMemory,
        hipDeviceAttributeMemoryClockRate, hipDeviceAttributeMemoryBusWidth, hipDeviceAttributeL2CacheSize})
    score += read_attribute(offered, attribute) >= read_attribute(wanted, attribute);
  return score;
}

}  // namespace

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  return api([&] { deref(properties) = describe(device_at(device)); });
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return api([&] {
    const Device& subject = device_at(device);
    deref(value) = attribute == hipDeviceAttributeVirtualMemoryManagementSupported  // Not in hipDeviceProp_t.
                       ? subject.info().features.virtual_memory
                       : saturate(read_attribute(describe(subject), attribute));
  });
}

hipError_t hipGetDevicePropertiesR0600(hipDeviceProp_t* properties, int device) {
  return hipGetDeviceProperties(properties, device);
}

hipError_t hipChooseDeviceR0600(int* device, const hipDeviceProp_t* wanted) { return hipChooseDevice(device, wanted); }

hipError_t hipChooseDevice(int* device, const hipDeviceProp_t* wanted) {
  return api([&] {
    need(wanted != nullptr);
    const auto score = [&](const Device* candidate) { return suitability(describe(*candidate), *wanted); };
    deref(device) = (*std::ranges::max_element(devices(), {}, score))->index();
  });
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
  return api([&] {
    const hipDeviceProp_t properties = describe(device_at(device));
    need(major != nullptr && minor != nullptr);
    *major = properties.major;
    *minor = properties.minor;
  });
}

hipError_t hipDeviceGetName(char* name, int capacity, hipDevice_t device) {
  return api([&] { copy_text(name, capacity, device_at(device).info().name); });
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  return api([&] { deref(uuid) = describe(device_at(device)).uuid; });
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device) {
  return api([&] { deref(bytes) = device_at(device).info().memory_bytes; });
}

hipError_t hipDeviceGetPCIBusId(char* bus_id, int capacity, int device) {
  return api([&] {
    const DeviceInfo& info = device_at(device).info();
    const std::string text = format("{:04x}:{:02x}:{:02x}.0", info.pci_domain, info.pci_bus, info.pci_device);
    copy_text(bus_id, capacity, text);
    need(text.size() < static_cast<size_t>(capacity));
  });
}

hipError_t hipDeviceGetByPCIBusId(int* device, const char* bus_id) {
  return api([&] {
    need(device != nullptr && bus_id != nullptr);
    unsigned domain = 0;
    unsigned bus = 0;
    unsigned slot = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): eight digits cannot overflow.
    need(std::sscanf(bus_id, "%8x:%8x:%8x", &domain, &bus, &slot) == 3);
    const auto all = devices();
    const auto found = std::ranges::find_if(all, [&](const Device* candidate) {
      const DeviceInfo& info = candidate->info();
      return info.pci_domain == domain && info.pci_bus == bus && info.pci_device == slot;
    });
    need(found != all.end());
    *device = (*found)->index();
  });
}
