// The kernel cache: one file for each compiled kernel, shared by all of a user's processes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "abi/compile_request.h"
#include "jit/descriptor.h"
#include "support/hash.h"

namespace heddle::jit {

/// Entries appear whole or not at all, and are verified when read. A folder that cannot be used, or that another user
/// could write to, acts as a cache that is always empty.
class Cache {
 public:
  struct Usage {
    uint64_t entries = 0;
    uint64_t bytes = 0;
  };

  /// While it lives, other threads and processes that claim the same key wait. It ends with its process.
  class Claim {
   public:
    Claim(const std::string& lock_file, const Hash& key);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

   private:
    Descriptor file_;
  };

  /// Keeps its entries in a private folder inside `root`, which may hold other things. Touches nothing yet.
  explicit Cache(const std::string& root);

  const std::string& folder() const { return folder_; }

  /// An entry begins with the kernel's code, so a CPU kernel's entry is also its shared object.
  std::string path(const Hash& key) const;

  std::optional<CompiledKernel> find(const Hash& key) const;
  Claim claim(const Hash& key) const;

  /// Replaces any entry of that key, and says whether it could.
  bool store(const Hash& key, const CompiledKernel& kernel) const;

  Usage usage() const;

  /// Returns what it removed. Running programs keep their kernels. Throws Status::system if an entry stays.
  Usage clear() const;

 private:
  bool is_private() const;
  bool create() const;

  std::string folder_;
};

}  // namespace heddle::jit
