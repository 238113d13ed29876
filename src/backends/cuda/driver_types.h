// The part of the CUDA driver's binary interface that Heddle uses, so that building needs no toolkit.
#pragma once

#include <cstddef>
#include <cstdint>

namespace heddle::cuda::cu {

using Device = int;
using Context = struct ContextTag*;
using Stream = struct StreamTag*;
using Event = struct EventTag*;
using Library = struct LibraryTag*;
using Kernel = struct KernelTag*;
using Function = struct FunctionTag*;
using Array = struct ArrayTag*;
using Graph = struct GraphTag*;
using GraphNode = struct GraphNodeTag*;
using GraphExec = struct GraphExecTag*;
using Physical = uint64_t;

enum class Result : int {
  success = 0,
  invalid_value = 1,
  out_of_memory = 2,
  deinitialized = 4,
  ecc_uncorrectable = 214,
  nvlink_uncorrectable = 220,
  contained = 226,
  not_ready = 600,
  illegal_address = 700,
  launch_out_of_resources = 701,
  launch_timeout = 702,
  peer_access_already_enabled = 704,
  assert_failed = 710,
  host_memory_already_registered = 712,
  stack_error = 714,
  illegal_instruction = 715,
  misaligned_address = 716,
  invalid_address_space = 717,
  invalid_program_counter = 718,
  launch_failed = 719,
  not_permitted = 800,
  not_supported = 801,
  mps_client_terminated = 810,
  external_device = 911,
};

enum class FunctionAttribute : int {
  max_block_threads = 0,
  shared_bytes = 1,
  constant_bytes = 2,
  local_bytes = 3,
  registers = 4,
  max_dynamic_shared_bytes = 8,
};

enum class Limit : int { stack_bytes = 0, print_buffer_bytes = 1, heap_bytes = 2 };
enum class JitOption : int { max_registers = 0, error_log = 5, error_log_bytes = 6 };
enum class MemoryType : int { host = 1, device = 2, array = 3, unified = 4 };
enum class PointerAttribute : int {
  memory_type = 2,
  is_managed = 8,
  device_ordinal = 9,
  range_start = 11,
  range_bytes = 12
};
enum class ResourceType : int { array = 0, linear = 2, pitched = 3 };
enum class AddressMode : int { wrap, clamp, mirror, border };
enum class Format : int { none = 0, u8 = 1, u16 = 2, u32 = 3, s8 = 8, s16 = 9, s32 = 10, f16 = 0x10, f32 = 0x20 };

inline constexpr unsigned kStreamNonBlocking = 1;
inline constexpr unsigned kEventUntimed = 2;
inline constexpr unsigned kHostPortableAndMapped = 1 | 2;
inline constexpr unsigned kHostReadOnly = 8;
inline constexpr unsigned kManagedGlobally = 1;
inline constexpr unsigned kArrayLayered = 1;
inline constexpr unsigned kArraySurface = 2;
inline constexpr unsigned kTextureReadAsInteger = 1;
inline constexpr unsigned kTextureNormalizedCoordinates = 2;
inline constexpr unsigned kTextureSrgb = 0x10;

inline constexpr unsigned kIpcEnablePeerAccess = 1;
inline constexpr Device kHost = -1;

struct IpcHandle {
  char bytes[64];
};

struct GpuLocation {
  int type = 1;
  Device gpu = 0;
};

inline constexpr int kAsFileDescriptor = 1;

struct PhysicalProperties {
  int type = 1;  // Resident on the GPU.
  int exports = 0;
  GpuLocation location;
  uint64_t reserved[2]{};
};

enum class Protection : int { none = 0, read = 1, read_write = 3 };

struct AccessRule {
  GpuLocation location;
  Protection protection;
};

struct CopyEnd {
  size_t x_bytes, y, z, level;
  MemoryType type;
  void* host;
  void* device;
  Array array;
  Context context;  // Null, except in a copy between peers.
  size_t pitch, height;
};

struct Copy {
  CopyEnd from, to;
  size_t width_bytes, height, depth;
};

struct Fill {
  void* to;
  size_t pitch;
  unsigned value, element_bytes;
  size_t width, height;  // In elements.
};

struct KernelNode {
  Function function;
  unsigned grid[3], block[3], shared_bytes;
  void** parameters;
  void** extra;
};

struct GraphUpdateReport {
  int result;
  GraphNode node, from_node;
};

struct ArrayShape {
  size_t width, height, depth;
  Format format;
  unsigned channels, flags;
};

/// The driver has a union here. An array sets only `object`, and linear memory gives its bytes as `width`.
struct Resource {
  ResourceType type;
  void* object;
  Format format;
  unsigned channels;
  size_t width, height, pitch;
  int reserved[22];
  unsigned flags;
};

struct Sampler {
  AddressMode addressing[3];
  int linear_filter;
  unsigned flags, max_anisotropy;
  int linear_mipmap_filter;
  float mipmap_bias, min_mipmap, max_mipmap;
  float border[4];
  int reserved[12];
};

static_assert(sizeof(Copy) == 200 && sizeof(Fill) == 40 && sizeof(KernelNode) == 56 && sizeof(ArrayShape) == 40 &&
              sizeof(Resource) == 144 && sizeof(Sampler) == 104);

}  // namespace heddle::cuda::cu
