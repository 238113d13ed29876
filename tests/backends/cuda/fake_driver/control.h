// What a test can tell and ask the fake driver. docs/internals/testing.md describes what the fake models.
#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "backends/cuda/driver_types.h"

namespace fake_cuda {

namespace cu = heddle::cuda::cu;

/// The driver's numbers for the attributes that the fake acts on or that tests change.
enum Attribute {
  kMaxBlockThreads = 1,
  kMaxBlockX = 2,
  kMaxGridX = 5,
  kSharedPerBlock = 8,
  kWarpSize = 10,
  kMaxPitch = 11,
  kRegistersPerBlock = 12,
  kTextureAlignment = 14,
  kMultiprocessors = 16,
  kKernelTimeout = 17,
  kIntegrated = 18,
  kComputeMode = 20,
  kTexture1d = 21,
  kTexture2d = 22,
  kTexture3d = 24,
  kTextureLayered2d = 27,
  kPciBus = 33,
  kThreadsPerMultiprocessor = 39,
  kCopyEngines = 40,
  kTextureLayered1d = 42,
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
  kSharedPerMultiprocessor = 81,
  kManagedMemory = 83,
  kHostAtomics = 86,
  kSingleToDoubleRatio = 87,
  kPageableAccess = 88,
  kConcurrentManagedAccess = 89,
  kHostPointerForRegistered = 91,
  kCooperativeLaunch = 95,
  kMaxSharedPerBlock = 97,
  kHostRegister = 99,
  kVirtualMemory = 102,
  kDescriptorExport = 103,
  kBlocksPerMultiprocessor = 106,
  kReadOnlyHostRegister = 113,
  kMemoryPools = 115,
  kWideWordOperations = 122,
  kWaitForNor = 123,
};

struct Gpu {
  /// A GPU with the limits of an H100, whatever its architecture. 90 stands for sm_90.
  explicit Gpu(int architecture = 90);

  std::string name;
  size_t memory_bytes = size_t{4} << 30;
  int greatest_priority = -5;
  std::map<int, int> attributes;
};

struct Machine {
  int driver_version = 13000;
  std::vector<Gpu> gpus{Gpu(), Gpu()};
  bool has_peer_access = true;
  bool has_peer_atomics = true;
  int peer_rank = 0;
  int kernel_registers = 32;  // What each kernel takes, unless it is loaded with a limit.
};

/// The machine that the driver reports. Change it only before the process first calls the runtime.
Machine& machine();

/// Makes a coming call of `function` return `result`, once `skipped` others have passed. An empty name stands for
/// every function that can fail. If `result` is a kernel's fault, such as illegal_address, the current context has
/// that fault from then on. A failing call has no effect, except that one that destroys or frees still does so.
void fail_call(const std::string& function, cu::Result result, size_t skipped = 0);

/// Cancels fail_call, and returns the name of the function that it made fail, which is empty if there was none.
std::string stop_failing();

/// How often a function has been called. Names have their suffixes, as in "cuMemAlloc_v2".
size_t call_count(const std::string& function);

/// How many objects of each kind exist, such as {"stream", 2}.
std::map<std::string, size_t> live_objects();

struct Launch {
  std::string kernel;  // The entry's name, which is mangled.
  int gpu = 0;
  std::array<unsigned, 3> grid{}, block{};
  unsigned shared_bytes = 0;
  bool is_cooperative = false;
  std::vector<std::string> parameters;  // The bytes of each.

  template <class Value>
  Value parameter(size_t index) const {
    Value value{};
    std::memcpy(static_cast<void*>(&value), parameters.at(index).data(),
                sizeof value);  // NOLINT(bugprone-sizeof-expression)
    return value;
  }
};

/// The kernels that have started so far, in that order.
std::vector<Launch> launches();

/// Kernels do nothing, unless a test gives a body to those whose names contain `name`. It runs on a thread of its own,
/// so it may take its time, and it may return a fault.
void define_kernel(const std::string& name, std::function<cu::Result(const Launch&)> body);

/// For use in a kernel's body: translates a GPU address to one that the host can touch. The memory must be accessible
/// to that GPU.
void* reach(int gpu, const void* address, size_t size);

/// The priorities of the streams that exist, oldest first.
std::vector<int> stream_priorities();

}  // namespace fake_cuda
