// A buffer's memory: a copy on the host and on each device that needs one, and which tasks use which part.
#pragma once

#include <map>
#include <span>

#include "frontends/sycl/task.h"

namespace heddle::sycl_runtime {

class Storage;

/// How a task uses a buffer or sub-buffer.
struct Use {
  std::shared_ptr<Storage> storage;
  size_t begin = 0;  // In bytes.
  size_t end = 0;
  bool writes = false;
  bool needs_contents = true;
};

/// Makes `task` depend on the earlier uses, and on the copies that bring the contents to `place`, which is null for
/// the host. `channel` carries the copies to a device. Later uses will depend on `task`, so the caller must go on to
/// schedule or release it. If this throws, it has changed nothing.
void declare_uses(std::span<const Use> uses, const TaskPointer& task, Device* place,
                  const std::shared_ptr<Channel>& channel);

class Storage {
 public:
  explicit Storage(size_t bytes);
  /// The memory goes once the tasks that use it are done.
  ~Storage();

  /// Of the copy on a device, or with null on the host. The first call allocates it.
  std::byte* address(Device* place);

  /// Before any use: the host's copy holds the contents. It is allocated if `memory` is null.
  std::byte* start_on_host(std::shared_ptr<void> memory);

  /// Moves the host's copy into memory of the storage's own. No task may be pending.
  void leave_host_memory();

  bool was_written() const { return was_written_; }
  void wait_for_all_uses();

 private:
  friend void declare_uses(std::span<const Use>, const TaskPointer&, Device*, const std::shared_ptr<Channel>&);

  /// A copy that is current, or will be once `arrival` has run.
  struct Version {
    Device* place;
    TaskPointer arrival;
  };

  /// Bytes that no sub-buffer divides.
  struct Segment {
    size_t end = 0;
    std::vector<Version> versions;
    Tasks writers;  // More than one only while a thread has several host accessors.
    TaskList readers;
  };

  using Segments = std::map<size_t, Segment>;

  Segments::iterator split_at(size_t offset);
  void fetch(const Use& use, Device* place, const std::shared_ptr<Channel>& channel, Tasks& copies);
  void record(const Use& use, Device* place, const TaskPointer& task);
  Tasks all_uses() const;

  const size_t bytes_;
  std::atomic<bool> was_written_ = false;
  std::mutex memory_mutex_;
  std::map<Device*, std::shared_ptr<void>> memory_;
  Segments segments_;  // Under the one lock that gives all uses of all buffers an order.
};

}  // namespace heddle::sycl_runtime
