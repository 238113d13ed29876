// The contents of a buffer or an image that moves between devices: a replica wherever one is needed, which of those
// are current, and which tasks use which part.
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

/// How a task uses a storage, or with a buffer's a part of it.
struct StorageUse {
  std::shared_ptr<Storage> storage;
  Device* device = nullptr;  // Whose replica it uses. Null for the home.
  size_t begin = 0;          // In bytes.
  size_t end = 0;
  bool writes = false;
  bool needs_contents = true;
};

/// One use for each range, in place of many that are all on one device.
std::vector<StorageUse> merge_uses(std::span<const StorageUse> uses);

/// Makes the task depend on the earlier uses, and on the copies that bring the contents to it. Later uses will depend
/// on the task, so the caller must go on to schedule or release it. If this throws, no use has been noted.
void declare_uses(std::span<const StorageUse> uses, const TaskPointer& task);

class Storage {
 public:
  /// Which uses wait for each other, of those that overlap and do not both only read.
  enum class Ordering : uint8_t {
    all,             // As in SYCL.
    across_devices,  // As in Unified Runtime, where one device's tasks are for the program to order.
  };

  /// Memory that the contents start in, and that is the host's replica if the host can reach it.
  struct Home {
    std::byte* address = nullptr;
    std::shared_ptr<const void> owner;  // It is dropped along with the replicas.
    bool is_used_in_place = false;      // By the devices that can reach it.
  };

  Storage(size_t bytes, Ordering ordering);
  Storage(const ImageShape& shape, Ordering ordering);

  /// The memory goes once the tasks that use it are done. This waits for them only if the home has an owner, or if
  /// much memory is lingering already.
  ~Storage();

  size_t size() const { return size_; }

  /// Before any use. With no address, the home is allocated on the host. Returns its address.
  std::byte* start_at(Home home);

  /// Before any use: copies the first contents to a device, and waits.
  void initialize(Device& device, const Location& source);

  /// Moves the home into host memory of the storage's own. No task may be pending.
  void leave_home();

  /// These allocate the replica the first time. It never moves, and is listed in the registry if it is a device's.
  std::byte* address(Device* device);
  std::shared_ptr<Image> image(Device& device);

  /// Whether the device uses the home in place.
  bool is_at_home(const Device& device) const;

  bool was_written() const { return was_written_; }
  /// It ignores faults, of which those who use the results hear.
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

  /// Bytes that no use has divided. Their latest uses form a group, whose members need not wait for each other.
  struct Segment {
    size_t end = 0;
    std::vector<Version> versions;
    Tasks before;  // What each member follows.
    TaskList group;
    bool group_writes = false;
    Device* group_device = nullptr;  // If all of its members are that device's own tasks.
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
  std::shared_ptr<const Allocation> home_allocation_;  // If the runtime knows it.

  std::mutex replicas_mutex_;
  std::map<Device*, Replica> replicas_;
  Segments segments_;  // Under the one lock that gives all uses of all storages an order.
};

/// Listed memory of the runtime's own, which is freed with its last reference. Throws out_of_memory.
std::shared_ptr<std::byte> allocate_owned(Device& device, MemoryKind kind, size_t bytes);

}  // namespace heddle
