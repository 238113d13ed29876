#pragma once

#include <string>

#include "support/hash.h"

namespace heddle {

class Module;

/// Which kernel this is, for people and tools.
struct KernelIdentity {
  /// The same for one kernel in every process, and each time that its module is loaded. Zero unless HEDDLE_LOG or a
  /// tool is watching.
  Hash hash;
  /// While HEDDLE_LOG or a tool is watching, a short name that no other kernel of the process has. Otherwise only
  /// error messages show the name, and it is kernel_label's.
  std::string name;
};

/// The module must be open, and link_mutex() held.
KernelIdentity identify_kernel(const Module& module, const std::string& symbol);

}  // namespace heddle
