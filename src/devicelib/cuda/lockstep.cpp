// The software scheduler for a kernel whose lanes may wait for each other (abi/sites.h). A plain warp barrier would
// hang there, since it would wait for a lane that is spinning. Here the spinning lanes also call the scheduler, once in
// each iteration, so every lane takes part in every round.
#include "abi/cuda_kernel.h"
#include "abi/sites.h"

namespace {

using heddle::Overtaking;

// Operations with this mask meet even from different places in the code, and leave out lanes that have returned.
constexpr unsigned kAll = ~0U;

unsigned ballot(bool vote) { return __nvvm_vote_ballot_sync(kAll, vote); }

unsigned from_first_of(unsigned lanes, unsigned value) {
  return __nvvm_shfl_sync_idx_i32(kAll, static_cast<int>(value), __builtin_ctz(lanes), heddle::cuda::kWarpSize - 1);
}

Overtaking least(Overtaking a, Overtaking b) { return a < b ? a : b; }

}  // namespace

/// Returns once the calling lane may pass `site`, with the mask of the lanes that pass it too. `awaited` is the lanes
/// whose absence would change the lane's next operation. At the end of a waiting loop, `spins` counts its iterations.
/// If that loop takes a lock, `rivals` is the lanes that entered it together: one that has since left holds the lock,
/// and may overtake at once.
extern "C" unsigned __heddle_meet(unsigned site, unsigned awaited, unsigned spins, unsigned rivals) {
  const bool is_spinning = (site & heddle::kEndsWaitingLoop) != 0;
  for (;;) {
    __nvvm_bar_warp_sync(kAll);
    const unsigned alive = ballot(true);
    unsigned together = 0;
    unsigned earlier = 0;
    for (unsigned rest = alive; rest != 0;) {
      const unsigned other_site = from_first_of(rest, site);
      const unsigned there = ballot(site == other_site);
      if (other_site == site) together = there;
      if (other_site < site) earlier |= there;
      rest &= ~there;
    }
    if (together == alive) return together;

    const unsigned earliest = ballot(earlier == 0);
    if ((ballot(is_spinning) & earliest) == 0) {
      if (earlier == 0) return together;
      continue;
    }
    const unsigned waited = from_first_of(earliest, spins);
    const bool is_rival = (from_first_of(earliest, rivals) & together) != 0;
    Overtaking overtaking = least(heddle::overtaking_at(from_first_of(earliest, site)),
                                  is_spinning ? Overtaking::soon : heddle::overtaking_at(site));
    if ((ballot((awaited & alive & ~together) != 0) & together) != 0) overtaking = least(overtaking, Overtaking::late);
    const bool may_overtake =
        overtaking == Overtaking::soon
            ? is_rival || waited >= heddle::cuda::kSpinsBeforeOvertaking
            : overtaking == Overtaking::late && waited >= heddle::cuda::kSpinsBeforeOvertakingLate;
    // Of the lanes that may overtake and are not spinning, only those at the lowest site go. Lanes that spin in a later
    // loop hold nobody back.
    const unsigned ahead = ballot(may_overtake && !is_spinning);
    if (earlier == 0 || (may_overtake && (ahead & earlier) == 0)) return together;
  }
}
