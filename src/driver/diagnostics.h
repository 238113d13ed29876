// Removes the duplicate diagnostics of clang's two passes.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace heddle::driver {

/// Both passes read the same source, so most diagnostics appear twice. This lets each through once, with its notes.
class DiagnosticFilter {
 public:
  /// Returns one pass's output without the diagnostics of earlier passes. It also drops clang's closing count of
  /// warnings and errors, which names the pass's target.
  std::string unseen(std::string_view output);

 private:
  std::unordered_set<std::string> seen_;
};

}  // namespace heddle::driver
