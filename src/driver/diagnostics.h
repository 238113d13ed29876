#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace heddle::driver {

/// Both passes read the same source, so most diagnostics come twice. This lets each through once, with its notes.
class DiagnosticFilter {
 public:
  /// What one pass wrote, less what an earlier pass has said and clang's closing count, which names its own target.
  std::string unseen(std::string_view output);

 private:
  std::unordered_set<std::string> seen_;
};

}  // namespace heddle::driver
