#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace heddle {

/// Assigns a graph's steps to a bounded number of chains, each of which runs in order. A GPU runs only so many things
/// at once, and its driver's time grows with the square of a graph's width.
///
/// A step continues a chain whose last step it depends on. Failing that, it reuses a chain that it is known to follow
/// already, or starts a new one. At the limit, it gets an extra dependency on the chain that was extended longest ago.
///
///    0 ─┬─► 1 ─┬─► 3 ─┬─► 4      Steps 0, 1, 3 and 4 form one chain. Step 2 starts a second, since 1
///       └─► 2 ─┘      └─► 5      has continued the first. Step 5 reuses the second chain, since it
///                                depends on 3, which depends on 2.
class Branches {
 public:
  static constexpr size_t kMaxCount = 64;

  explicit Branches(size_t max_count = kMaxCount) : max_count_(max_count) {}

  /// Adds the next step, given the earlier steps that it depends on. Returns the steps that it must follow, at most one
  /// from each chain.
  std::vector<uint32_t> add_step(std::span<const uint32_t> dependencies);

  uint32_t chain_of(uint32_t step) const { return chains_[step]; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  const size_t max_count_;
  std::vector<uint32_t> ends_;    // The last step of each chain.
  std::vector<uint32_t> joins_;   // For each chain, a step in another chain that follows its end, or kNone.
  std::vector<uint32_t> chains_;  // The chain of each step.
};

}  // namespace heddle
