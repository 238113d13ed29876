// The *sweep* is the SIMD fast path of Probe::read_word and Probe::write_word, for sixteen words at a time. It reports
// no fault itself: an access that is not obviously ordered is left to those two functions.
//
// For `out[i] = x` in sixteen lanes, it loads the sixteen cells' write epochs as one vector and compares them with the
// horizon, below which every epoch precedes this command. It does the same with the read epochs. If all pass, it stores
// this block's epoch in the sixteen cells. If any lane fails, it changes nothing, and each lane is checked by itself.
// With a horizon of 10, in a block whose epoch is 12 (four lanes shown):
//
//  write epochs  0  4  4  9      All are below 10, so the four cells get epoch 12.
//  write epochs  0  4 11  9      Epoch 11 is another block's or command's, so the lanes take the slow path.
#include <algorithm>
#include <bit>
#include <cstring>

#include "check/probe.h"

// The warning about vector arguments does not apply: each entry point is cloned for every instruction set, and inlines
// all that it calls.
#pragma GCC diagnostic ignored "-Wpsabi"
#define HEDDLE_INLINED [[gnu::always_inline]] inline
#define HEDDLE_CLONED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]

namespace heddle::check {
namespace {

using Words = uint32_t __attribute__((ext_vector_type(kSweptWords)));
using Indices = int32_t __attribute__((ext_vector_type(kSweptWords)));
using Addresses = uintptr_t __attribute__((ext_vector_type(kSweptWords)));
using Mask = bool __attribute__((ext_vector_type(kSweptWords)));
using Bits = uint16_t;

constexpr Words kLanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

HEDDLE_INLINED Mask mask_of(Bits bits) { return __builtin_bit_cast(Mask, bits); }

template <class Conditions>
HEDDLE_INLINED Bits bits_of(const Conditions& conditions) {
  return __builtin_bit_cast(Bits, __builtin_convertvector(conditions, Mask));
}

constexpr uint64_t lowest_bits(uint32_t count) { return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1; }

struct Consecutive {
  HEDDLE_INLINED Words load(const uint32_t* cells) const {
    Words words;
    std::memcpy(&words, cells + first, sizeof words);
    return words;
  }

  HEDDLE_INLINED void store(uint32_t* cells, const Words& words, Bits which) const {
    if (which == UINT16_MAX) {
      std::memcpy(cells + first, &words, sizeof words);
    } else {
      __builtin_masked_store(mask_of(which), words, cells + first);
    }
  }

  /// Prefetches the cells that the next block is likely to need. A 2D block has more rows than the hardware prefetcher
  /// can track.
  HEDDLE_INLINED void prefetch(const Cells& cells) const {
    constexpr size_t kAhead = 4 * kSweptWords;
    for (const uint32_t* part : {cells.write_epochs, cells.write_details, cells.read_epochs, cells.read_details})
      __builtin_prefetch(part + first + kAhead);
  }

  size_t first;
  Bits active;
};

struct Scattered {
  HEDDLE_INLINED Words load(const uint32_t* cells) const {
    return __builtin_masked_gather(mask_of(active), indices, cells, Words{});
  }

  HEDDLE_INLINED void store(uint32_t* cells, const Words& words, Bits which) const {
    __builtin_masked_scatter(mask_of(which), indices, words, cells);
  }

  Indices indices;
  Bits active;
};

/// Whether two active lanes access the same word.
HEDDLE_INLINED bool has_repeats(const Scattered& places) {
  const Words words =
      ((Words(places.active) >> kLanes) & 1) != 0 ? __builtin_convertvector(places.indices, Words) : ~kLanes;
  Words turned = words;
  Indices repeats{};
  for (uint32_t turn = 0; turn < kSweptWords / 2; ++turn) {
    turned = turned.s123456789abcdef0;
    repeats |= turned == words;
  }
  return bits_of(repeats) != 0;
}

}  // namespace

/// Checks sixteen words of one access. It is an aggregate, since clang does not emit a constructor that only cloned
/// functions call.
struct Sweep {
  /// Checks and records the access, whose details for each lane are in `own`. Returns false, with no cell changed,
  /// unless every lane is clearly ordered. For a write, `store_values` is called before the cells are updated.
  HEDDLE_INLINED bool visit(const auto& places, const Words& own, const auto& store_values) const {
    probe_.has_used_epoch_ = true;
    if (is_shared_ && !use_.writes && has_many_readers(places)) return true;
    const Words epochs = places.load(cells_.write_epochs);
    const Words details = places.load(cells_.write_details);
    Bits fine = bits_of(is_earlier(epochs) | is_before_barrier(epochs));
    if ((places.active & ~fine) != 0)
      fine |= bits_of(is_ordered_in_interval(epochs, details ^ own, 0) | ((details & own & kSynchronizing) != 0));
    if (use_.reads && use_.needs_contents && use_.target.assumed_set == 0)
      fine &= bits_of(((details & kAllSet) == kAllSet) & (epochs >= (is_shared_ ? block_first_ : 0)));
    if ((places.active & ~fine) != 0) return false;
    if (!use_.writes) return (use_.details & kSynchronizing) != 0 || note_reads(places, own);
    if (!follows_reads(places, own)) return false;

    store_values();
    // One recorded atomic update stands for all those of its epoch, so later ones are not stored.
    const Bits news = places.active & ~bits_of((epochs == probe_.epoch_) & ((details & own & kSynchronizing) != 0) &
                                               ((details & kAllSet) == kAllSet));
    if (news == 0) return true;
    places.store(cells_.write_details, own | kAllSet, news);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    places.store(cells_.write_epochs, Words(probe_.epoch_), news);
    return true;
  }

  HEDDLE_INLINED Indices is_earlier(const Words& epochs) const {
    return (epochs < horizon_) | (epochs - probe_.ordered_.first < probe_.ordered_.count);
  }
  HEDDLE_INLINED Indices is_before_barrier(const Words& epochs) const {
    return epochs - block_first_ < interval_first_ - block_first_;
  }
  HEDDLE_INLINED Indices is_in_interval(const Words& epochs) const {
    return epochs - interval_first_ <= probe_.epoch_ - interval_first_;
  }

  /// Whether each access is since the last barrier, and ordered by program order or by a warp operation. `also` holds
  /// the kAlso flags to consider, which only reads have.
  HEDDLE_INLINED Indices is_ordered_in_interval(const Words& epochs, const Words& differences, uint32_t also) const {
    const Words telling =
        epochs < warp_epoch_ ? Words(probe_.warp_bits_ | (also & ~kAlsoInWarp)) : Words(kThreadBits | also);
    return is_in_interval(epochs) & ((differences & telling) == 0);
  }

  /// Once two warps have read a word of shared memory since the last barrier, a further read changes nothing.
  HEDDLE_INLINED bool has_many_readers(const auto& places) const {
    constexpr uint32_t kSettled = kAlsoInBlock | kAllBytes;
    const Words details = places.load(cells_.read_details);
    const Indices is_settled =
        (places.load(cells_.read_epochs) >= interval_first_) & ((details & kSettled) == kSettled);
    return (places.active & ~bits_of(is_settled)) == 0;
  }

  HEDDLE_INLINED bool follows_reads(const auto& places, const Words& own) const {
    const Words epochs = places.load(cells_.read_epochs);
    const Bits doubtful = places.active & ~bits_of(is_earlier(epochs));
    if (doubtful == 0) return true;
    const Words details = places.load(cells_.read_details);
    return (doubtful & ~bits_of((is_before_barrier(epochs) & ((details & kAlsoInGrid) == 0)) |
                                is_ordered_in_interval(epochs, details ^ own, kAlsoElsewhere))) == 0;
  }

  HEDDLE_INLINED bool note_reads(const auto& places, const Words& own) const {
    const Words epochs = places.load(cells_.read_epochs);
    Bits replaced = places.active & bits_of(epochs < (is_shared_ ? block_first_ : probe_.execution_->first_epoch));
    Words noted = own;
    Bits changed = replaced;
    if (replaced != places.active) {
      const Words details = places.load(cells_.read_details);
      const Indices is_settled = (details & kAlsoInGrid) != 0;
      // These epochs may be the block's own, from an earlier reservation, which only the slow path can tell.
      if ((places.active &
           bits_of(~is_settled & (epochs - probe_.block_start_ < block_first_ - probe_.block_start_))) != 0)
        return false;
      const Words differences = details ^ own;
      const Indices is_replaced =
          (epochs < (is_shared_ ? block_first_ : probe_.execution_->first_epoch)) |
          (is_before_barrier(epochs) & ~is_settled) | ((details & ~own & kAllBytes) != 0) |
          ((epochs < warp_epoch_) & is_ordered_in_interval(epochs, differences, kAlsoElsewhere));
      const Words nearby = ((differences & probe_.warp_bits_) != 0 ? Words(kAlsoInBlock) : Words{}) |
                           ((differences & kThreadBits) != 0 ? Words(kAlsoInWarp) : Words{});
      noted = is_replaced ? own : details | (is_in_interval(epochs) ? nearby : Words(kAlsoInGrid));
      replaced = places.active & bits_of(is_replaced);
      changed = replaced | (places.active & bits_of(noted != details));
    }
    // Store only what changed, so that the cells of data which every block reads can stay in every core's cache.
    if (changed != 0) places.store(cells_.read_details, noted, changed);
    if (replaced != 0) places.store(cells_.read_epochs, Words(probe_.epoch_), replaced);
    return true;
  }

  Probe& probe_;
  const Probe::Use& use_;
  const uint32_t thread_;
  const Cells& cells_ = use_.target.cells;
  const bool is_shared_ = use_.target.is_shared;
  const uint32_t horizon_ = probe_.horizon_in(use_.target);
  // Every epoch in this memory from block_first_ to the current one is this block's. Those from interval_first_ on
  // follow its last barrier.
  const uint32_t block_first_ = is_shared_ ? probe_.block_start_ : probe_.range_start_;
  const uint32_t interval_first_ = is_shared_ ? probe_.interval_start_ : probe_.range_interval_;
  const uint32_t warp_epoch_ = probe_.warp_epoch(thread_);
};

namespace {

HEDDLE_INLINED void store_words(uintptr_t address, const std::byte* values, Bits which) {
  if (!values) return;
  const Words words = __builtin_masked_load(mask_of(which), reinterpret_cast<const uint32_t*>(values), Words{});
  Consecutive{}.store(reinterpret_cast<uint32_t*>(pointer_to(address)), words, which);
}

/// When several lanes share a word, the last of them is recorded for all, as in Probe::visit.
HEDDLE_INLINED uint64_t sweep_contiguous(Probe& probe, const Probe::Use& use, uintptr_t address, uint32_t bytes,
                                         uint32_t thread, uint64_t lanes, const std::byte* values) {
  const uint32_t shift = std::countr_zero(bytes);
  const uint32_t group_lanes = (kSweptWords * kWordBytes) >> shift;
  const Words lane_of_word = (kLanes * kWordBytes + (kWordBytes - 1)) >> shift;
  uint32_t lane = 0;
  uint32_t end = std::bit_width(lanes);
  uint32_t own = use.details | kAllBytes;
  if (bytes < kWordBytes) {
    lane = (-address % kWordBytes) >> shift;
    if (lanes != lowest_bits(end) || end < lane) return lanes;
    end -= ((address + (end << shift)) % kWordBytes) >> shift;
    own = use.details | ((kAllBytes << (kWordBytes - bytes)) & kAllBytes);
  }
  for (; lane < end && end <= 64; lane += group_lanes) {
    const uint64_t group = (lanes >> lane) & lowest_bits(std::min(group_lanes, end - lane));
    if (group == 0) continue;
    const uintptr_t first = address + (lane << shift);
    const Bits active = bytes == kWordBytes  ? group
                        : bytes < kWordBytes ? bits_of(lane_of_word < end - lane)
                                             : bits_of(((Words(group) >> lane_of_word) & 1) != 0);
    const auto store_values = [&]() __attribute__((always_inline)) {
      store_words(first, values ? values + (lane << shift) : nullptr, active);
    };
    const Consecutive places{(first - use.target.origin) / kWordBytes, active};
    if (!use.target.is_shared) places.prefetch(use.target.cells);
    // Stop at the first failure: a later group must not store its values before this one has been checked.
    if (!Sweep{probe, use, thread + lane}.visit(places, own + thread + lane + lane_of_word, store_values)) break;
    lanes &= ~(group << lane);
  }
  return lanes;
}

/// The commonest case of sweep_contiguous: one group of lanes with a word each.
HEDDLE_INLINED bool sweep_group(Probe& probe, const Probe::Use& use, uintptr_t address, uint32_t thread, Bits lanes,
                                const std::byte* values) {
  const Consecutive places{(address - use.target.origin) / kWordBytes, lanes};
  const auto visit = [&]() __attribute__((always_inline)) {
    return Sweep{probe, use, thread}.visit(places, (use.details | kAllBytes) + thread + kLanes,
                                           [&]()
                                               __attribute__((always_inline)) { store_words(address, values, lanes); });
  };
  // The call is repeated so that the compiler specialises it for shared memory and for global memory.
  if (use.target.is_shared) return visit();
  places.prefetch(use.target.cells);
  return visit();
}

HEDDLE_INLINED uint64_t sweep_lanes(Probe& probe, const Probe::Use& use, const uintptr_t* addresses, uint32_t bytes,
                                    uint32_t thread, uint64_t lanes, const std::byte* values) {
  const Target& target = use.target;
  const uint64_t misalignment = std::max(use.site->alignment, kWordBytes) - 1;
  for (uint32_t lane = 0; lane < uint32_t(std::bit_width(lanes)); lane += kSweptWords) {
    const Bits active = lanes >> lane;
    if (active == 0) continue;
    const Addresses given = __builtin_masked_load(mask_of(active), addresses + lane, Addresses{});
    if ((active & bits_of((given - target.begin > target.size - bytes) | ((given & misalignment) != 0))) != 0) break;
    Scattered places{__builtin_convertvector((given - target.origin) / kWordBytes, Indices), active};
    if (use.writes && (use.details & kSynchronizing) == 0 && has_repeats(places)) break;

    uint32_t word = 0;
    const auto store_values = [&] {
      for (uint32_t left = values ? active : 0; left != 0; left &= left - 1) {
        const uint32_t each = lane + std::countr_zero(left);
        std::memcpy(pointer_to(addresses[each] + word), values + size_t{each} * bytes + word, kWordBytes);
      }
    };
    const Sweep sweep{probe, use, thread + lane};
    for (; word < bytes; word += kWordBytes, places.indices += 1) {
      if (!sweep.visit(places, (use.details | kAllBytes) + thread + lane + kLanes, store_values)) return lanes;
    }
    lanes &= ~(uint64_t{active} << lane);
  }
  return lanes;
}

HEDDLE_INLINED size_t sweep_words(Probe& probe, const Probe::Use& use, size_t first, size_t end) {
  const Sweep sweep{probe, use, 0};
  for (; first < end; first += kSweptWords) {
    const Consecutive places{first, static_cast<Bits>(lowest_bits(std::min<size_t>(end - first, kSweptWords)))};
    if (!sweep.visit(places, Words(use.details | kAllBytes), [] {})) return first;
  }
  return end;
}

}  // namespace

HEDDLE_CLONED static uint64_t cloned_contiguous(Probe& probe, const Probe::Use& use, uintptr_t address, uint32_t bytes,
                                                uint32_t thread, uint64_t lanes, const std::byte* values) {
  if (bytes == kWordBytes) return sweep_contiguous(probe, use, address, kWordBytes, thread, lanes, values);
  return sweep_contiguous(probe, use, address, bytes, thread, lanes, values);
}

HEDDLE_CLONED static bool cloned_group(Probe& probe, const Probe::Use& use, uintptr_t address, uint32_t thread,
                                       Bits lanes, const std::byte* values) {
  return sweep_group(probe, use, address, thread, lanes, values);
}

HEDDLE_CLONED static uint64_t cloned_lanes(Probe& probe, const Probe::Use& use, const uintptr_t* addresses,
                                           uint32_t bytes, uint32_t thread, uint64_t lanes, const std::byte* values) {
  return sweep_lanes(probe, use, addresses, bytes, thread, lanes, values);
}

HEDDLE_CLONED static size_t cloned_words(Probe& probe, const Probe::Use& use, size_t first, size_t end) {
  return sweep_words(probe, use, first, end);
}

bool Probe::visit_group(const Use& use, uintptr_t address, uint32_t thread, uint16_t lanes, const std::byte* values) {
  return cloned_group(*this, use, address, thread, lanes, values);
}

uint64_t Probe::visit_contiguous(const Use& use, uintptr_t address, uint32_t bytes, uint32_t thread, uint64_t lanes,
                                 const std::byte* values) {
  if (overlaps_others_ && !use.target.is_shared) [[unlikely]] {
    if (bytes < kWordBytes || lanes != lowest_bits(std::bit_width(lanes))) return lanes;
    mind_other_readers(use, address, uint64_t{bytes} * std::bit_width(lanes), thread,
                       std::countr_zero(bytes / kWordBytes));
  }
  return cloned_contiguous(*this, use, address, bytes, thread, lanes, values);
}

uint64_t Probe::visit_lanes(const Use& use, const uintptr_t* addresses, uint32_t bytes, uint32_t thread, uint64_t lanes,
                            const std::byte* values) {
  const Target& target = use.target;
  const bool can_index = target.size >= bytes && target.size / kWordBytes < INT32_MAX;
  if (!can_index || bytes % kWordBytes != 0 || (overlaps_others_ && !target.is_shared)) return lanes;
  return cloned_lanes(*this, use, addresses, bytes, thread, lanes, values);
}

void Probe::visit_words(const Use& use, uintptr_t address, size_t words) {
  if (overlaps_others_) mind_other_readers(use, address, words * kWordBytes, 0, kOneThread);
  const size_t end = (address - use.target.origin) / kWordBytes + words;
  for (size_t next = end - words; (next = cloned_words(*this, use, next, end)) < end;) {
    // Check one group on the slow path. That may update `ordered_`, which lets the sweep pass the rest.
    const size_t count = std::min<size_t>(end - next, kSweptWords);
    visit(use, use.target.origin + next * kWordBytes, count * kWordBytes, 0, nullptr);
    next += count;
  }
}

}  // namespace heddle::check
