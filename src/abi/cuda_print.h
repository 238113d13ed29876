// The protocol by which a GPU kernel prints. The device library includes this too: keep it free of libstdc++.
//
// The lanes of a warp that print together claim a slot in pinned memory, and then take turns with a host thread. The
// host does the formatting, and fetches what it needs from the lanes piece by piece: first the format string, which
// they send unasked, then the arguments, then each %s string. So the output has no size limit, and a kernel that has
// ended has printed everything.
#pragma once

#include <stdint.h>

namespace heddle::cuda {

inline constexpr uint32_t kPrintSlots = 128;
inline constexpr uint32_t kPrintPieceBytes = 256;

/// Which side acts next on a slot.
enum class PrintTurn : uint32_t {
  free,
  host_begins,
  host_continues,
  lanes_send,
  lanes_finish,
};

struct alignas(64) PrintLane {
  const void* arguments;  // Packed as for CUDA's vprintf.

  // The bytes that the host asks for. A string ends at its NUL, which `sent_bytes` does not count.
  const char* address;
  uint32_t wanted_bytes;
  uint32_t is_string;

  uint32_t sent_bytes;
  int32_t result;  // What printf returns. It is set for `lanes_finish`.
  uint64_t piece[kPrintPieceBytes / sizeof(uint64_t)];
};

struct PrintSlot {
  PrintTurn turn;
  uint32_t lane_mask;
  uint32_t is_error;  // The text goes to standard error.
  PrintLane lanes[32];
};

/// These lie in device memory, where atomics are quick, and start as zeros.
struct PrintLocks {
  uint32_t is_taken[kPrintSlots];
  uint32_t assertion;  // 1 while the first warp to fail an assertion prints its message, and 2 afterwards.
};

struct PrintChannel {
  PrintSlot* slots;
  PrintLocks* locks;
};

/// The name of the PrintChannel variable in a kernel that has CudaNeeds::printing. The back end fills it in.
inline constexpr char kPrintChannel[] = "heddle_print_channel";

}  // namespace heddle::cuda
