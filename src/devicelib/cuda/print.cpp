// The kernel's side of abi/cuda_print.h. It is linked in last, in place of the driver's vprintf and __assertfail, so
// that the compiler's analysis of waiting loops never sees its loops. Its atomics are assembly because the passes that
// fix up atomics have run by then.
#include "abi/cuda_print.h"

using namespace heddle::cuda;

extern "C" {
PrintChannel heddle_print_channel;
}

namespace {

constexpr unsigned kPauseNs = 500;

template <class T>
[[gnu::always_inline]] inline volatile T& shared(T& object) {
  return object;
}

[[gnu::always_inline]] inline bool try_lock(uint32_t& lock) {
  uint32_t old = 0;
  asm volatile("atom.acquire.gpu.cas.b32 %0, [%1], 0, 1;" : "=r"(old) : "l"(&lock) : "memory");
  return old == 0;
}

[[gnu::always_inline]] inline void fence() { asm volatile("fence.acq_rel.sys;" ::: "memory"); }

/// The lanes that came here together.
struct Group {
  [[gnu::always_inline]] Group() { asm volatile("activemask.b32 %0;" : "=r"(mask)); }

  [[gnu::always_inline]] bool leads() const { return lane == static_cast<unsigned>(__builtin_ctz(mask)); }
  [[gnu::always_inline]] void meet() const { __nvvm_bar_warp_sync(mask); }
  [[gnu::always_inline]] unsigned from_leader(unsigned value) const {
    return __nvvm_shfl_sync_idx_i32(mask, static_cast<int>(value), __builtin_ctz(mask), 31);
  }

  unsigned mask = 0;
  unsigned lane = __nvvm_read_ptx_sreg_laneid();
};

[[gnu::always_inline]] inline unsigned take_slot() {
  unsigned index = __nvvm_read_ptx_sreg_smid() + 17 * __nvvm_read_ptx_sreg_warpid();
  for (; !try_lock(heddle_print_channel.locks->is_taken[index % kPrintSlots]); ++index) __nvvm_nanosleep(kPauseNs);
  return index % kPrintSlots;
}

// Copies bytes to the lane's `piece` in whole words, since each store crosses the bus by itself.
[[gnu::always_inline]] inline void send(PrintLane& lane, const char* address, uint32_t wanted, bool is_string) {
  uint32_t count = 0;
  uint64_t word = 0;
  for (; count < wanted && (!is_string || address[count] != 0); ++count) {
    word |= uint64_t{static_cast<unsigned char>(address[count])} << count % 8 * 8;
    if (count % 8 != 7) continue;
    shared(lane.piece[count / 8]) = word;
    word = 0;
  }
  if (count % 8 != 0) shared(lane.piece[count / 8]) = word;
  shared(lane.sent_bytes) = count;
}

[[gnu::always_inline]] inline PrintTurn let_host_answer(const Group& group, PrintSlot& slot, PrintTurn turn) {
  fence();
  group.meet();
  PrintTurn answer = turn;
  if (group.leads()) {
    fence();
    shared(slot.turn) = turn;
    while ((answer = shared(slot.turn)) == turn) __nvvm_nanosleep(kPauseNs);
    fence();
  }
  group.meet();
  return static_cast<PrintTurn>(group.from_leader(static_cast<unsigned>(answer)));
}

[[gnu::always_inline]] inline int print(const Group& group, const char* format, const void* arguments, bool is_error) {
  const unsigned index = group.from_leader(group.leads() ? take_slot() : 0);
  PrintSlot& slot = heddle_print_channel.slots[index];
  PrintLane& lane = slot.lanes[group.lane];
  if (group.leads()) {
    shared(slot.lane_mask) = group.mask;
    shared(slot.is_error) = is_error;
  }
  shared(lane.arguments) = arguments;
  shared(lane.address) = format;
  uint32_t wanted = format != nullptr ? kPrintPieceBytes : 0;
  bool is_string = true;
  const char* address = format;
  for (PrintTurn turn = PrintTurn::host_begins;; turn = PrintTurn::host_continues) {
    send(lane, address, wanted, is_string);
    if (let_host_answer(group, slot, turn) == PrintTurn::lanes_finish) break;
    address = shared(lane.address);
    wanted = shared(lane.wanted_bytes);
    is_string = shared(lane.is_string) != 0;
  }
  const int result = shared(lane.result);
  fence();
  group.meet();
  if (group.leads()) shared(heddle_print_channel.locks->is_taken[index]) = 0;
  group.meet();
  return result;
}

}  // namespace

extern "C" int __heddle_cuda_print(const char* format, const void* arguments) {
  return print(Group(), format, arguments, false);
}

// Only the first warp to fail prints. The others wait until it has, since the trap that follows ends them all.
extern "C" void __heddle_cuda_assert_fail(const char* condition, const char* file, unsigned line, const char* function,
                                          unsigned long /*character_bytes*/) {
  const Group group;
  uint32_t& state = heddle_print_channel.locks->assertion;
  if (group.from_leader(group.leads() && try_lock(state)) != 0) {
    const struct {
      const char* file;
      unsigned line;
      const char *function, *condition;
    } arguments{file, line, function, condition};
    print(group, "%s:%u: %s: Device-side assertion `%s' failed.\n", &arguments, true);
    shared(state) = 2;
  }
  while (shared(state) != 2) __nvvm_nanosleep(kPauseNs);
}
