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

/// How many blocks one thread can have begun and left waiting.
inline constexpr uint32_t kMaxWaitingBlocks = 1024;

/// Hears of each block of a launch just before it runs, and may change which block that is.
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
  uint32_t blocks_per_thread = 0;  // Of a cooperative launch: what each thread must run for all to run at once.
  LaunchContext context{};
  BlockWatcher* watcher = nullptr;
};

/// What one thread needs to run kernels. They run on a stack of its own, so the thread's may be small, and a failing
/// kernel is left by switching back.
class Executor {
 public:
  static Executor& of_this_thread();

  /// The calling thread's while it is in a kernel, and otherwise null. Safe in a signal handler.
  static Executor* running() { return running_; }

  /// The share's items are blocks, x first. Raises the grid's fault if one fails. Throws out_of_memory.
  void run(const Grid& grid, Share& share);

  // These are called from within a kernel.

  FiberScheduler& fibers() { return fibers_; }

  bool is_shared(const void* address) const { return shared_.contains(address); }
  bool is_private(const void* address) const {
    return stack_.contains(address) || scratch_.contains(address) || fibers_.stacks().contains(address);
  }

  /// For a kernel that is waiting for another thread. Leaves it if the device has faulted, and may run other blocks.
  void poll();

  /// For memory that the kernel got from malloc.
  void free(void* address);

  /// Makes fibers for a warp of vector code.
  void fall_back(Continuation continuation, void* frame, uint32_t warp);

  /// Leaves the kernel and fails the launch. `cause` continues "kernel NAME", and lives for ever.
  [[noreturn]] void abandon(Status status, const char* cause, const void* address = nullptr);

  std::shared_ptr<void> notes;  // A BlockWatcher's own.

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
  Batch batch_;  // The blocks that it has taken and not yet begun.
  size_t fiber_stack_bytes_ = 0;
  uint32_t polls_ = 0;
  bool is_alone_ = false;      // No block of this thread's has waited, so none depends on its taking more.
  Context waiting_ = nullptr;  // Set while its block is suspended in poll().
  std::vector<std::unique_ptr<Executor>> guests_;  // For the further blocks that this thread runs meanwhile.
  // Not on the thread's stack, which LeakSanitizer cannot see if the program exits while a block runs.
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
  FiberScheduler fibers_;

  size_t touchable_bytes_ = 0;   // Of those, by the present kernel.
  size_t freed_heap_bytes_ = 0;  // Since the C heap was last trimmed.
  IdleTrim idle_trim_{[this] { trim(); }};
};

}  // namespace heddle::cpu
