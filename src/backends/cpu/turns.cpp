// A block may spin on one that has not started, which works on a GPU that holds many blocks at once. So a spinning
// block is suspended now and then, and if that goes on, its thread starts more blocks, each on a *guest* executor, and
// resumes them in round-robin order.
//
// Say one thread runs a grid of 8 blocks, and block 0 waits for block 3. After kPatienceNs with no block finishing, the
// thread starts block 1. If that waits too, it later starts blocks 2 and 3, doubling the number each time. A
// cooperative launch does not wait: each thread starts its share of the grid as soon as its first block spins.
#include <sched.h>

#include <algorithm>
#include <utility>

#include "backends/cpu/clock.h"
#include "backends/cpu/executor.h"
#include "backends/cpu/workers.h"

namespace heddle::cpu {
namespace {

// How long all of a thread's blocks must spin before it doubles their number. Until then, other threads may take the
// remaining blocks.
constexpr uint64_t kPatienceNs = 20'000'000;
constexpr uint64_t kCooperativePatienceNs = 2'000'000;
constexpr uint32_t kCooperativeRoundsPerYield = 16;
// If no worker could be started, a launch runs inside the call that submits it. A kernel that waits for the host would
// then hang, so it fails after this long.
constexpr uint64_t kPatienceWithNoWorkerNs = 5'000'000'000;
constexpr size_t kKeptGuests = 63;

}  // namespace

void Executor::take_turns() {
  const Grid& grid = *grid_;
  const bool is_cooperative = grid.blocks_per_thread != 0;
  auto& waiting = turns_.waiting;
  auto& idle = turns_.idle;
  waiting = {this};
  idle.clear();
  for (const auto& guest : guests_) idle.push_back(guest.get());

  const auto begin_another = [&] {
    Batch batch;
    const auto holder =
        std::ranges::find_if(waiting, [](const Executor* one) { return one->batch_.begin != one->batch_.end; });
    if (holder != waiting.end()) {
      batch = std::exchange((*holder)->batch_, {});
    } else if (!share_->take(batch)) {
      return false;
    }
    if (idle.empty()) idle.push_back(guests_.emplace_back(std::make_unique<Executor>()).get());
    Executor* guest = idle.back();
    guest->start(grid, *share_, batch);
    if (!guest->waiting_) return false;
    idle.pop_back();
    waiting.push_back(guest);
    return true;
  };

  size_t wanted = grid.blocks_per_thread;
  uint64_t stuck_since = steady_ns();
  uint64_t last_progress = stuck_since;
  const bool has_worker = Workers::instance().has_thread();
  for (uint32_t round = 1; !waiting.empty(); ++round) {
    while (waiting.size() < std::min<size_t>(wanted, kMaxWaitingBlocks) && begin_another()) {
    }
    wanted = 0;
    // The awaited block's thread may be waiting for this core.
    if (!is_cooperative || round % kCooperativeRoundsPerYield == 0) sched_yield();

    bool has_progressed = false;
    std::erase_if(waiting, [&](Executor* one) {
      const uint64_t block = one->batch_.begin;
      one->resume();
      has_progressed |= one->batch_.begin != block;
      if (!one->waiting_) idle.push_back(one);
      return !one->waiting_;
    });
    const uint64_t now = steady_ns();
    if (has_progressed) last_progress = now;
    if (!has_worker && now - last_progress > kPatienceWithNoWorkerNs)
      grid.fault.raise(Status::out_of_resources, "a kernel is waiting, and the system has no thread to run it on");
    if (!has_progressed && now - stuck_since < (is_cooperative ? kCooperativePatienceNs : kPatienceNs)) continue;
    if (!has_progressed) wanted = 2 * waiting.size();
    stuck_since = now;
  }
  if (guests_.size() > kKeptGuests) guests_.resize(kKeptGuests);
}

}  // namespace heddle::cpu
