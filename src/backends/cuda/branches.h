#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace heddle::cuda {

/// Strings a graph's steps into a few chains. The driver's time grows with the square of a graph's width, and a GPU
/// runs only so many things at once.
class Branches {
 public:
  static constexpr size_t kMaxCount = 64;

  /// Takes the earlier steps that the next one needs, and gives those that it should follow: at most one of each chain.
  std::vector<uint32_t> add_step(std::span<const uint32_t> dependencies);

 private:
  std::vector<uint32_t> ends_;   // The last step of each chain.
  std::vector<uint8_t> chains_;  // Of each step.
};

}  // namespace heddle::cuda
