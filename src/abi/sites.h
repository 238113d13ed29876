// Lockstep in software, for fibers on a CPU and for kernels on a GPU whose lanes may wait for each other.
//
// A site is a place in a kernel where a warp's lanes meet. Sites rise in the order in which a warp in lockstep passes
// them, and every loop that holds one ends with one. So the lanes stay in lockstep if those that wait at the lowest
// site always go first, together. A thread that has returned takes part in nothing.
//
// Lanes that spin in a loop are always lowest, and may be waiting for a lane that has left the loop. So when they have
// spun for long, that lane overtakes them, by one site for each of their iterations.
//
// The device library includes this too: keep it free of libstdc++.
#pragma once

#include <stdint.h>

namespace heddle {

/// How readily lanes at a site overtake spinning ones. At the end of a waiting loop, it says how readily any lanes
/// overtake those in that loop. The lesser of the two counts.
enum class Overtaking : uint8_t {
  never,  // They could write nothing that another thread waits for before the next barrier.
  late,   // They could, but only by a plain store through a pointer that no loop polls.
  soon,
};

// A site's low bits hold its Overtaking and these flags.
inline constexpr uint32_t kEndsWaitingLoop = 4;
/// In the independent model: the lanes that the operation's mask names take part, at whichever site they are.
inline constexpr uint32_t kMeetsByMask = 8;

constexpr uint32_t make_site(uint32_t position, Overtaking overtaking, uint32_t flags = 0) {
  return position << 4 | flags | static_cast<uint32_t>(overtaking);
}

constexpr Overtaking overtaking_at(uint32_t site) { return static_cast<Overtaking>(site & 3); }

/// Where lanes wait for a block's barrier, which they pass only with their whole warp.
inline constexpr uint32_t kBarrierSite = make_site(UINT32_MAX >> 4, Overtaking::never);

}  // namespace heddle
