#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace heddle {

/// A 128-bit content hash (XXH3). It detects damage and names cache entries; it does not resist forgery.
struct Hash {
  uint64_t low = 0;
  uint64_t high = 0;

  static Hash of(std::string_view bytes);
  std::string hex() const;
  auto operator<=>(const Hash&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.low, self.high); }
};

}  // namespace heddle
