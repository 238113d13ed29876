#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace heddle {

using Handle = uintptr_t;

/// A value that this process has never issued before, and that is neither small nor a usable address.
Handle issue_handle();

/// Maps the handles of one type to their objects. All tables draw on one sequence of handles, so a stale, made-up or
/// mistyped handle is simply not found. Thread-safe, and sharded to keep lock contention low. Objects are destroyed
/// outside its locks. Create tables with `new` and never delete them: static destructors may still call the runtime.
template <class T, class Pointer = std::shared_ptr<T>>
class HandleTable {
 public:
  Handle insert(Pointer object) {
    const Handle handle = issue_handle();
    insert_at(handle, std::move(object));
    return handle;
  }

  /// For a handle that is unique by other means, such as an object's id(). Does nothing if the table has the handle.
  void insert_at(Handle handle, Pointer object) {  // NOLINT(performance-unnecessary-value-param): it is moved.
    Shard& shard = shard_of(handle);
    const std::lock_guard lock(shard.mutex);
    shard.objects.try_emplace(handle, std::move(object));
  }

  /// Returns null for an unknown handle.
  Pointer find(Handle handle) {
    Shard& shard = shard_of(handle);
    const std::lock_guard lock(shard.mutex);
    const auto found = shard.objects.find(handle);
    return found == shard.objects.end() ? Pointer() : found->second;
  }

  /// Returns the erased object, or null for an unknown handle.
  Pointer erase(Handle handle) {
    Shard& shard = shard_of(handle);
    const std::lock_guard lock(shard.mutex);
    auto entry = shard.objects.extract(handle);
    return entry ? std::move(entry.mapped()) : Pointer();
  }

  /// Erases each object for which `doomed(object)` holds. `doomed` must not use the table.
  void erase_if(auto doomed) {
    std::vector<Pointer> erased;
    for (Shard& shard : shards_) {
      const std::lock_guard lock(shard.mutex);
      std::erase_if(shard.objects, [&](const auto& entry) {
        if (!doomed(*entry.second)) return false;
        erased.push_back(entry.second);
        return true;
      });
    }
  }

 private:
  static constexpr size_t kShards = 17;  // Prime, because handles are evenly spaced.

  struct alignas(64) Shard {
    std::mutex mutex;
    std::unordered_map<Handle, Pointer> objects;
  };

  Shard& shard_of(Handle handle) { return shards_[handle % kShards]; }

  Shard shards_[kShards];
};

}  // namespace heddle
