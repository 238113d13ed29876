// Makefile rules, as the -M flags write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heddle::driver {

std::string quote_for_make(std::string_view path);

/// The prerequisites of one source file, gathered from each of clang's passes over it.
class DependencyList {
 public:
  /// Adds the prerequisites of a rule that clang wrote, except those in `own_folder`. The rule's target must have no
  /// colon.
  void add_rule(std::string_view rule, const std::string& own_folder);

  std::string rule(const std::vector<std::string>& targets, bool with_phony_targets) const;

 private:
  std::vector<std::string> prerequisites_;  // Quoted for make. The source file is the first.
};

}  // namespace heddle::driver
