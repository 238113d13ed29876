// The kernel cache: one file for each compiled kernel, shared by all of a user's processes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "abi/compile_request.h"
#include "support/descriptor.h"
#include "support/hash.h"

namespace heddle::jit {

/// Entries appear whole or not at all, and are verified when read. A folder that cannot be used, or that another user
/// could write to, acts as a cache that is always empty. Past its size limit, the least recently used go.
class Cache {
 public:
  struct Usage {
    uint64_t entries = 0;
    uint64_t bytes = 0;
  };

  /// While it lives, other threads and processes that claim the same key wait. It ends with its process.
  class Claim {
   public:
    Claim(const Descriptor& folder, off_t slot);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

   private:
    friend Cache;
    Descriptor file_;
  };

  /// Keeps its entries in a private folder inside `root`, which may hold other things. Touches nothing yet.
  explicit Cache(const std::string& root, uint64_t limit_bytes = UINT64_MAX);

  const std::string& folder() const { return folder_; }

  std::string path(const Hash& key) const;

  /// A path to the entry that no other user can redirect, for dlopen. Empty if there is none.
  std::string trusted_path(const Hash& key) const;

  /// Makes the folder, and says why entries cannot be stored in it. Empty if they can.
  std::string obstacle() const;

  /// Marks the entry as used.
  std::optional<CompiledKernel> find(const Hash& key) const;
  Claim claim(const Hash& key) const;

  /// Replaces any entry of that key, and says whether it could.
  bool store(const Hash& key, const CompiledKernel& kernel) const;

  Usage usage() const;

  /// Returns what it removed. Running programs keep their kernels. Throws Status::system if an entry stays.
  Usage clear() const;

 private:
  Descriptor open_folder() const;
  Descriptor create_folder() const;
  void make_room(const Descriptor& folder, const Descriptor& ledger, uint64_t bytes) const;

  std::string folder_;
  uint64_t limit_bytes_;
};

}  // namespace heddle::jit
