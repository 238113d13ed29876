// Handles the calls that an instrumented kernel makes (abi/check.h): it checks bounds and alignment, and passes each
// access on to a Probe and each barrier to Barriers.
#pragma once

#include "backends/cpu/executor.h"
#include "backends/cpu/kernel.h"
#include "check/barriers.h"
#include "check/probe.h"
#include "core/module/launch.h"

namespace heddle::check {

/// A launch that is under way.
struct CheckedLaunch {
  Execution execution;
  const Launch& launch;
  const cpu::Variant& variant;
  const Code& code;
  backend::Allocator& heap;
};

/// Checks the blocks that one executor runs. In each call, bit i of `lanes` stands for thread `thread + i`, `site` is
/// an index into the kernel's sites, and `base` is the pointer from which the addresses were derived.
class BlockChecker {
 public:
  static BlockChecker& running() { return *static_cast<BlockChecker*>(cpu::Executor::running()->notes.get()); }

  void begin(CheckedLaunch& launch, const cpu::BlockContext& context, uint32_t block);

  /// Converts a slot of vector code to a thread's index. They differ when the block's rows are padded.
  uint32_t thread_in(uint32_t slot) const {
    return row_slots_ == row_threads_ ? slot : slot / row_slots_ * row_threads_ + slot % row_slots_;
  }

  /// Checks an access in which lane i has the address `first + i * stride`.
  void on_strided(uint32_t site, uint32_t thread, uint64_t lanes, uintptr_t base, uintptr_t first, int64_t stride,
                  const std::byte* values);

  /// The fast path of on_strided, for consecutive words or a read of one word. Returns the lanes that it did not
  /// handle.
  uint64_t on_plain_strided(uint32_t site, uint32_t thread, uint64_t lanes, uintptr_t base, uintptr_t first,
                            int64_t stride, const std::byte* values);

  void on_lanes(uint32_t site, uint32_t thread, uint64_t lanes, uintptr_t base, const uintptr_t* bases,
                const uintptr_t* addresses, const std::byte* values);

  /// The object that `base` points into, with a size of 0 if there is none.
  const Target& find_target(uint32_t site, uintptr_t base) { return find_use(site, base).target; }

  const Code& code() const { return launch_->code; }
  backend::Allocator& heap() const { return launch_->heap; }

  /// An entry in a direct-mapped cache of the object that each site last accessed.
 private:
  struct Known {
    uint32_t site = UINT32_MAX;
    Target target;
    Probe::Use use{target};
    bool is_plain_word = false;  // An ordinary access to one word, which needs only the check of shadow memory.
  };

  static bool is_known(const Known& known, uint32_t site, uintptr_t base) {
    const Target& target = known.target;
    return known.site == site && base - target.begin < target.size && (!target.region || !target.region->is_freed);
  }

  const Probe::Use& find_use(uint32_t site, uintptr_t base) {
    const Known& known = known_[site % known_.size()];
    return is_known(known, site, base) ? known.use : look_up(site, base);
  }

  const Probe::Use& look_up(uint32_t site, uintptr_t base);
  Target resolve(const Site& site, uintptr_t base) const;
  Target shared_part(uint64_t offset, uint64_t size) const;

  void set_use(Probe::Use& use, uint32_t site) const;
  void touch_host(const Probe::Use& use, uintptr_t address, uint64_t bytes) const;
  uint64_t sweep_strided(const Site& site, const Probe::Use& use, uint32_t thread, uint64_t lanes, uintptr_t first,
                         int64_t stride, const std::byte* values);
  uint64_t sweep_lanes(const Site& site, const Probe::Use& use, uint32_t thread, uint64_t lanes,
                       const uintptr_t* addresses, const std::byte* values);
  void on_access(uint32_t site, uint32_t thread, uintptr_t base, uintptr_t address, const std::byte* value);
  void visit(const Probe::Use& use, uint32_t thread, uintptr_t address, uint64_t bytes, const std::byte* value);
  void on_stray_access(uint32_t site, uint32_t thread, uintptr_t base, uintptr_t address, uint64_t bytes,
                       const std::byte* value);
  void report_access(Kind kind, const Site& site, uint32_t thread, const Target& target, uintptr_t address,
                     uint64_t bytes) const;

  void on_ordering(uint32_t site, uint32_t thread, uint64_t lanes, const std::byte* values);
  void on_warp_operation(uint32_t site, uint32_t thread, uint64_t lanes, const std::byte* masks);

  CheckedLaunch* launch_ = nullptr;
  uint64_t serial_ = 0;  // Of the launch.
  const Site* sites_ = nullptr;
  const cpu::BlockContext* context_ = nullptr;
  uint32_t row_threads_ = 1;
  uint32_t row_slots_ = 1;
  Probe probe_;
  std::array<Known, 128> known_;

  uint64_t shared_bytes_ = 0;
  size_t shared_words_ = 0;
  Shadow shared_shadow_;

  Barriers barriers_{probe_};
  Visit latest_warp_operation_;
};

}  // namespace heddle::check
