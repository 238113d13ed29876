// How a GPU's kernel prints. The device library includes this too: keep it free of libstdc++.
//
// The lanes of a warp that print together take a slot in pinned memory, and they and the host then take turns. The host
// does the formatting, and asks the lanes for the pieces of their memory that it needs: first the format, which they
// send unasked, then the arguments, then each string. So nothing has a limit on its size, and a kernel that has ended
// has printed everything.
#pragma once

#include <stdint.h>

namespace heddle::cuda {

inline constexpr uint32_t kPrintSlots = 128;
inline constexpr uint32_t kPrintPieceBytes = 256;

enum class PrintTurn : uint32_t {
  free,
  host_begins,
  host_continues,
  lanes_send,
  lanes_finish,
};

struct alignas(64) PrintLane {
  const void* arguments;  // Packed as for CUDA's vprintf.

  // What the host asks for. A string ends at its NUL, which is not counted as sent.
  const char* address;
  uint32_t wanted_bytes;
  uint32_t is_string;

  uint32_t sent_bytes;
  int32_t result;  // Of printf, when the lanes finish.
  uint64_t piece[kPrintPieceBytes / sizeof(uint64_t)];
};

struct PrintSlot {
  PrintTurn turn;
  uint32_t lane_mask;
  uint32_t is_error;  // The text goes to standard error.
  PrintLane lanes[32];
};

/// In device memory, where atomics are quick. It starts as zeros.
struct PrintLocks {
  uint32_t is_taken[kPrintSlots];
  uint32_t assertion;  // 1 while the first warp that failed one prints, and 2 afterwards.
};

struct PrintChannel {
  PrintSlot* slots;
  PrintLocks* locks;
};

/// The PrintChannel of a kernel that has CudaNeeds::printing. The back end fills it in.
inline constexpr char kPrintChannel[] = "heddle_print_channel";

}  // namespace heddle::cuda
