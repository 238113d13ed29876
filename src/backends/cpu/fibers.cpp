#include "backends/cpu/fibers.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "backends/cpu/executor.h"
#include "backends/cpu/x86.h"

namespace heddle::cpu {
namespace {

// Spinning lanes may be waiting for lanes of their own warp that are further on, such as one that holds a lock. After
// this many turns those go ahead. They wait far longer at a shuffle or vote, whose result would lack the spinners.
constexpr uint32_t kSpinsBeforeOvertaking = 1 << 10;
constexpr uint32_t kSpinsBeforeExchanging = 1 << 20;

/// Stacks that all began at one offset in a page would share a few cache sets.
size_t stack_stagger(size_t index) { return index % 32 * kCacheLineBytes; }

void for_each_lane(uint64_t lanes, auto visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

uint64_t bit(uint32_t lane) { return uint64_t{1} << lane; }

}  // namespace

void FiberScheduler::reserve(uint32_t threads, size_t stack_bytes) {
  stacks_.reserve(threads, stack_bytes);
  if (fibers_.size() < threads) fibers_.resize(threads);
  warps_.reserve(kMaxBlockThreads / 32);
}

void FiberScheduler::run_block(ScalarEntry entry, const BlockContext& block, uint32_t warp_size) {
  entry_ = entry;
  votes_ = 0;
  start_fibers(block, warp_size);
  for (;;) {
    bool is_spinning = false;
    bool is_at_barrier = false;
    for (Warp& warp : warps_) {
      take_turn(warp);
      is_spinning |= warp.ready != 0;
      is_at_barrier |= warp.at_barrier != 0;
    }
    if (is_spinning) {
      Executor::running()->poll();
      continue;
    }
    if (!is_at_barrier) return;
    counted_votes_ = std::exchange(votes_, 0);
    for (Warp& warp : warps_) warp = {.fibers = warp.fibers, .ready = warp.at_barrier};
  }
}

void FiberScheduler::start_fibers(const BlockContext& block, uint32_t warp_size) {
  const uint32_t* size = block.launch->block_size;
  warps_.clear();
  size_t index = 0;
  for (ThreadContext thread{&block}; thread.id[2] < size[2]; advance(thread.id, size), ++index) {
    Fiber& fiber = fibers_[index];
    thread.lane = index & (warp_size - 1);
    fiber.thread = thread;
    fiber.context = make_context<enter>(stacks_.begin(index), stacks_.end(index) - stack_stagger(index));
    if (thread.lane == 0) warps_.push_back({.fibers = &fiber});
    warps_.back().ready |= bit(thread.lane);
  }
}

void FiberScheduler::enter() {
  FiberScheduler& self = Executor::running()->fibers();
  Fiber& fiber = *self.fiber_;
  self.entry_(&fiber.thread);
  self.switch_to_next(fiber.context);
}

/// Runs the warp until its lanes have returned, reached a barrier, or gone round a spin loop. Those are left ready.
void FiberScheduler::take_turn(Warp& warp) {
  warp_ = &warp;
  resume(std::exchange(warp.ready, 0));
  while (warp.at_site != 0) {
    const Lanes lanes = earliest_lanes(warp);
    const Fiber& first = warp.fibers[std::countr_zero(lanes)];
    const bool is_overtaking = warp.ready != 0;
    if (first.operation == Operation::spin) {
      warp.at_site &= ~lanes;
      warp.ready |= lanes;
      if (is_overtaking) continue;
      warp.spin_site = first.site;
      if (warp.at_site != 0 && warp.spins < kSpinsBeforeExchanging) ++warp.spins;
      if (warp.spins < kSpinsBeforeOvertaking) return;
      continue;
    }
    if (!is_overtaking && first.site > warp.spin_site) warp.spins = 0;
    if (first.operation != Operation::step) {
      if (is_overtaking && warp.spins < kSpinsBeforeExchanging) return;
      exchange(warp, lanes, first.operation);
    }
    warp.at_site &= ~lanes;
    resume(lanes);
  }
}

FiberScheduler::Lanes FiberScheduler::earliest_lanes(const Warp& warp) {
  uint32_t earliest = UINT32_MAX;
  Lanes lanes = 0;
  for_each_lane(warp.at_site, [&](uint32_t lane) {
    const uint32_t site = warp.fibers[lane].site;
    if (site < earliest) lanes = 0;
    earliest = std::min(earliest, site);
    if (site == earliest) lanes |= bit(lane);
  });
  return lanes;
}

void FiberScheduler::exchange(Warp& warp, Lanes lanes, Operation operation) {
  Fiber* fibers = warp.fibers;
  if (operation == Operation::shuffle) {
    for_each_lane(lanes, [&](uint32_t lane) {
      const uint32_t source = fibers[lane].source % kMaxWarpSize;
      fibers[lane].result = lanes & bit(source) ? fibers[source].value : 0;
    });
    return;
  }
  Lanes votes = 0;
  for_each_lane(lanes, [&](uint32_t lane) { votes |= fibers[lane].value != 0 ? bit(lane) : 0; });
  for_each_lane(lanes, [&](uint32_t lane) { fibers[lane].result = votes; });
}

/// Each lane runs until it stops, and switches straight to the next. The last one switches back here.
void FiberScheduler::resume(Lanes lanes) {
  to_resume_ = lanes;
  if (lanes != 0) switch_to_next(scheduler_);
}

void FiberScheduler::switch_to_next(Context& saved) {
  if (to_resume_ == 0) return switch_context(saved, scheduler_);
  fiber_ = warp_->fibers + std::countr_zero(to_resume_);
  to_resume_ &= to_resume_ - 1;
  switch_context(saved, fiber_->context);
}

uint32_t FiberScheduler::barrier(bool vote) {
  votes_ += vote;
  warp_->at_barrier |= bit(fiber_->thread.lane);
  switch_to_next(fiber_->context);
  return counted_votes_;
}

uint64_t FiberScheduler::stop_at(uint32_t site, Operation operation, uint32_t value, uint32_t source) {
  Fiber& fiber = *fiber_;
  fiber.site = site;
  fiber.operation = operation;
  fiber.value = value;
  fiber.source = source;
  warp_->at_site |= bit(fiber.thread.lane);
  switch_to_next(fiber.context);
  return fiber.result;
}

}  // namespace heddle::cpu
