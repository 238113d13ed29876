// Runs a routine's CPU body for a GPU, on copies of its operands in host memory.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "core/backend/queue.h"
#include "libraries/common/work.h"

namespace heddle::libraries {

/// Host copies of pieces of device memory. Pieces that overlap share a copy, so a routine that works in place does so
/// on the copies too.
class Copies {
 public:
  explicit Copies(Device& gpu);

  /// Notes a piece for the next `fetch` to copy.
  void want(const void* address, Reach reach);
  /// This may move the earlier copies.
  void fetch();

  /// The copy of the byte at `address`, or null if there is none.
  void* of(const void* address) const;

  void write_back(const LibraryCall::Range& range);
  void finish() { queue_->synchronize(); }

 private:
  struct Piece {
    uintptr_t end = 0;
    std::unique_ptr<std::byte[]> bytes;  // Null until it is fetched.
  };

  const std::shared_ptr<backend::Queue> queue_;
  std::map<uintptr_t, Piece> pieces_;  // By where each begins.
};

/// Copies in all that the operands span, runs the body, and copies back only the elements that the routine declared
/// written. The GPU's stream must have finished its earlier work.
void run_on_copies(const Work& work, Device& gpu);

}  // namespace heddle::libraries
