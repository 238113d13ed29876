// The kernel cache: one file for each compiled kernel, shared by all of a user's processes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "abi/compile_request.h"
#include "support/descriptor.h"
#include "support/hash.h"

namespace heddle::jit {

/// Entries are written atomically, and verified when read. A folder that cannot be used, or that another user could
/// write to, acts as a cache that is always empty. Past the size limit, the least recently used entries are evicted.
class Cache {
 public:
  struct Usage {
    uint64_t entries = 0;
    uint64_t bytes = 0;
  };

  /// A lock on one key, so that a kernel is compiled only once. Other threads and processes that claim the key wait,
  /// for some seconds at most. The system releases the lock if its process dies.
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

  /// Creates the folder if need be. Returns the reason why entries cannot be stored in it, or an empty string if they
  /// can.
  std::string obstacle() const;

  /// Returns nothing for a missing or damaged entry. A hit marks the entry as recently used.
  std::optional<CompiledKernel> find(const Hash& key) const;
  Claim claim(const Hash& key) const;

  /// Replaces any entry with that key. Returns whether the entry was stored.
  bool store(const Hash& key, const CompiledKernel& kernel) const;

  Usage usage() const;

  /// Removes every entry, and returns their count and size. Running programs keep their kernels. Throws Status::system
  /// if an entry cannot be removed.
  Usage clear() const;

 private:
  Descriptor open_folder() const;
  Descriptor create_folder() const;
  void make_room(const Descriptor& folder, const Descriptor& ledger, uint64_t bytes) const;

  std::string folder_;
  uint64_t limit_bytes_;
};

}  // namespace heddle::jit
