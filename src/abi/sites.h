// Lockstep in software, for fibers on a CPU and for kernels on a GPU whose lanes may wait for each other.
//
// A site is a numbered place in a kernel where the lanes of a warp meet. The numbers rise in the order in which a warp
// in lockstep passes the sites, and a loop that contains a site has another at its end. So a scheduler keeps a warp in
// lockstep by always running the lanes that wait at the lowest site, together. Threads that have returned take no part.
//
//     if (lane < 16) x = __shfl(x, 0);   // site 0: lanes 0 to 15 wait here, and go first
//     y = __shfl(x, 1);                  // site 1: lanes 16 to 31 wait here until the others arrive
//
// That rule alone can hang. Lanes that spin in a loop are always at the lowest site, and may be waiting for a lane that
// has left the loop. So once they have spun for long, that lane overtakes them: it passes one site for each of their
// iterations.
//
// The device library includes this too: keep it free of libstdc++.
#pragma once

#include <stdint.h>

namespace heddle {

/// How soon the lanes at a site may overtake spinning lanes, judged by what they could write before the next barrier.
/// The site at the end of a waiting loop says instead how soon that loop may be overtaken. The lesser of the two
/// applies.
enum class Overtaking : uint8_t {
  never,  // They write nothing that another thread could wait for.
  late,   // They make only plain stores to global memory, through pointers that no loop polls.
  soon,   // They may write what a loop polls, or make a volatile or atomic write to global memory.
};

// A site's low bits hold its Overtaking and these flags.
inline constexpr uint32_t kEndsWaitingLoop = 4;
/// In the independent model: the lanes in the operation's mask take part, whichever site each of them is at.
inline constexpr uint32_t kMeetsByMask = 8;

constexpr uint32_t make_site(uint32_t position, Overtaking overtaking, uint32_t flags = 0) {
  return position << 4 | flags | static_cast<uint32_t>(overtaking);
}

constexpr Overtaking overtaking_at(uint32_t site) { return static_cast<Overtaking>(site & 3); }

/// The site of every block barrier. It is the highest, so lanes pass it only together with their whole warp.
inline constexpr uint32_t kBarrierSite = make_site(UINT32_MAX >> 4, Overtaking::never);

}  // namespace heddle
