// The race detector. A Probe compares the accesses of one block, or of one copy, with shadow memory (shadow.h), and
// records them there.
//
// Two accesses race if one writes and nothing orders them. Between commands, the timeline orders accesses (timeline.h).
// Within a launch, they are ordered by a thread's program order, by barriers and by warp operations. A fence publishes
// all that its block has done so far to every block that has read an atomic or volatile value. That is more than the
// memory model promises, so it can hide a race but never invents one.
#pragma once

#include <optional>

#include "check/memory.h"
#include "check/timeline.h"

namespace heddle::check {

/// An access as shadow memory records it.
struct Access {
  uint32_t epoch = 0;
  uint32_t details = 0;
  bool is_write = false;
};

/// Formats a linear index as "(x, y, z)".
std::string coordinates(uint64_t index, const Dimensions& size);

Party describe_access(const Access& access, const Record& record);
uint64_t place_of(const Access& access, const Record& record);

/// The object that an access must stay within, and its shadow memory.
struct Target {
  bool holds(uintptr_t address, uint64_t bytes) const {
    return address - begin < size && bytes <= begin + size - address;
  }

  uintptr_t begin = 0;
  uint64_t size = 0;
  uintptr_t origin = 0;  // The address of the word that the first cell describes.
  Cells cells;
  uint32_t assumed_set = 0;  // kAllSet if writes may have gone unseen, so that no read counts as uninitialised.
  bool is_shared = false;
  std::shared_ptr<Region> region;
};

Target target_of(std::shared_ptr<Region> region);

/// Says what the memory is, and where in it `address` lies.
std::string describe_place(const Target& target, const Site* site, uintptr_t address);

/// The state that all the probes of one running command share.
class Execution {
 public:
  explicit Execution(std::shared_ptr<Record> command);
  Execution(const Execution&) = delete;
  /// Guards the host memory that the command touched (host_guard.h).
  ~Execution();

  /// Notes that the command accesses a range of host memory.
  void touch(const std::shared_ptr<Region>& region, uintptr_t address, uint64_t bytes, bool is_write);

  const std::shared_ptr<Record> record;
  const uint32_t first_epoch;  // 0 if shadow memory is not in use.
  const uint32_t horizon;      // Every epoch below this precedes the command.

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<Region>> touched_;
};

class Probe {
 public:
  /// The parts of an access that all lanes share. `site` is null unless a kernel makes the access.
  struct Use {
    const Target& target;
    const Site* site = nullptr;
    uint32_t details = 0;  // The bits of shadow.h, except for the thread and the bytes.
    bool reads = false;
    bool writes = false;
    bool needs_contents = false;
  };

  void begin_command(Execution& execution, uint32_t warp_size);
  void begin_block(uint32_t block);
  void pass_barrier();
  void synchronize_warp(uint32_t thread);
  void release();
  void acquire() { has_acquired_ = true; }

  const Record& record() const { return *execution_->record; }
  bool is_active() const { return epoch_ != 0; }
  bool overlaps_others() const { return overlaps_others_; }
  Party describe_own(const Site* site, uint32_t details, bool is_write) const;

  /// One thread's access. `value`, if not null, is what it is about to write.
  void visit(const Use& use, uintptr_t address, uint64_t bytes, uint32_t thread, const std::byte* value);

  /// Checks up to 16 lanes that access consecutive words within the target. Returns false if the fast path (sweep.cpp)
  /// cannot decide.
  bool visit_group(const Use& use, uintptr_t address, uint32_t thread, uint16_t lanes, const std::byte* values);

  // In these two, bit i of `lanes` is thread `thread + i`. They return the lanes that must still be visited one by one.

  /// For lanes that access consecutive elements within the target, from `address` on. `bytes` is a power of two, at
  /// most 64.
  uint64_t visit_contiguous(const Use& use, uintptr_t address, uint32_t bytes, uint32_t thread, uint64_t lanes,
                            const std::byte* values);

  /// For lanes with arbitrary addresses, whose bounds and alignment the caller has not checked.
  uint64_t visit_lanes(const Use& use, const uintptr_t* addresses, uint32_t bytes, uint32_t thread, uint64_t lanes,
                       const std::byte* values);

  /// Whole words, for a copy or a fill.
  void visit_words(const Use& use, uintptr_t address, size_t words);

  /// Checks a read of one address by several threads. Only the first and the last of them are considered.
  void visit_together(const Use& use, uintptr_t address, uint64_t bytes, uint32_t first, uint32_t last);

 private:
  friend struct Sweep;

  static constexpr uint32_t kMostWarps = 32;
  static constexpr uint32_t kOneThread = 63;  // The `shift` for mind_other_readers when one thread has all the words.

  /// Compares a write's value with the word's last write, since threads that all store the same value do not race.
  struct Rewrite {
    bool changes_nothing = false;
    std::optional<uint32_t> compared_with;  // The epoch of the word's last write when the values were compared.

    bool may_differ_from(const Access& write) const {
      return !changes_nothing && compared_with.value_or(write.epoch) == write.epoch;
    }
  };

  void next_epoch();
  /// The range belongs to consecutive threads from `thread` on, with 2^shift words each.
  void mind_other_readers(const Use& use, uintptr_t address, uint64_t bytes, uint32_t thread, uint32_t shift);
  void visit_bytes(const Use& use, uintptr_t address, uint64_t bytes, uint32_t details, const std::byte* value);
  void read_word(const Use& use, size_t word, uint32_t details);
  void note_read(const Use& use, size_t word, uint32_t details);
  void write_word(const Use& use, size_t word, uint32_t details, const Rewrite& rewrite);

  uint32_t warp_epoch(uint32_t details) const { return warp_epochs_[(details & kThreadBits) >> warp_shift_]; }
  uint32_t horizon_in(const Target& target) const { return target.is_shared ? block_start_ : execution_->horizon; }
  bool is_plainly_earlier(const Target& target, uint32_t epoch) const {
    return epoch < horizon_in(target) || epoch - ordered_.first < ordered_.count;
  }
  bool is_before_barrier(uint32_t epoch) const { return epoch - range_start_ < range_interval_ - range_start_; }
  bool is_own_block(const Target& target, uint32_t epoch) const;
  bool is_of_earlier_command(uint32_t epoch);
  void compare(const Use& use, size_t word, uint32_t details, const Access& other);
  bool is_ordered_in_launch(const Target& target, uint32_t details, const Access& other) const;
  void report_race(const Use& use, size_t word, uint32_t details, const Access& other) const;
  void report_unset(const Use& use, size_t word, uint32_t details) const;

  Execution* execution_ = nullptr;
  uint32_t warp_bits_ = 0;  // The bits of a thread's index that select its warp.
  uint32_t warp_shift_ = 0;
  uint32_t block_ = 0;

  uint32_t epoch_ = 0;
  uint32_t reserved_end_ = 0;
  uint32_t reservation_ = 0;
  uint32_t block_start_ = 0;
  uint32_t interval_start_ = 0;  // The first epoch after the latest barrier.
  // Epochs are reserved in ranges, so a block's may not be contiguous. These are block_start_ and interval_start_,
  // clamped to the latest range, in which every epoch from range_start_ to the current one is this block's.
  uint32_t range_start_ = 0;
  uint32_t range_interval_ = 0;
  bool has_used_epoch_ = false;

  std::array<uint32_t, kMostWarps> warp_epochs_{};
  std::vector<uint32_t> unpublished_;
  bool has_acquired_ = false;
  bool overlaps_others_ = false;  // Some command that has already run is not ordered with this one.

  Span ordered_;  // Epochs of other commands that are known to come before this one.
  Span latest_;   // The latest result of Timeline::find, as a cache.
};

}  // namespace heddle::check
