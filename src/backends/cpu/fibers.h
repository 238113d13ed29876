// Scalar mode: each thread of a block is a fiber, and warps run in lockstep as abi/sites.h describes.
#pragma once

#include <cstdint>
#include <vector>

#include "abi/cpu_kernel.h"
#include "backends/cpu/context.h"
#include "backends/cpu/pages.h"

namespace heddle::cpu {

/// Steps a 3D index, x first. After the last one, z equals its size.
inline void advance(uint32_t* index, const uint32_t* size) {
  if (++index[0] < size[0]) return;
  index[0] = 0;
  if (++index[1] < size[1]) return;
  index[1] = 0;
  ++index[2];
}

/// Runs the fibers of one block on one host thread. A fiber runs until it reaches a barrier or a *site*, such as a warp
/// operation. When all of a warp's lanes have stopped, those at the earliest site go on together.
class FiberScheduler {
 public:
  enum class Operation : uint8_t { step, give_way, shuffle, ballot };

  void reserve(uint32_t threads, size_t stack_bytes);
  const GuardedSlots& stacks() const { return stacks_; }

  /// Returns when every thread of the block has returned, unless the kernel is abandoned first.
  void run_block(ScalarEntry entry, const BlockContext& block, uint32_t warp_size);

  // For a warp of vector code that falls back to fibers (abi/cpu_kernel.h).
  void start_warp(Continuation continuation, void* frame, uint32_t index, const BlockContext& block,
                  uint32_t warp_size);
  uint32_t continue_warp(uint32_t index, uint32_t votes);

  // These suspend the calling fiber.
  uint32_t barrier(bool vote);
  uint64_t stop_at(uint32_t site, Operation operation, uint64_t awaited, uint32_t value = 0, uint32_t source = 0);

 private:
  using Lanes = uint64_t;

  struct Fiber {
    Context context = nullptr;
    ThreadContext thread{};
    uint32_t site = 0;
    Operation operation = Operation::step;
    uint32_t value = 0;
    uint32_t source = 0;
    uint64_t awaited = 0;
    uint64_t result = 0;
    uint64_t held_since = 0;  // When the lane began to wait behind spinning lanes, or 0.
  };

  /// A lane that is in none of the sets has returned.
  struct Warp {
    Fiber* fibers = nullptr;
    Lanes ready = 0;
    Lanes at_site = 0;
    Lanes at_barrier = 0;
    uint32_t votes = 0;
    void* frame = nullptr;  // Set only for a warp that fell back from vector code.
    bool has_given_way = false;
  };

  static void enter();
  void start_fiber(size_t index, const ThreadContext& thread);
  void start_fibers(const BlockContext& block, uint32_t warp_size);
  void take_turn(Warp& warp);
  void overtake(Warp& warp, Lanes spinning, uint32_t site);
  void release(Warp& warp, Lanes lanes);
  void resume(Lanes lanes);
  void switch_to_next(Context& saved);
  static Lanes earliest_lanes(const Warp& warp, Lanes among);
  static Lanes next_lanes(const Warp& warp);
  static void exchange(Warp& warp, Lanes lanes, Operation operation);

  GuardedSlots stacks_;
  std::vector<Fiber> fibers_;
  std::vector<Warp> warps_;
  ScalarEntry entry_ = nullptr;
  Continuation continuation_ = nullptr;
  const void* kernel_ = nullptr;  // The running entry or continuation, as a key for ImpatientSites.
  uint64_t last_overtaking_ = 0;
  Context scheduler_ = nullptr;
  Warp* warp_ = nullptr;
  Fiber* fiber_ = nullptr;
  Lanes to_resume_ = 0;
  uint32_t counted_votes_ = 0;
};

}  // namespace heddle::cpu
