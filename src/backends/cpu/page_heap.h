#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>

namespace heddle::cpu {

using Pages = std::span<std::byte>;

/// Mapped memory that lies before and after every arena, so that a small overrun does not fault.
inline constexpr size_t kOverrunBytes = 16 << 10;

/// Allocates runs of contiguous pages from arenas. An arena is one large mapping, since a process may have only 65,530
/// mappings. The heap keeps its metadata outside the arenas, and touches no page.
///
/// Freed pages are *dirty*: they stay resident, so that using them again costs no page fault. Beyond a fixed amount,
/// the oldest are purged, which gives their memory back to the system. An arena that has been purged whole is unmapped.
class PageHeap {
 public:
  explicit PageHeap(bool has_huge_pages) : has_huge_pages_(has_huge_pages) {}

  /// `size` is a multiple of a page. Throws out_of_memory.
  Pages allocate(size_t size);
  void free(Pages run) noexcept;

  /// The allocated run that holds the address, or an empty span.
  Pages find(const void* address);

  /// Gives remapped pages of an arena the same madvise setting as the rest, so that Linux merges their mappings again.
  void advise(Pages pages) const;

 private:
  /// A set of free runs, in which neighbours are coalesced.
  class FreeRuns {
   public:
    size_t bytes() const { return bytes_; }

    /// Returns the coalesced run that now contains `run`.
    Pages add(Pages run);
    void remove(Pages run);
    /// Takes `size` bytes from the start of the smallest run that is large enough.
    std::optional<Pages> take(size_t size);
    Pages oldest() const;

   private:
    struct Run {
      size_t size;
      uint64_t age;
    };

    void insert(Pages run, uint64_t age);

    std::map<std::byte*, Run> by_address_;
    std::set<std::pair<size_t, std::byte*>> by_size_;
    std::map<uint64_t, Pages> by_age_;
    uint64_t additions_ = 0;
    size_t bytes_ = 0;
  };

  void add_arena(size_t least_bytes);
  void purge_oldest(std::unique_lock<std::mutex>& lock);

  const bool has_huge_pages_;
  std::mutex mutex_;
  std::map<std::byte*, size_t> arenas_;  // Without their margins.
  std::map<const std::byte*, Pages> allocated_;
  FreeRuns dirty_;
  FreeRuns clean_;
};

}  // namespace heddle::cpu
