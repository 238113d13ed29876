// The contents of a SYCL or Unified Runtime buffer or image, which move between devices. A Storage keeps one replica on
// each device that uses it. For each range of bytes it tracks which replicas are current and which tasks use them, and
// from that it derives the tasks' dependencies and the copies that they need. For a buffer of 100 bytes:
//
//  1. Task A writes all of it on a GPU. Only the GPU's replica is now current.
//  2. Task B reads bytes [0, 50) on the host. The range is split at 50, and a copy of the first half is added, which
//     depends on A. B depends on the copy. Both replicas of that half are now current.
//  3. Task C writes bytes [50, 100) on the GPU. It depends on A alone, so it may overlap the copy and B.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/image/image.h"
#include "core/memory/memory.h"
#include "core/queue/task.h"

namespace heddle {

class Storage;

/// One task's access to a storage: all of an image, or a range of a buffer.
struct StorageUse {
  std::shared_ptr<Storage> storage;
  Device* device = nullptr;  // The device whose replica is used. Null for the Storage::Home.
  size_t begin = 0;          // In bytes.
  size_t end = 0;
  bool writes = false;
  bool needs_contents = true;
};

/// Merges the uses of identical ranges into one. All of the uses must be on one device.
std::vector<StorageUse> merge_uses(std::span<const StorageUse> uses);

/// Makes the task depend on earlier conflicting uses, and on any copies that bring the contents to its device. Later
/// uses will depend on the task, so the caller must go on to schedule or release it. If this throws, no use was
/// recorded.
void declare_uses(std::span<const StorageUse> uses, const TaskPointer& task);

class Storage {
 public:
  /// Which conflicting uses wait for each other. Two uses conflict if they overlap and at least one of them writes.
  enum class Ordering : uint8_t {
    all,             // As in SYCL.
    across_devices,  // As in Unified Runtime, where the program must order the tasks of one device itself.
  };

  /// The memory that holds the initial contents. It is also the host's replica, if the host can reach it.
  struct Home {
    std::byte* address = nullptr;
    std::shared_ptr<const void> owner;  // Keeps the memory alive, and is dropped along with the replicas.
    bool is_used_in_place = false;      // Devices that can reach the memory use it instead of a replica.
  };

  Storage(size_t bytes, Ordering ordering);
  Storage(const ImageShape& shape, Ordering ordering);

  /// The memory is freed once the tasks that use it are done. The destructor waits for them only if the home has an
  /// owner, or if much memory is already waiting to be freed, and never for a task that has not been released.
  ~Storage();

  size_t size() const { return size_; }

  /// Sets the home, before any use, and returns its address. If `home` has no address, host memory is allocated.
  std::byte* start_at(Home home);

  /// Copies the initial contents to a device, and waits for the copy. Call it before any use.
  void initialize(Device& device, const Location& source);

  /// Copies the home to host memory that the storage owns, and uses that from now on. No task may be pending.
  void leave_home();

  /// These return a device's replica, allocating it the first time. A replica never moves, and a buffer's replica on a
  /// device is in the allocation registry.
  std::byte* address(Device* device);
  std::shared_ptr<Image> image(Device& device);

  /// Whether the device uses the home in place.
  bool is_at_home(const Device& device) const;

  bool was_written() const { return was_written_; }
  /// Ignores faults, which are reported to whoever uses the results.
  void wait_for_all_uses();

 private:
  friend void declare_uses(std::span<const StorageUse>, const TaskPointer&);

  struct Replica {
    std::byte* address = nullptr;
    std::shared_ptr<const void> owner;
    std::shared_ptr<Image> image;
  };

  /// A replica that is current, or will be once `arrival` has run.
  struct Version {
    Device* place;
    TaskPointer arrival;
  };

  /// A range of bytes that every use so far has covered entirely or not at all. Its latest uses form a group whose
  /// members need not wait for each other, such as a series of reads.
  struct Segment {
    size_t end = 0;
    std::vector<Version> versions;
    Tasks before;  // The previous group, on which every member of `group` depends.
    TaskList group;
    bool group_writes = false;
    Device* group_device = nullptr;  // Set if every member of the group is a task of this one device.
  };

  using Segments = std::map<size_t, Segment>;

  Device* place_for(Device* device) const { return device != nullptr && is_at_home(*device) ? nullptr : device; }
  Replica replica(Device* place);
  Location location(Device* place, size_t offset);
  Segments::iterator split_at(size_t offset);
  void fetch(const StorageUse& use, Tasks& added);
  void record(const StorageUse& use, const TaskPointer& task, Tasks& added);
  void join(Segment& segment, const TaskPointer& task, bool writes, Device* device, Tasks& added) const;
  Tasks all_uses() const;

  const size_t size_;
  const std::optional<ImageShape> shape_;
  const Ordering ordering_;
  std::atomic<bool> was_written_ = false;
  bool home_is_used_in_place_ = false;
  bool has_given_owner_ = false;
  std::shared_ptr<const Allocation> home_allocation_;  // Null unless the home is in the allocation registry.

  std::mutex replicas_mutex_;
  std::map<Device*, Replica> replicas_;
  Segments segments_;  // Guarded by one global mutex, which puts all uses of all storages in a single order.
};

/// Allocates memory for the runtime's own use. It is in the registry until its last reference frees it. Throws
/// out_of_memory.
std::shared_ptr<std::byte> allocate_owned(Device& device, MemoryKind kind, size_t bytes);

}  // namespace heddle
