// The names under which HEDDLE_LOG, `heddle trace` and `heddle check` show kernels.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "support/hash.h"

namespace heddle {

inline constexpr size_t kMaxKernelNameBytes = 80;

/// A name of at most kMaxKernelNameBytes, which depends on the symbol alone.
///  - A SYCL kernel has its given name or function object's type, or else its function and line: "main: line 12".
///  - Any other kernel has its C++ declaration, with lambdas written as "main::lambda#2".
///  - A name that is too long loses detail, and gains a hash of the symbol: "gemm<Tile<...>, float>(...) [5c1f09]".
/// Two kernels can still get the same name, as static kernels of two files do. KernelNames tells those apart.
std::string short_kernel_name(const std::string& symbol);

/// The whole declaration, or its start and "..." in `max_bytes`. It reads symbols that demangle() cannot.
std::string full_kernel_name(const std::string& symbol, size_t max_bytes);

/// Gives each kernel a name of its own, one kernel at a time. It is not thread-safe.
class KernelNames {
 public:
  /// The name that `identity` got before, or else `wanted`. If another kernel has that, " #2", " #3"... is added.
  /// `wanted` may come from another KernelNames, whose number is then replaced if need be.
  const std::string& name(const Hash& identity, std::string_view wanted);

 private:
  std::map<Hash, std::string> names_;
  std::map<std::string, unsigned> last_numbers_;  // For each name in use, the last number that was added to it.
};

}  // namespace heddle
