// Warps of 64 lanes on an NVIDIA GPU. Two of the GPU's warps form the halves of one, and talk through shared memory.
//
// A half cannot know whether the other one has taken the same branch. So the software scheduler runs all 64 lanes, and
// a shuffle or a ballot travels with the scheduler's round, in which every lane takes part.
#include "devicelib/cuda/scheduler.h"

namespace {

using namespace heddle::cuda;
using Mask = unsigned long long;

constexpr unsigned kMaxThreads = 1024;
constexpr unsigned kMixedSites = ~0U;  // No site has this number.

/// What one half tells the other. A half whose threads have all returned counts as sending zeros.
struct Message {
  unsigned lanes = 0;
  unsigned site = 0;
  unsigned votes = 0;
};

/// The two copies of a message or a value serve even and odd exchanges. A half starts exchange n + 2 only after the
/// other has started n + 1, and so has read n.
struct Half {
  unsigned exchanges;
  unsigned threads_left;
  unsigned message[2][3];
};

#define SHARED [[clang::loader_uninitialized]] volatile __attribute__((address_space(3)))
SHARED Half halves[kMaxThreads / kWarpSize];
SHARED unsigned values[2][kMaxThreads];

unsigned thread_number() {
  const unsigned row = __nvvm_read_ptx_sreg_tid_z() * __nvvm_read_ptx_sreg_ntid_y() + __nvvm_read_ptx_sreg_tid_y();
  return row * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x();
}

class WideWarp {
 public:
  /// Each round shuffles `value` from the lane `source`, and takes a ballot of whether `value` is nonzero.
  WideWarp(unsigned value, unsigned source) : value_(value), source_(source) {}

  unsigned shuffled() const { return shuffled_; }
  Mask votes() const { return votes_; }

  Mask start_round(unsigned site) {
    __nvvm_bar_warp_sync(kAllLanes);
    const unsigned alive = hardware_ballot(true);
    const bool is_one_site = hardware_ballot(site == hardware_shuffle(site, __builtin_ctz(alive))) == alive;
    const Message own = {alive, is_one_site ? site : kMixedSites, hardware_ballot(value_ != 0)};
    const unsigned parity = post(value_);
    const Message other = exchange(own);
    shuffled_ = posted(parity, source_);
    votes_ = join(own.votes, other.votes);
    return is_one_site && (other.lanes == 0 || other.site == site) ? join(own.lanes, other.lanes) : 0;
  }

  Mask ballot(bool vote) const {
    const unsigned own = hardware_ballot(vote);
    return join(own, exchange({.votes = own}).votes);
  }

  unsigned shuffle(unsigned value, unsigned lane) const {
    const unsigned parity = post(value);
    exchange({});
    return posted(parity, lane);
  }

 private:
  Mask join(unsigned own, unsigned other) const {
    return (half_ & 1) != 0 ? Mask{own} << kWarpSize | other : Mask{other} << kWarpSize | own;
  }

  unsigned post(unsigned value) const {
    const unsigned parity = (halves[half_].exchanges + 1) & 1;
    values[parity][thread_] = value;
    return parity;
  }

  unsigned posted(unsigned parity, unsigned lane) const { return values[parity][(thread_ & ~63U) | (lane & 63)]; }

  /// Waits for the other half's next exchange. It also orders all 64 lanes' accesses before it and after it.
  Message exchange(const Message& own) const {
    __nvvm_bar_warp_sync(kAllLanes);
    const unsigned leader = __builtin_ctz(hardware_ballot(true));
    Message other;
    if (thread_ % kWarpSize == leader) other = exchange_as_leader(own);
    __nvvm_bar_warp_sync(kAllLanes);
    return {hardware_shuffle(other.lanes, leader), hardware_shuffle(other.site, leader),
            hardware_shuffle(other.votes, leader)};
  }

  Message exchange_as_leader(const Message& own) const {
    auto& mine = halves[half_];
    auto& theirs = halves[half_ ^ 1];
    const unsigned number = mine.exchanges + 1;
    mine.message[number & 1][0] = own.lanes;
    mine.message[number & 1][1] = own.site;
    mine.message[number & 1][2] = own.votes;
    __nvvm_membar_cta();
    mine.exchanges = number;

    const auto has_arrived = [&] { return static_cast<int>(theirs.exchanges - number) >= 0; };
    while (!has_arrived() && theirs.threads_left != 0) {
    }
    __nvvm_membar_cta();
    // The other half may have arrived and then returned, between the loop's two reads.
    if (!has_arrived()) return {};
    __nvvm_membar_cta();
    return {theirs.message[number & 1][0], theirs.message[number & 1][1], theirs.message[number & 1][2]};
  }

  const unsigned thread_ = thread_number();
  const unsigned half_ = thread_ / kWarpSize;
  const unsigned value_;
  const unsigned source_;
  unsigned shuffled_ = 0;
  Mask votes_ = 0;
};

using Results = Mask __attribute__((ext_vector_type(3)));

/// Gives the lanes that pass the site, the votes and the shuffled value.
[[gnu::noinline]] Results meet_wide(unsigned site, Mask awaited, unsigned spins, Mask rivals, unsigned value,
                                    unsigned source) {
  WideWarp warp(value, source);
  const Mask together = meet(warp, site, awaited, spins, rivals);
  return {together, warp.votes(), warp.shuffled()};
}

}  // namespace

extern "C" {

/// Every thread calls this first.
void __heddle_wide_start() {
  const unsigned thread = thread_number();
  const unsigned threads =
      __nvvm_read_ptx_sreg_ntid_x() * __nvvm_read_ptx_sreg_ntid_y() * __nvvm_read_ptx_sreg_ntid_z();
  for (unsigned first = thread; thread % 64 == 0 && first < thread + 64; first += kWarpSize) {
    halves[first / kWarpSize].exchanges = 0;
    halves[first / kWarpSize].threads_left =
        first < threads ? __builtin_elementwise_min(threads - first, kWarpSize) : 0;
  }
  __nvvm_bar_sync(0);
}

/// Every thread calls this before it returns.
void __heddle_wide_finish() {
  __nvvm_membar_cta();
  __atomic_fetch_sub(&halves[thread_number() / kWarpSize].threads_left, 1, __ATOMIC_RELAXED);
}

Mask __heddle_wide_meet(unsigned site, Mask awaited, unsigned spins, Mask rivals) {
  return meet_wide(site, awaited, spins, rivals, 0, 0).x;
}

Mask __heddle_wide_ballot(unsigned site, Mask awaited, unsigned vote) {
  const Results results = meet_wide(site, awaited, 0, 0, vote, 0);
  return results.x & results.y;
}

unsigned __heddle_wide_shuffle(unsigned site, Mask awaited, unsigned value, unsigned source) {
  return static_cast<unsigned>(meet_wide(site, awaited, 0, 0, value, source).z);
}
}
