// The contract between a compiled CPU kernel and the CPU back end. Kernels live only in the cache, whose key covers
// the compiler's build, so this may change freely. The device library includes it too: keep it free of libstdc++.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace heddle::cpu {

inline constexpr uint32_t kMaxBlockThreads = 1024;
inline constexpr uint32_t kMaxWarpSize = 64;

/// Of `shared` and `scratch`.
inline constexpr size_t kMemoryAlignment = 256;

/// `shared` has more, so that a kernel seldom has to round its address up.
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
  void* shared;   // Static, then dynamic.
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

/// Runs the rest of one lane of vector code, from the state that its warp left in `frame`.
using Continuation = void (*)(void* frame, uint32_t warp, uint32_t lane, const BlockContext*);
inline constexpr uint32_t kWarpFinished = UINT32_MAX;
inline constexpr uint32_t kWarpYielded = UINT32_MAX - 1;

constexpr uint64_t scratch_bytes(uint64_t per_thread, uint32_t width, uint32_t row_lanes, const uint32_t* block_size) {
  const uint64_t row = (block_size[0] + row_lanes - 1) / row_lanes * row_lanes;
  return per_thread * ((row * block_size[1] * block_size[2] + width - 1) / width * width);
}

}  // namespace heddle::cpu

// Services: libheddle exports them, and kernels link to them by name.
//
// The first five suspend the calling thread's fiber, and only scalar code calls them. abi/sites.h says what a site is.
// `awaited` names the lanes whose absence would change the result.
extern "C" {

/// Waits for the block's other threads, at whichever barrier they arrive, and counts their true votes.
uint32_t heddle_cpu_barrier(uint32_t vote);

/// Waits for the lanes at lower sites. At the end of a waiting loop, other warps get their turn too.
void heddle_cpu_step(uint32_t site, uint64_t awaited);

/// The same, and then the block's other warps get a turn.
void heddle_cpu_give_way(uint32_t site);

/// The `value` of lane `source`, which is below the warp size, or 0 if that lane does not take part.
uint32_t heddle_cpu_shuffle(uint32_t site, uint64_t awaited, uint32_t value, uint32_t source);

/// A bit for each lane that takes part, and whose vote is not 0.
uint64_t heddle_cpu_ballot(uint32_t site, uint64_t awaited, uint32_t vote);

/// Vector code calls this for a warp whose lanes seem to wait for each other. It makes a fiber for each lane.
void heddle_cpu_fall_back(heddle::cpu::Continuation continuation, void* frame, uint32_t warp);

/// Runs such a warp's fibers. Returns kWarpFinished, kWarpYielded, or the number of their true votes at a barrier. They
/// pass that barrier at the next call, which brings the whole block's `votes`.
uint32_t heddle_cpu_take_turn(uint32_t warp, uint32_t votes);

/// Vector code calls this now and then while it spins. It leaves the block, never to return, if the launch has failed.
void heddle_cpu_poll();

/// printf, with the arguments packed at their natural alignment as for CUDA's vprintf.
int heddle_cpu_print(const char* format, const void* arguments);

/// Prints `message` as a line on standard error, unless it is null, and fails the launch with kernel_aborted.
[[noreturn]] void heddle_cpu_abort(const char* message);

/// As heddle_cpu_abort, for a failed assert.
[[noreturn]] void heddle_cpu_assert_fail(const char* condition, const char* file, uint32_t line, const char* function);

/// A Space. The compiler replaces the calls whose answer it can see.
[[gnu::const]] int heddle_cpu_space_of(const void* address);

/// A steady clock, in nanoseconds.
uint64_t heddle_cpu_clock();

void* heddle_cpu_malloc(size_t bytes);
void heddle_cpu_free(void* address);
}
