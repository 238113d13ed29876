// The contract between a compiled CPU kernel and the CPU back end. Kernels live only in the cache, whose key covers
// the compiler's build, so this may change freely. The device library includes it too: keep it free of libstdc++.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace heddle::cpu {

inline constexpr uint32_t kMaxBlockThreads = 1024;
inline constexpr uint32_t kMaxWarpSize = 64;

/// The least alignment of BlockContext::shared and BlockContext::scratch.
inline constexpr size_t kMemoryAlignment = 256;

/// BlockContext::shared is aligned further, so that a kernel seldom has to round its address up.
inline constexpr size_t kSharedAlignment = 1024;

/// Vector code may read, and write back unchanged, this far before and after a block's shared and scratch memory.
inline constexpr size_t kSlackBytes = 1024;

/// The values of __heddle_space.
enum Space : uint8_t { kGlobalSpace, kSharedSpace, kPrivateSpace };

/// What the blocks of one launch have in common.
struct LaunchContext {
  const void* arguments;   // Packed as KernelInfo::parameters says; aligned to 16 at least.
  void* const* variables;  // Addresses on this device, in the order of CompiledKernel::variables.
  uint32_t grid_size[3];
  uint32_t block_size[3];
  uint64_t global_offset[3];
  void* grid_state;  // Null unless the launch is cooperative.
};

struct BlockContext {
  const LaunchContext* launch;
  void* shared;   // Static shared memory, followed by the dynamic part.
  void* scratch;  // Vector code only.
  uint32_t id[3];
};

struct ThreadContext {
  const BlockContext* block;
  uint32_t id[3];
  uint32_t lane;
};

static_assert(sizeof(LaunchContext) == 72 && sizeof(BlockContext) == 40 && sizeof(ThreadContext) == 24);

/// The shared object exports one function of this name, whose type depends on CompiledKernel::mode.
inline constexpr char kEntryName[] = "heddle_kernel_entry";
using VectorEntry = void (*)(const BlockContext*);   // Runs a whole block.
using ScalarEntry = void (*)(const ThreadContext*);  // Runs one thread.

/// After vector code has fallen back to fibers: runs one lane to its end, from the state that its warp saved in
/// `frame`.
using Continuation = void (*)(void* frame, uint32_t warp, uint32_t lane, const BlockContext*);
inline constexpr uint32_t kWarpFinished = UINT32_MAX;
inline constexpr uint32_t kWarpYielded = UINT32_MAX - 1;

/// The scratch memory that a block needs, from the fields of CompiledKernel.
constexpr uint64_t scratch_bytes(uint64_t per_thread, uint32_t width, uint32_t row_lanes, const uint32_t* block_size) {
  const uint64_t row = (block_size[0] + row_lanes - 1) / row_lanes * row_lanes;
  return per_thread * ((row * block_size[1] * block_size[2] + width - 1) / width * width);
}

}  // namespace heddle::cpu

// Services: libheddle exports them, and kernels link to them by name.
//
// The first five suspend the calling thread's fiber, and only scalar code calls them. abi/sites.h explains sites.
// `awaited` is a mask of the lanes without which the operation would give another result.
extern "C" {

/// Waits until all the block's threads are at a barrier, not necessarily this one. Returns how many passed a nonzero
/// `vote`.
uint32_t heddle_cpu_barrier(uint32_t vote);

/// Waits until no lane of the warp is at a lower site. At the end of a waiting loop it also lets other warps run.
void heddle_cpu_step(uint32_t site, uint64_t awaited);

/// Like heddle_cpu_step, but always lets the block's other warps run.
void heddle_cpu_give_way(uint32_t site);

/// Returns the `value` of lane `source`, or 0 if that lane does not take part. `source` must be below the warp size.
uint32_t heddle_cpu_shuffle(uint32_t site, uint64_t awaited, uint32_t value, uint32_t source);

/// Returns the mask of the lanes that take part and pass a nonzero `vote`.
uint64_t heddle_cpu_ballot(uint32_t site, uint64_t awaited, uint32_t vote);

/// Vector code calls this for a warp whose lanes seem to wait for each other. It makes a fiber for each lane.
void heddle_cpu_fall_back(heddle::cpu::Continuation continuation, void* frame, uint32_t warp);

/// Runs the fibers of a warp that has fallen back. Returns kWarpFinished or kWarpYielded, or, if they have all reached
/// a barrier, the number of their nonzero votes. The next call then gives them the whole block's count in `votes`, and
/// lets them pass the barrier.
uint32_t heddle_cpu_take_turn(uint32_t warp, uint32_t votes);

/// Vector code calls this now and then while it spins, so that other blocks can run. If the launch has failed, it
/// abandons the block and does not return.
void heddle_cpu_poll();

/// printf, with the arguments packed at their natural alignment as for CUDA's vprintf.
int heddle_cpu_print(const char* format, const void* arguments);

/// Prints `message` as a line on standard error, unless it is null, and fails the launch with kernel_aborted.
[[noreturn]] void heddle_cpu_abort(const char* message);

/// As heddle_cpu_abort, for a failed assert.
[[noreturn]] void heddle_cpu_assert_fail(const char* condition, const char* file, uint32_t line, const char* function);

/// Returns the Space that `address` lies in.
[[gnu::const]] int heddle_cpu_space_of(const void* address);

/// A steady clock, in nanoseconds.
uint64_t heddle_cpu_clock();

void* heddle_cpu_malloc(size_t bytes);
void heddle_cpu_free(void* address);
}
