// Memory and events that processes share.
#pragma once

#include <cstdint>
#include <memory>

#include "core/memory/memory.h"
#include "core/memory/shared_file.h"
#include "core/queue/command.h"

namespace heddle {

/// The IPC handle that one process passes to another. It is valid while its creator keeps the object. Its layout is in
/// docs/reference/formats.md.
struct SharedName {
  enum class Kind : uint32_t { memory = 1, event = 2 };

  uint32_t version = 1;
  Kind kind = Kind::memory;
  SharedFile::Name file;
  uint64_t offset = 0;  // The offset in the file of a page that describes the object.

  bool is_own() const;
};

struct Export {
  SharedName name;
  std::shared_ptr<void> page;
  std::shared_ptr<void> backing;
};

/// Exports a device allocation, at most once. Pending work may be using the memory, and is not waited for. Drop the
/// result before freeing the memory.
Export export_memory(const Allocation& allocation);

/// Maps exported memory and adds it to the registry as `device`'s. Throws invalid_value for a bad or stale name, and
/// invalid_device for the memory of another kind of device.
std::shared_ptr<const Allocation> import_memory(Device& device, const SharedName& name);

/// An interprocess event. It is done when the work before its latest signal, in whichever process, is.
class SharedEvent {
 public:
  SharedEvent();
  /// Throws invalid_value for a bad or stale name.
  explicit SharedEvent(const SharedName& name);

  const SharedName& name() const { return name_; }

  /// Marks the event as pending, and returns a host call that completes it.
  HostCall signal() const;
  /// Returns a host call that blocks until the signals made so far have run, or their process has ended.
  HostCall wait() const;
  bool is_done() const;

 private:
  struct Counts;

  SharedName name_;
  std::shared_ptr<Counts> counts_;
};

/// Returns once `condition` holds or any device has faulted. It polls with exponential backoff.
void poll_until(const std::function<bool()>& condition);

}  // namespace heddle
