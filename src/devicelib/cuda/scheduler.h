// The software scheduler that keeps a warp in lockstep on an NVIDIA GPU (abi/sites.h). Every lane of the warp that has
// not returned takes part in every round. A plain warp barrier would hang if it waited for a lane that is spinning, so
// spinning lanes call the scheduler too, once in each iteration.
#pragma once

#include "abi/cuda_kernel.h"
#include "abi/sites.h"

namespace heddle::cuda {

/// Operations with this mask meet even from different places in the code, and leave out lanes that have returned.
inline constexpr unsigned kAllLanes = ~0U;

inline unsigned hardware_ballot(bool vote) { return __nvvm_vote_ballot_sync(kAllLanes, vote); }

inline unsigned hardware_shuffle(unsigned value, unsigned lane) {
  return __nvvm_shfl_sync_idx_i32(kAllLanes, static_cast<int>(value), static_cast<int>(lane), kWarpSize - 1);
}

/// Returns once the calling lane may pass `site`, with the mask of the lanes that pass it too. `awaited` is the lanes
/// whose absence would change the lane's next operation. At the end of a waiting loop, `spins` counts its iterations.
/// If that loop takes a lock, `rivals` is the lanes that entered it together: one that has since left holds the lock,
/// and may overtake at once.
///
/// A Warp has `ballot` and `shuffle` over all its lanes, and `start_round`, which may return all the lanes if it finds
/// them at one site, and otherwise returns 0.
template <class Warp, class Mask>
Mask meet(Warp& warp, unsigned site, Mask awaited, unsigned spins, Mask rivals) {
  const auto least = [](Overtaking a, Overtaking b) { return a < b ? a : b; };
  const auto from_first_of = [&](Mask lanes, unsigned value) { return warp.shuffle(value, __builtin_ctzg(lanes)); };
  const bool is_spinning = (site & kEndsWaitingLoop) != 0;
  for (;;) {
    if (const Mask all = warp.start_round(site)) return all;
    const Mask alive = warp.ballot(true);
    Mask together = 0;
    Mask earlier = 0;
    for (Mask rest = alive; rest != 0;) {
      const unsigned other_site = from_first_of(rest, site);
      const Mask there = warp.ballot(site == other_site);
      if (other_site == site) together = there;
      if (other_site < site) earlier |= there;
      rest &= ~there;
    }
    if (together == alive) return together;

    const Mask earliest = warp.ballot(earlier == 0);
    if ((warp.ballot(is_spinning) & earliest) == 0) {
      if (earlier == 0) return together;
      continue;
    }
    const unsigned waited = from_first_of(earliest, spins);
    Mask their_rivals = 0;
    for (unsigned shift = 0; shift < 8 * sizeof(Mask); shift += 32)
      their_rivals |= Mask{from_first_of(earliest, static_cast<unsigned>(rivals >> shift))} << shift;
    Overtaking overtaking =
        least(overtaking_at(from_first_of(earliest, site)), is_spinning ? Overtaking::soon : overtaking_at(site));
    if ((warp.ballot((awaited & alive & ~together) != 0) & together) != 0)
      overtaking = least(overtaking, Overtaking::late);
    const bool may_overtake = overtaking == Overtaking::soon
                                  ? (their_rivals & together) != 0 || waited >= kSpinsBeforeOvertaking
                                  : overtaking == Overtaking::late && waited >= kSpinsBeforeOvertakingLate;
    // Of the lanes that may overtake and are not spinning, only those at the lowest site go. Lanes that spin in a later
    // loop hold nobody back.
    const Mask ahead = warp.ballot(may_overtake && !is_spinning);
    if (earlier == 0 || (may_overtake && (ahead & earlier) == 0)) return together;
  }
}

}  // namespace heddle::cuda
