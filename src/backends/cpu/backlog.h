#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "backends/cpu/x86.h"

namespace heddle::cpu {

/// An unbounded single-producer, single-consumer queue, stored as a list of chunks. It has no counters: its user
/// numbers the slots, and tells each side how far the other has got. Memory is proportional to the number of filled
/// slots, and a steady flow allocates nothing.
template <class T>
class Backlog {
 public:
  Backlog() = default;
  Backlog(const Backlog&) = delete;

  ~Backlog() {
    delete spare_.load();
    while (oldest_) delete std::exchange(oldest_, oldest_->next);
  }

  /// For the producer, which calls it once for each number, in order.
  T& slot_to_fill(uint64_t number) {
    if (number % kSlots == 0) {
      Chunk* chunk = spare_.exchange(nullptr);
      if (!chunk) chunk = new Chunk;
      (newest_ ? newest_->next : oldest_) = chunk;
      newest_ = chunk;
    }
    return newest_->slots[number % kSlots];
  }

  /// For the consumer, which has finished with all earlier slots. It may ask for the same slot again.
  T& filled_slot(uint64_t number) {
    if (number == oldest_number_ + kSlots) {
      Chunk* finished = std::exchange(oldest_, oldest_->next);
      oldest_number_ = number;
      finished->next = nullptr;
      delete spare_.exchange(finished);
    }
    return oldest_->slots[number % kSlots];
  }

 private:
  static constexpr uint64_t kSlots = 16;

  struct Chunk {
    T slots[kSlots];
    Chunk* next = nullptr;
  };

  Chunk* newest_ = nullptr;
  alignas(kCacheLineBytes) Chunk* oldest_ = nullptr;
  uint64_t oldest_number_ = 0;
  std::atomic<Chunk*> spare_ = nullptr;
};

}  // namespace heddle::cpu
