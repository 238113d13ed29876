// Shadow memory. Each word of four bytes has a *cell*, which records the word's last write and one of its reads. An
// access is recorded as an epoch (timeline.h) and 32 bits of details: the thread, the bytes, some flags and the site.
//
// For one word, in a block with warps of 32 threads:
//
//  1. Thread 0 writes it in epoch 7. The cell's write becomes {7, thread 0}. If thread 40 read the word now, it would
//     find another warp's write in the current epoch, which is a race.
//  2. The block passes a barrier, which starts epoch 8.
//  3. Thread 40 reads the word. The write is from before the barrier, so the cell's read becomes {8, thread 40}.
//  4. Thread 70 reads it too. The cell keeps thread 40's read, and adds kAlsoInBlock.
//  5. Thread 40 writes it. The recorded read is its own, but the flag shows another warp's, so this is a race.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace heddle::check {

inline constexpr uint32_t kWordBytes = 4;

/// How many cells sweep.cpp loads at once. A Shadow is padded, so a load may run past its last cell.
inline constexpr uint32_t kSweptWords = 16;

// The layout of an access's details.
inline constexpr uint32_t kThreadBits = 0x3ff;
inline constexpr uint32_t kBytesShift = 10;  // Which of the word's bytes it touched.
inline constexpr uint32_t kAllBytes = 0xf << kBytesShift;
inline constexpr uint32_t kSetShift = 14;  // In a write: which bytes have ever been written.
inline constexpr uint32_t kAllSet = 0xf << kSetShift;
// In a read: there was another, unordered read in its warp, block or grid.
inline constexpr uint32_t kAlsoInWarp = 1 << 14;
inline constexpr uint32_t kAlsoInBlock = 1 << 15;
inline constexpr uint32_t kAlsoInGrid = 1 << 16;
inline constexpr uint32_t kAlsoElsewhere = kAlsoInWarp | kAlsoInBlock | kAlsoInGrid;
inline constexpr uint32_t kSynchronizing = 1 << 18;
inline constexpr uint32_t kSiteShift = 19;
inline constexpr uint32_t kUnknownSite = UINT32_MAX >> kSiteShift;

/// The cells as a structure of arrays, so that those of consecutive words load as a vector.
struct Cells {
  uint32_t* write_epochs = nullptr;  // Null if the memory has no shadow.
  uint32_t* write_details = nullptr;
  uint32_t* read_epochs = nullptr;
  uint32_t* read_details = nullptr;
  // A read that was displaced by the read of an unordered command. Most programs never touch these pages.
  uint32_t* displaced_epochs = nullptr;
  uint32_t* displaced_details = nullptr;
};

/// Owns the cells of one range of memory. Only the pages that are touched take memory.
class Shadow {
 public:
  Shadow() = default;
  /// Throws out_of_memory.
  explicit Shadow(size_t words);

  const Cells& cells() const { return cells_; }

  /// Releases the memory of a large shadow. The cells stay accessible.
  void discard() const;

 private:
  std::shared_ptr<void> memory_;
  size_t mapped_bytes_ = 0;
  Cells cells_;
};

}  // namespace heddle::check
