#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace heddle {

/// Strings a graph's steps into a few chains. A GPU runs only so many things at once, and its driver's time grows with
/// the square of a graph's width.
class Branches {
 public:
  static constexpr size_t kMaxCount = 64;

  explicit Branches(size_t max_count = kMaxCount) : max_count_(max_count) {}

  /// Takes the earlier steps that the next one needs, and gives those that it should follow: at most one of each chain.
  std::vector<uint32_t> add_step(std::span<const uint32_t> dependencies);

  uint32_t chain_of(uint32_t step) const { return chains_[step]; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  const size_t max_count_;
  std::vector<uint32_t> ends_;    // The last step of each chain.
  std::vector<uint32_t> joins_;   // Of each chain: a step of another that follows its end, or kNone.
  std::vector<uint32_t> chains_;  // Of each step.
};

}  // namespace heddle
