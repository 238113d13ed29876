// A kernel may be compiled several times. Each variant is specialised for some facts about its launches.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/geometry.h"
#include "support/error.h"

namespace heddle {

/// What a variant assumes about its launches. A member that has its default value assumes nothing.
struct VariantKey {
  Dimensions block{};            // The block's shape, in a grid of at most 2^31 threads along each axis.
  bool rows_fill_warps = false;  // No warp holds threads of two rows.
  uint32_t max_registers = 0;    // A limit on registers per thread, so that the block fits a GPU's compute unit.

  /// Facts about the arguments: these parameters are offsets into shared memory, as in CompileOptions.
  std::vector<uint32_t> shared_parameters;

  bool operator==(const VariantKey&) const = default;
};

/// The variants of one kernel, which live as long as this table. There are few, and every launch looks one up, so they
/// are kept in a list that is read with no lock.
template <class Code>
class Variants {
 public:
  Variants() = default;
  Variants(const Variants&) = delete;
  Variants& operator=(const Variants&) = delete;
  ~Variants() { delete newest_.load(); }

  /// Null if it has not been built.
  Code* find(const VariantKey& key) const {
    const Entry* entry = entry_for(key);
    return entry ? entry->code.get() : nullptr;
  }

  /// Returns the code for a key, calling `build` (which returns a unique_ptr) if there is none yet. If `build` throws
  /// compile_failed, so does every later call for that key. Any other failure may be transient, so the next call tries
  /// again.
  Code& get(const VariantKey& key, const auto& build) {
    const Entry* entry = entry_for(key);
    if (!entry) [[unlikely]]
      entry = add(key, build);
    if (entry->failure) throw Error(*entry->failure);
    return *entry->code;
  }

  /// How many keys satisfy `predicate`.
  size_t count(const auto& predicate) const {
    size_t found = 0;
    for (const Entry* entry = newest_.load(std::memory_order_acquire); entry; entry = entry->older.get())
      found += predicate(entry->key) ? 1 : 0;
    return found;
  }

 private:
  struct Entry {
    VariantKey key;
    std::unique_ptr<Code> code;
    std::optional<Error> failure;
    std::unique_ptr<Entry> older;
  };

  const Entry* entry_for(const VariantKey& key) const {
    const Entry* entry = newest_.load(std::memory_order_acquire);
    while (entry && entry->key != key) entry = entry->older.get();
    return entry;
  }

  const Entry* add(const VariantKey& key, const auto& build) {
    const std::lock_guard lock(mutex_);
    if (const Entry* found = entry_for(key)) return found;
    auto entry = std::make_unique<Entry>();
    entry->key = key;
    try {
      entry->code = build();
    } catch (const Error& error) {
      if (error.status() != Status::compile_failed) throw;
      entry->failure = error;
    }
    entry->older.reset(newest_.load());
    newest_.store(entry.get(), std::memory_order_release);
    return entry.release();
  }

  std::mutex mutex_;
  std::atomic<Entry*> newest_ = nullptr;
};

}  // namespace heddle
