// Shadow memory: for each word of four bytes, its last write and one of the reads since.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace heddle::check {

inline constexpr uint32_t kWordBytes = 4;

/// So many cells are read at once, past the last one too.
inline constexpr uint32_t kSweptWords = 16;

// An access is an epoch and these details.
inline constexpr uint32_t kThreadBits = 0x3ff;
inline constexpr uint32_t kBytesShift = 10;  // Which of the word's bytes it touched.
inline constexpr uint32_t kAllBytes = 0xf << kBytesShift;
inline constexpr uint32_t kSetShift = 14;  // Of a write: which bytes have ever been written.
inline constexpr uint32_t kAllSet = 0xf << kSetShift;
inline constexpr uint32_t kAlsoInWarp = 1 << 14;  // Of a read: where others read too, in no order with it.
inline constexpr uint32_t kAlsoInBlock = 1 << 15;
inline constexpr uint32_t kAlsoInGrid = 1 << 16;
inline constexpr uint32_t kAlsoElsewhere = kAlsoInWarp | kAlsoInBlock | kAlsoInGrid;
inline constexpr uint32_t kSynchronizing = 1 << 18;
inline constexpr uint32_t kSiteShift = 19;
inline constexpr uint32_t kUnknownSite = UINT32_MAX >> kSiteShift;

/// An array for each part of a cell, so that consecutive words make a vector.
struct Cells {
  uint32_t* write_epochs = nullptr;  // Null if the memory has no shadow.
  uint32_t* write_details = nullptr;
  uint32_t* read_epochs = nullptr;
  uint32_t* read_details = nullptr;
  // A read that another command's displaced, in no order with it. Most programs never touch these.
  uint32_t* displaced_epochs = nullptr;
  uint32_t* displaced_details = nullptr;
};

/// It costs only the pages that are touched.
class Shadow {
 public:
  Shadow() = default;
  /// Throws out_of_memory.
  explicit Shadow(size_t words);

  const Cells& cells() const { return cells_; }

  /// Gives its pages back. It stays usable.
  void discard() const;

 private:
  std::shared_ptr<void> memory_;
  size_t mapped_bytes_ = 0;
  Cells cells_;
};

}  // namespace heddle::check
