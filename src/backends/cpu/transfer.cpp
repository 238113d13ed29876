#include "backends/cpu/transfer.h"

#include <algorithm>
#include <cstring>

#include "backends/cpu/workers.h"
#include "backends/cpu/x86.h"

namespace heddle::cpu {
namespace {

constexpr size_t kPieceBytes = 128 << 10;
constexpr size_t kPiecesPerBatch = 16;
constexpr size_t kSmallestParallel = 4 * kPieceBytes;
constexpr size_t kSmallestStreamed = 16 << 20;
constexpr size_t kNarrowestStreamed = 512;

size_t volume(Extent extent) { return extent.width * extent.height * extent.depth; }

std::byte* address_in(const Place& place, Offset at) {
  return place.address + at.z * place.slice_pitch + at.y * place.row_pitch + at.x;
}

bool overlap(const Copy& copy) {
  const Offset end{copy.extent.width, copy.extent.height - 1, copy.extent.depth - 1};
  return copy.to.address < address_in(copy.from, end) && copy.from.address < address_in(copy.to, end);
}

/// The same bytes as one row, if both places are tightly packed.
Extent merge_rows(Extent extent, const Place& one, const Place& other) {
  const auto is_tight = [&](const Place& place) {
    return (extent.height == 1 || place.row_pitch == extent.width) &&
           (extent.depth == 1 || place.slice_pitch == extent.width * extent.height);
  };
  return is_tight(one) && is_tight(other) ? Extent{volume(extent)} : extent;
}

/// Cuts a box into pieces of equal volume, and calls `move(offset, size)` for each part of a row.
template <class Move>
class BoxJob final : public Job {
 public:
  BoxJob(Extent extent, Move move)
      : Job((volume(extent) - 1) / kPieceBytes + 1, kPiecesPerBatch), extent_(extent), move_(move) {}

  void run(Share& share) noexcept override {
    for (Batch batch; share.take(batch);) {
      share.give_way();
      run_bytes(batch.begin * kPieceBytes, std::min(batch.end * kPieceBytes, volume(extent_)));
    }
    finish_streaming();
  }

  void run_on(Workers& workers) {
    if (volume(extent_) >= kSmallestParallel) return workers.run(*this);
    run_bytes(0, volume(extent_));
  }

 private:
  void run_bytes(size_t begin, size_t end) const {
    const size_t row = begin / extent_.width;
    Offset at{begin % extent_.width, row % extent_.height, row / extent_.height};
    for (size_t left = end - begin; left != 0;) {
      const size_t size = std::min(left, extent_.width - at.x);
      move_(at, size);
      left -= size;
      at = at.y + 1 < extent_.height ? Offset{0, at.y + 1, at.z} : Offset{0, 0, at.z + 1};
    }
  }

  const Extent extent_;
  const Move move_;
};

}  // namespace

void run_copy(const Copy& copy, Workers& workers) {
  const Extent extent = merge_rows(copy.extent, copy.to, copy.from);
  if (volume(extent) == extent.width && overlap(copy)) {
    std::memmove(copy.to.address, copy.from.address, extent.width);
    return;
  }
  const bool is_streamed = volume(extent) >= kSmallestStreamed && extent.width >= kNarrowestStreamed;
  BoxJob(extent, [&](Offset at, size_t size) {
    if (is_streamed) return stream_copy(address_in(copy.to, at), address_in(copy.from, at), size);
    std::memmove(address_in(copy.to, at), address_in(copy.from, at), size);
  }).run_on(workers);
}

void run_fill(const Fill& fill, Workers& workers) {
  const Extent extent = merge_rows(fill.extent, fill.to, fill.to);
  const std::string& pattern = fill.pattern;
  if (pattern.find_first_not_of(pattern[0]) == std::string::npos) {
    BoxJob(extent, [&](Offset at, size_t size) {
      std::memset(address_in(fill.to, at), pattern[0], size);
    }).run_on(workers);
    return;
  }
  std::string repeated = pattern;
  while (repeated.size() < std::min(extent.width, kPageBytes)) repeated += repeated;
  BoxJob(extent, [&](Offset at, size_t size) {
    std::byte* to = address_in(fill.to, at);
    for (size_t phase = at.x % pattern.size(); size != 0; phase = 0) {
      const size_t count = std::min(size, repeated.size() - phase);
      std::memcpy(to, repeated.data() + phase, count);
      to += count;
      size -= count;
    }
  }).run_on(workers);
}

}  // namespace heddle::cpu
