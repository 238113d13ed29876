#pragma once

#include <cstdint>

#include <memory>
#include <vector>

#include "abi/cpu_kernel.h"
#include "backends/cpu/context.h"
#include "backends/cpu/fibers.h"
#include "backends/cpu/idle_trim.h"
#include "backends/cpu/job.h"
#include "backends/cpu/pages.h"
#include "backends/cpu/signals.h"
#include "core/device/fault.h"

namespace heddle::cpu {

class Executor;
struct Variant;

/// The most blocks that one thread can have started and suspended at once (turns.cpp).
inline constexpr uint32_t kMaxWaitingBlocks = 1024;

/// The checker's hook. It is called just before each block runs, and may substitute another block's id.
class BlockWatcher {
 public:
  virtual ~BlockWatcher() = default;
  virtual void begin_block(Executor& executor, BlockContext& block, uint64_t index) = 0;
};

/// A launch that is under way.
struct Grid {
  const Variant& variant;
  Fault& fault;
  size_t dynamic_shared_bytes = 0;
  size_t stack_limit = 0;
  uint32_t blocks_per_thread = 0;  // For a cooperative launch, how many blocks each thread must start. Otherwise 0.
  LaunchContext context{};
  BlockWatcher* watcher = nullptr;
};

/// Runs blocks of kernels on one host thread, and owns their stacks, shared memory and scratch memory. Kernels run on
/// the executor's own stack, so the thread's stack may be small, and a kernel that fails is abandoned by switching
/// back.
class Executor {
 public:
  static Executor& of_this_thread();

  /// The executor whose kernel the calling thread is in, or null. Safe in a signal handler.
  static Executor* running() { return running_; }

  /// Runs the blocks that `share` hands out, which are numbered with x varying fastest. Raises the grid's fault if a
  /// block fails. Throws out_of_memory.
  void run(const Grid& grid, Share& share);

  // These are called from within a kernel.

  FiberScheduler& fibers() { return fibers_; }

  bool is_shared(const void* address) const { return shared_.contains(address); }
  bool is_private(const void* address) const {
    return stack_.contains(address) || scratch_.contains(address) || fibers_.stacks().contains(address);
  }

  /// Called from a kernel's spin loop. Abandons the kernel if the device has faulted, and now and then suspends the
  /// block so that others can run (turns.cpp).
  void poll();

  /// Memory through which the block's lanes pass operands to the back end. It is mapped when a kernel first asks.
  std::byte* exchange_memory(size_t bytes);

  /// Frees memory that the kernel got from malloc.
  void free(void* address);

  /// Moves one warp of vector code onto fibers (abi/cpu_kernel.h).
  void fall_back(Continuation continuation, void* frame, uint32_t warp);

  /// Leaves the kernel and fails the launch. `cause` is a static string that completes the message "kernel NAME ...".
  [[noreturn]] void abandon(Status status, const char* cause, const void* address = nullptr);

  std::shared_ptr<void> notes;  // Per-executor state for the BlockWatcher.

 private:
  struct Failure {
    Status status = Status::success;
    const char* cause = nullptr;
    const void* address = nullptr;
  };

  void reserve_memory(const Grid& grid);
  static void enter();
  void start(const Grid& grid, Share& share, Batch batch);
  void resume();
  void take_turns();
  void run_blocks();
  void run_threads_in_turn(ScalarEntry entry) const;
  [[noreturn]] void leave();
  void report_failure();
  void trim();

  [[gnu::tls_model("initial-exec")]] static constinit thread_local Executor* running_;

  const Grid* grid_ = nullptr;
  BlockContext block_{};
  Share* share_ = nullptr;
  Batch batch_;  // Blocks taken from the job and not yet started.
  size_t fiber_stack_bytes_ = 0;
  uint32_t polls_ = 0;
  bool is_alone_ = false;      // No block on this thread is suspended, so it may stop between batches.
  Context waiting_ = nullptr;  // Set while its block is suspended in poll().
  std::vector<std::unique_ptr<Executor>> guests_;  // Executors for the extra blocks that run meanwhile.
  // The lists of take_turns. They are not locals, because LeakSanitizer cannot see the thread's stack if the program
  // exits while a block runs.
  struct {
    std::vector<Executor*> waiting;
    std::vector<Executor*> idle;
  } turns_;
  Context caller_ = nullptr;
  Context abandoned_ = nullptr;
  Failure failure_;

  SignalStack signal_stack_;
  GuardedSlots stack_;
  GuardedSlots shared_;
  GuardedSlots scratch_;
  GuardedSlots exchange_;
  FiberScheduler fibers_;

  size_t touchable_bytes_ = 0;   // How much stack and scratch memory the current kernel may touch.
  size_t freed_heap_bytes_ = 0;  // Freed by kernels since the C heap was last trimmed.
  IdleTrim idle_trim_{[this] { trim(); }};
};

}  // namespace heddle::cpu
