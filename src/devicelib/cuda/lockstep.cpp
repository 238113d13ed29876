// Lockstep in software, for a kernel whose lanes may wait for each other (abi/sites.h). A warp barrier would hang
// there, since it would wait for a lane that is spinning. Here the spinning lanes take part in every round.
#include "abi/cuda_kernel.h"
#include "abi/sites.h"

namespace {

using heddle::Overtaking;

// Operations with this mask meet wherever they stand in the code, and leave out lanes that have returned.
constexpr unsigned kAll = ~0U;

unsigned ballot(bool vote) { return __nvvm_vote_ballot_sync(kAll, vote); }

unsigned from_first_of(unsigned lanes, unsigned value) {
  return __nvvm_shfl_sync_idx_i32(kAll, static_cast<int>(value), __builtin_ctz(lanes), heddle::cuda::kWarpSize - 1);
}

Overtaking least(Overtaking a, Overtaking b) { return a < b ? a : b; }

}  // namespace

/// Returns when the calling lane may pass `site`, and gives the lanes that pass it too. `awaited` names those whose
/// absence would change what the lane does next. At the end of a waiting loop, `spins` counts its iterations, and
/// `rivals` are the lanes that entered it too if it takes a lock: one of those that has left the loop holds it.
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
    // Only the earliest lanes that may overtake do so, unless they are spinning too.
    const unsigned ahead = ballot(may_overtake && !is_spinning);
    if (earlier == 0 || (may_overtake && (ahead & earlier) == 0)) return together;
  }
}
