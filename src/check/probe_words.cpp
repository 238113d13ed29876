// The usual cases of Probe::read_word and Probe::write_word, for eight words at a time.
#include <cstring>

#include "check/probe.h"

// No vector crosses a call here.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace heddle::check {
namespace {

constexpr size_t kGroup = 8;
using Words = uint32_t __attribute__((vector_size(kGroup * kWordBytes)));

struct Sweep {
  Cells cells;
  size_t words;
  uint32_t details;  // Of the first word.
  uint32_t shift;
  uint32_t warp_bits;
  uint32_t assumed_set;
  uint32_t set_since;
  uint32_t horizon;
  uint32_t reads_since;
  uint32_t ordered_first;
  uint32_t ordered_count;
  uint32_t block_start;
  uint32_t range_start;
  uint32_t range_count;
  uint32_t tick;
  const std::byte* values;
  std::byte* memory;
};

// Macros, since a function that takes a vector cannot be shared between instruction sets.
#define LOAD(from)                                    \
  ({                                                  \
    Words loaded;                                     \
    std::memcpy(&loaded, (from) + at, sizeof loaded); \
    loaded;                                           \
  })
#define STORE(to, value)                            \
  ({                                                \
    const Words stored = value;                     \
    std::memcpy((to) + at, &stored, sizeof stored); \
  })
#define ANY(lanes) (__builtin_reduce_or(lanes) < 0)
#define IS_PLAINLY_EARLIER(ticks) (((ticks) < sweep.horizon) | ((ticks) - sweep.ordered_first < sweep.ordered_count))
#define IS_BEFORE_BARRIER(ticks) ((ticks) - sweep.range_start < sweep.range_count)
#define OWN_DETAILS (sweep.details + ((Words{0, 1, 2, 3, 4, 5, 6, 7} + uint32_t(at)) >> sweep.shift))

// Both return the first word from `at` on whose group is not a usual case.

[[gnu::target_clones("avx2", "default")]] size_t sweep_reads(const Sweep& __restrict sweep, size_t at) {
  const Cells cells = sweep.cells;
  for (; at + kGroup <= sweep.words; at += kGroup) {
    const Words own = OWN_DETAILS;
    const Words write_ticks = LOAD(cells.write_ticks);
    const Words write_details = LOAD(cells.write_details);
    const Words ticks = LOAD(cells.read_ticks);
    const Words details = LOAD(cells.read_details);
    const auto is_set = (((write_details | sweep.assumed_set) & kAllSet) == kAllSet) & (write_ticks >= sweep.set_since);
    const auto follows_write = IS_PLAINLY_EARLIER(write_ticks) | IS_BEFORE_BARRIER(write_ticks) |
                               ((write_ticks == sweep.tick) & (((write_details ^ own) & kThreadBits) == 0));
    const auto is_settled = (details & kAlsoInGrid) != 0;
    const auto is_replaced = (ticks < sweep.reads_since) | (IS_BEFORE_BARRIER(ticks) & ~is_settled);
    const auto is_unclear = ~(is_replaced | is_settled) & (ticks - sweep.block_start < sweep.tick - sweep.block_start);
    if (ANY(~(is_set & follows_write) | is_unclear)) break;

    const Words differences = details ^ own;
    const Words nearby = (Words((differences & sweep.warp_bits) != 0) & kAlsoInBlock) |
                         (Words((differences & kThreadBits) != 0) & kAlsoInWarp);
    const Words noted = is_replaced ? own : details | (ticks == sweep.tick ? nearby : Words{} + kAlsoInGrid);
    // What every block reads stays in every core's cache as long as none writes it.
    if (!ANY(is_replaced | (noted != details))) continue;
    STORE(cells.read_details, noted);
    STORE(cells.read_ticks, is_replaced ? Words{} + sweep.tick : ticks);
  }
  return at;
}

[[gnu::target_clones("avx2", "default")]] size_t sweep_writes(const Sweep& __restrict sweep, size_t at) {
  const Cells cells = sweep.cells;
  for (; at + kGroup <= sweep.words; at += kGroup) {
    const Words own = OWN_DETAILS;
    const Words write_ticks = LOAD(cells.write_ticks);
    const Words read_ticks = LOAD(cells.read_ticks);
    auto follows_write = IS_PLAINLY_EARLIER(write_ticks) | IS_BEFORE_BARRIER(write_ticks);
    auto follows_read = IS_PLAINLY_EARLIER(read_ticks);
    if (ANY(~(follows_write & follows_read))) {
      const Words read_details = LOAD(cells.read_details);
      follows_write |= (write_ticks == sweep.tick) & (((LOAD(cells.write_details) ^ own) & kThreadBits) == 0);
      follows_read |= (IS_BEFORE_BARRIER(read_ticks) & ((read_details & kAlsoInGrid) == 0)) |
                      ((read_ticks == sweep.tick) & (((read_details ^ own) & (kThreadBits | kAlsoElsewhere)) == 0));
      if (ANY(~(follows_write & follows_read))) break;
    }
    if (sweep.values) std::memcpy(sweep.memory + at * kWordBytes, sweep.values + at * kWordBytes, sizeof(Words));
    STORE(cells.write_details, own | kAllSet);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    STORE(cells.write_ticks, Words{} + sweep.tick);
  }
  return at;
}

}  // namespace

size_t Probe::visit_some_words(const Use& use, uintptr_t address, size_t words, uint32_t thread, uint32_t shift,
                               const std::byte* values) {
  const Target& target = use.target;
  const size_t first = (address - target.origin) / kWordBytes;
  const Sweep sweep{.cells = {target.cells.write_ticks + first, target.cells.write_details + first,
                              target.cells.read_ticks + first, target.cells.read_details + first},
                    .words = words,
                    .details = use.details | thread | kAllBytes,
                    .shift = shift,
                    .warp_bits = warp_bits_,
                    .assumed_set = use.needs_contents ? target.assumed_set : kAllSet,
                    .set_since = target.is_shared && use.needs_contents ? block_start_ : 0,
                    .horizon = horizon_in(target),
                    .reads_since = target.is_shared ? block_start_ : run_->first_tick,
                    .ordered_first = ordered_.first,
                    .ordered_count = ordered_.count,
                    .block_start = block_start_,
                    .range_start = range_start_,
                    .range_count = range_epoch_ - range_start_,
                    .tick = tick_,
                    .values = values,
                    .memory = pointer_to(address)};
  has_used_tick_ = true;
  const size_t at = use.writes ? sweep_writes(sweep, 0) : sweep_reads(sweep, 0);
  if (at == words) return at;
  // One group the slow way, by threads, which may teach the probe enough for the rest.
  const size_t each = shift < kOneThread ? size_t{1} << shift : kGroup;
  const size_t end = std::min(words, at + kGroup);
  for (size_t word = at; word < end; word += each) {
    visit(use, address + word * kWordBytes, std::min(each, words - word) * kWordBytes, thread + (word >> shift),
          values ? values + word * kWordBytes : nullptr);
  }
  return end;
}

void Probe::visit_words(const Use& use, uintptr_t address, size_t words, uint32_t thread, uint32_t shift,
                        const std::byte* values) {
  constexpr size_t kMostAtOnce = size_t{1} << kOneThread;
  if (overlaps_others_) mind_other_readers(use, address, words * kWordBytes, thread, shift);
  for (size_t done = 0; done < words;) {
    done += visit_some_words(use, address + done * kWordBytes, std::min(words - done, kMostAtOnce),
                             thread + (shift < kOneThread ? done >> shift : 0), shift,
                             values ? values + done * kWordBytes : nullptr);
  }
}

}  // namespace heddle::check
