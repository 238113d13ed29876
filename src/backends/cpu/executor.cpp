#include "backends/cpu/executor.h"

#include <malloc.h>
#include <pthread.h>

#include <cstdlib>
#include <utility>

#include "backends/cpu/kernel.h"
#include "backends/cpu/x86.h"

namespace heddle::cpu {
namespace {

// Stacks cost only the pages that are touched, so these are generous. The margins cover spills and the services.
constexpr size_t kStackMargin = 8 << 20;
constexpr size_t kFiberStackMargin = 128 << 10;

// The stack limit is meant for a GPU's frames, which are far smaller than a CPU's, and often left at its default.
constexpr size_t kRecursionFactor = 16;
constexpr size_t kRecursionMargin = 256 << 10;

/// Shared memory always has room for the most that a block may use, so that a kernel which asked for too little still
/// works, as it often does on a GPU.
constexpr size_t kSharedFloor = 64 << 10;

constexpr size_t kLeastHeapTrimBytes = 4 << 20;

// How many polls a block makes before it is suspended. An ordinary kernel's loop may only look like a spin loop, so it
// gets more.
constexpr uint32_t kPollsPerTurn = 256;
constexpr uint32_t kPollsPerCooperativeTurn = 4;

static_assert(kSlackBytes % kMemoryAlignment == 0 && kSlackBytes % kSharedAlignment == 0);

[[gnu::tls_model("initial-exec")]] thread_local Executor* own_executor = nullptr;

}  // namespace

[[gnu::tls_model("initial-exec")]] constinit thread_local Executor* Executor::running_ = nullptr;

Executor& Executor::of_this_thread() {
  if (own_executor) return *own_executor;
  // Not a thread_local object: the main thread's would be gone before static destructors launch their kernels.
  static const pthread_key_t owner = [] {
    pthread_key_t key = 0;
    pthread_key_create(&key, [](void*) { delete std::exchange(own_executor, nullptr); });
    return key;
  }();
  own_executor = new Executor;
  pthread_setspecific(owner, own_executor);
  return *own_executor;
}

void Executor::run(const Grid& grid, Share& share) {
  const IdleTrim::Use use(idle_trim_);
  is_alone_ = true;
  start(grid, share, {});
  is_alone_ = false;
  const bool takes_turns = waiting_ != nullptr;
  if (takes_turns) take_turns();
  idle_trim_.note(touchable_bytes_ * (takes_turns ? 1 + guests_.size() : 1) + freed_heap_bytes_);
  finish_streaming();

  // If specialised code has arrived from the background compiler meanwhile, it runs the blocks that are left. This
  // matters for graphs and long launches, which keep the code that they were prepared with.
  const Variant* better = grid.variant.better();
  if (!better || grid.fault.is_raised()) return;
  Grid rest{*better,      grid.fault,  grid.dynamic_shared_bytes, grid.stack_limit, grid.blocks_per_thread,
            grid.context, grid.watcher};
  rest.context.variables = better->variables.data();
  run(rest, share);
}

void Executor::start(const Grid& grid, Share& share, Batch batch) {
  reserve_memory(grid);
  grid_ = &grid;
  block_ = {&grid.context, shared_.begin(0) + kSlackBytes, scratch_.begin(0) + kSlackBytes, {}};
  share_ = &share;
  batch_ = batch;
  waiting_ = make_context<enter>(stack_.begin(0), stack_.end(0));
  resume();
}

void Executor::resume() {
  running_ = this;
  switch_context(caller_, std::exchange(waiting_, nullptr));
  running_ = nullptr;
  if (failure_.cause) report_failure();
}

void Executor::reserve_memory(const Grid& grid) {
  const CompiledKernel& code = grid.variant.compiled;
  const uint32_t* block_size = grid.context.block_size;
  size_t stack_bytes = code.stack_bytes;
  if (code.is_recursive) {
    stack_bytes = (stack_bytes + grid.stack_limit) * kRecursionFactor * code.width + kRecursionMargin;
    signal_stack_.install();  // A test framework may have removed it, and it is needed to catch an overflow.
  }
  stack_.reserve(1, stack_bytes + kStackMargin);
  fiber_stack_bytes_ = stack_bytes + kFiberStackMargin;
  if (code.needs_fibers) fibers_.reserve(block_size[0] * block_size[1] * block_size[2], fiber_stack_bytes_);
  shared_.reserve(1, std::max(code.static_shared_bytes + grid.dynamic_shared_bytes, kSharedFloor) + 2 * kSlackBytes);
  const size_t scratch = code.scratch_bytes_per_thread == 0
                             ? 0
                             : scratch_bytes(code.scratch_bytes_per_thread, code.width, code.row_lanes, block_size);
  scratch_.reserve(1, scratch == 0 ? 1 : scratch + 2 * kSlackBytes);
  touchable_bytes_ = scratch + stack_bytes * (code.needs_fibers ? block_size[0] * block_size[1] * block_size[2] : 1);
}

void Executor::trim() {
  stack_.purge();
  scratch_.purge();
  exchange_.purge();
  fibers_.stacks().purge();
  for (const auto& guest : guests_) guest->trim();
  // glibc keeps freed memory that lies below a live block until malloc_trim is called, which is slow in a large heap.
  if (freed_heap_bytes_ < kLeastHeapTrimBytes) return;
  malloc_trim(0);
  freed_heap_bytes_ = 0;
}

std::byte* Executor::exchange_memory(size_t bytes) {
  try {
    exchange_.reserve(1, bytes);
    return exchange_.begin(0);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a kernel is abandoned only once the handler has ended.
  }
  abandon(Status::out_of_memory, "ran out of memory");
}

void Executor::free(void* address) {
  freed_heap_bytes_ += malloc_usable_size(address);
  std::free(address);
}

void Executor::enter() {
  Executor& self = *running_;
  self.run_blocks();
  const auto gives_way = [&] { return self.is_alone_ && self.grid_->variant.better(); };
  for (Batch batch; !gives_way() && self.share_->take(batch); self.run_blocks()) self.batch_ = batch;
  self.leave();
}

void Executor::run_blocks() {
  if (batch_.begin == batch_.end) return;
  const Variant& variant = grid_->variant;
  const uint32_t* grid_size = grid_->context.grid_size;
  const Fault& fault = grid_->fault;
  const uint64_t row = batch_.begin / grid_size[0];
  block_.id[0] = batch_.begin % grid_size[0];
  block_.id[1] = row % grid_size[1];
  block_.id[2] = row / grid_size[1];
  while (batch_.begin != batch_.end) {
    if (grid_->watcher) grid_->watcher->begin_block(*this, block_, batch_.begin);
    ++batch_.begin;
    share_->give_way();
    if (fault.is_raised()) leave();
    if (variant.compiled.mode == CpuMode::vector) {
      reinterpret_cast<VectorEntry>(variant.entry)(&block_);
    } else if (variant.compiled.needs_fibers) {
      fibers_.run_block(reinterpret_cast<ScalarEntry>(variant.entry), block_, variant.warp_size);
    } else {
      run_threads_in_turn(reinterpret_cast<ScalarEntry>(variant.entry));
    }
    advance(block_.id, grid_size);
  }
}

void Executor::run_threads_in_turn(ScalarEntry entry) const {
  const uint32_t* size = grid_->context.block_size;
  const uint32_t lane_mask = grid_->variant.warp_size - 1;
  for (ThreadContext thread{&block_}; thread.id[2] < size[2]; advance(thread.id, size)) {
    entry(&thread);
    thread.lane = (thread.lane + 1) & lane_mask;
  }
}

void Executor::poll() {
  if (grid_->fault.is_raised()) leave();
  relax();
  if (++polls_ < (grid_->blocks_per_thread != 0 ? kPollsPerCooperativeTurn : kPollsPerTurn)) return;
  polls_ = 0;
  switch_context(waiting_, caller_);
}

void Executor::fall_back(Continuation continuation, void* frame, uint32_t warp) {
  const uint32_t* size = grid_->context.block_size;
  const uint32_t warp_size = grid_->variant.warp_size;
  touchable_bytes_ = std::max(touchable_bytes_, (fiber_stack_bytes_ - kFiberStackMargin) * size[0] * size[1] * size[2]);
  bool has_stacks = true;
  try {
    fibers_.reserve((size[0] * size[1] * size[2] + warp_size - 1) / warp_size * warp_size, fiber_stack_bytes_);
  } catch (const std::exception&) {
    has_stacks = false;  // Calling abandon() inside the handler would leak the exception.
  }
  if (!has_stacks) abandon(Status::out_of_memory, "found no memory for its threads' stacks");
  fibers_.start_warp(continuation, frame, warp, block_, warp_size);
}

void Executor::abandon(Status status, const char* cause, const void* address) {
  failure_ = {status, cause, address};
  leave();
}

void Executor::leave() {
  switch_context(abandoned_, caller_);
  __builtin_unreachable();
}

void Executor::report_failure() {
  const Failure failure = std::exchange(failure_, {});
  const std::string address = failure.status == Status::illegal_address ? format(" {}", failure.address) : "";
  grid_->fault.raise(failure.status, format("kernel {} {}{} in block ({}, {}, {})", grid_->variant.name, failure.cause,
                                            address, block_.id[0], block_.id[1], block_.id[2]));
}

}  // namespace heddle::cpu
