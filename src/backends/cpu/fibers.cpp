#include "backends/cpu/fibers.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

#include "abi/sites.h"
#include "backends/cpu/clock.h"
#include "backends/cpu/executor.h"
#include "backends/cpu/x86.h"

namespace heddle::cpu {
namespace {

// How long lanes wait behind spinning lanes of their warp before they overtake them. Lanes that spin on another block
// or on the host look the same, and must not lose lockstep, so these times are long.
constexpr uint64_t kPatienceNs = 100'000'000;
constexpr uint64_t kLatePatienceNs = 10'000'000'000;

constexpr size_t kMaxWarps = kMaxBlockThreads / 32;

/// The sites whose lanes have once timed out behind spinning lanes, and so overtake at once from then on. All workers
/// share this hash table, since a lane may hold a lock while it waits. A site that a collision evicts just times out
/// again.
class ImpatientSites {
 public:
  void add(const void* kernel, uint32_t site) { place(key(kernel, site)) = key(kernel, site); }
  bool contains(const void* kernel, uint32_t site) { return place(key(kernel, site)) == key(kernel, site); }

 private:
  static constexpr unsigned kBits = 12;

  static uint64_t key(const void* kernel, uint32_t site) {
    return std::bit_cast<uint64_t>(kernel) ^ uint64_t { site } << 40;
  }
  std::atomic<uint64_t>& place(uint64_t key) { return keys_[key * 0x9e3779b97f4a7c15 >> (64 - kBits)]; }

  std::array<std::atomic<uint64_t>, size_t{1} << kBits> keys_{};
};

constinit ImpatientSites impatient_sites;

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
  warps_.reserve(kMaxWarps);
}

void FiberScheduler::run_block(ScalarEntry entry, const BlockContext& block, uint32_t warp_size) {
  entry_ = entry;
  kernel_ = reinterpret_cast<const void*>(entry);
  start_fibers(block, warp_size);
  for (;;) {
    bool has_yielded = false;
    bool has_spun = false;
    bool is_at_barrier = false;
    for (Warp& warp : warps_) {
      take_turn(warp);
      has_yielded |= warp.ready != 0;
      has_spun |= warp.ready != 0 && !warp.has_given_way;
      is_at_barrier |= warp.at_barrier != 0;
    }
    if (has_spun) Executor::running()->poll();
    if (has_yielded) continue;
    if (!is_at_barrier) return;
    counted_votes_ = 0;
    for (Warp& warp : warps_) {
      counted_votes_ += std::exchange(warp.votes, 0);
      warp.ready = std::exchange(warp.at_barrier, 0);
    }
  }
}

void FiberScheduler::start_warp(Continuation continuation, void* frame, uint32_t index, const BlockContext& block,
                                uint32_t warp_size) {
  continuation_ = continuation;
  kernel_ = reinterpret_cast<const void*>(continuation);
  warps_.resize(kMaxWarps);
  warps_[index] = {
      .fibers = &fibers_[index * warp_size], .ready = ~Lanes{0} >> (kMaxWarpSize - warp_size), .frame = frame};
  for (uint32_t lane = 0; lane < warp_size; ++lane)
    start_fiber(index * warp_size + lane, {.block = &block, .lane = lane});
}

uint32_t FiberScheduler::continue_warp(uint32_t index, uint32_t votes) {
  Warp& warp = warps_[index];
  if (warp.ready == 0) warp.ready = std::exchange(warp.at_barrier, 0);
  counted_votes_ = votes;
  take_turn(warp);
  if (warp.ready != 0) return kWarpYielded;
  return warp.at_barrier != 0 ? std::exchange(warp.votes, 0) : kWarpFinished;
}

void FiberScheduler::start_fiber(size_t index, const ThreadContext& thread) {
  Fiber& fiber = fibers_[index];
  fiber.thread = thread;
  fiber.held_since = 0;
  fiber.context = make_context<enter>(stacks_.begin(index), stacks_.end(index) - stack_stagger(index));
}

void FiberScheduler::start_fibers(const BlockContext& block, uint32_t warp_size) {
  const uint32_t* size = block.launch->block_size;
  warps_.clear();
  size_t index = 0;
  for (ThreadContext thread{&block}; thread.id[2] < size[2]; advance(thread.id, size), ++index) {
    thread.lane = index & (warp_size - 1);
    start_fiber(index, thread);
    if (thread.lane == 0) warps_.push_back({.fibers = &fibers_[index]});
    warps_.back().ready |= bit(thread.lane);
  }
}

void FiberScheduler::enter() {
  FiberScheduler& self = Executor::running()->fibers();
  Fiber& fiber = *self.fiber_;
  if (void* frame = self.warp_->frame) {
    self.continuation_(frame, self.warp_ - self.warps_.data(), fiber.thread.lane, fiber.thread.block);
  } else {
    self.entry_(&fiber.thread);
  }
  self.switch_to_next(fiber.context);
}

/// Runs the warp until each lane has returned or reached a barrier, or until some lanes yield. Those are left in
/// `ready`.
void FiberScheduler::take_turn(Warp& warp) {
  warp_ = &warp;
  resume(std::exchange(warp.ready, 0));
  while (warp.at_site != 0) {
    const Lanes lanes = next_lanes(warp);
    const Fiber& first = warp.fibers[std::countr_zero(lanes)];
    for_each_lane(lanes, [&](uint32_t lane) { warp.fibers[lane].held_since = 0; });
    warp.has_given_way = first.operation == Operation::give_way;
    if (!warp.has_given_way && (first.site & kEndsWaitingLoop) == 0) {
      release(warp, lanes);
      continue;
    }
    warp.at_site &= ~lanes;
    warp.ready = lanes;
    if (!warp.has_given_way && overtaking_at(first.site) != Overtaking::never) overtake(warp, lanes, first.site);
    return;
  }
}

/// Lets lanes that wait behind `spinning` run on to their next site, once they have waited long enough. It picks the
/// earliest lanes that may overtake, and if those are spinning too, it goes on to the next.
void FiberScheduler::overtake(Warp& warp, Lanes spinning, uint32_t site) {
  if (warp.at_site == 0) return;
  const uint64_t now = steady_ns();
  uint64_t held_for = 0;
  for_each_lane(warp.at_site, [&](uint32_t lane) {
    uint64_t& since = warp.fibers[lane].held_since;
    if (since == 0) since = now;
    held_for = std::max(held_for, now - since);
  });
  // Recent overtaking anywhere means that the block is making progress, as when lanes pass a lock around. Then these
  // spinning lanes may only be waiting for their turn, so the timeout restarts.
  const Overtaking needed = held_for >= kLatePatienceNs ? Overtaking::late : Overtaking::soon;
  const bool has_lost_patience =
      needed == Overtaking::late || std::min(held_for, now - last_overtaking_) >= kPatienceNs;
  const Lanes alive = spinning | warp.at_site | warp.at_barrier;
  for (Lanes rest = warp.at_site; rest != 0;) {
    const Lanes lanes = earliest_lanes(warp, rest);
    rest &= ~lanes;
    const uint32_t own_site = warp.fibers[std::countr_zero(lanes)].site;
    const bool spins_too = (own_site & kEndsWaitingLoop) != 0;
    Overtaking overtaking = std::min(overtaking_at(site), spins_too ? Overtaking::soon : overtaking_at(own_site));
    for_each_lane(lanes, [&](uint32_t lane) {
      if ((warp.fibers[lane].awaited & alive & ~lanes) != 0)
        overtaking = std::min(overtaking, (own_site & kMeetsByMask) != 0 ? Overtaking::never : Overtaking::late);
    });
    if (overtaking == Overtaking::never) continue;
    if (has_lost_patience && overtaking >= needed) impatient_sites.add(kernel_, own_site);
    if (!impatient_sites.contains(kernel_, own_site)) continue;
    last_overtaking_ = now;
    release(warp, lanes);
    if (!spins_too) return;
  }
}

void FiberScheduler::release(Warp& warp, Lanes lanes) {
  const Operation operation = warp.fibers[std::countr_zero(lanes)].operation;
  if (operation == Operation::shuffle || operation == Operation::ballot) exchange(warp, lanes, operation);
  warp.at_site &= ~lanes;
  resume(lanes);
}

FiberScheduler::Lanes FiberScheduler::earliest_lanes(const Warp& warp, Lanes among) {
  uint32_t earliest = UINT32_MAX;
  Lanes lanes = 0;
  for_each_lane(among, [&](uint32_t lane) {
    const uint32_t site = warp.fibers[lane].site;
    if (site < earliest) lanes = 0;
    earliest = std::min(earliest, site);
    if (site == earliest) lanes |= bit(lane);
  });
  return lanes;
}

/// Chooses the lanes to run next: those at the earliest site. If that is an operation with an explicit mask, the lanes
/// that the mask names join in from whichever sites they are at. If some have not reached a matching operation yet,
/// lanes at later sites run first.
FiberScheduler::Lanes FiberScheduler::next_lanes(const Warp& warp) {
  for (Lanes rest = warp.at_site; rest != 0;) {
    const Lanes lanes = earliest_lanes(warp, rest);
    const uint32_t leader = std::countr_zero(lanes);
    const Fiber& first = warp.fibers[leader];
    if ((first.site & kMeetsByMask) == 0 || first.awaited == 0) return lanes;
    const Lanes named = (first.awaited | bit(leader)) & warp.at_site;
    bool have_all_come = true;
    for_each_lane(named, [&](uint32_t lane) {
      have_all_come &= warp.fibers[lane].operation == first.operation && warp.fibers[lane].awaited == first.awaited;
    });
    if (have_all_come) return named;
    rest &= ~bit(leader);
  }
  Executor::running()->abandon(Status::kernel_aborted, "has lanes that wait for each other with different masks");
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
  warp_->votes += vote;
  warp_->at_barrier |= bit(fiber_->thread.lane);
  switch_to_next(fiber_->context);
  return counted_votes_;
}

uint64_t FiberScheduler::stop_at(uint32_t site, Operation operation, uint64_t awaited, uint32_t value,
                                 uint32_t source) {
  Fiber& fiber = *fiber_;
  fiber.site = site;
  fiber.operation = operation;
  fiber.awaited = awaited;
  fiber.value = value;
  fiber.source = source;
  warp_->at_site |= bit(fiber.thread.lane);
  switch_to_next(fiber.context);
  return fiber.result;
}

}  // namespace heddle::cpu
