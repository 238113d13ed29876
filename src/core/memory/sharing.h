// Memory and events that processes share.
#pragma once

#include <cstdint>
#include <memory>

#include "core/memory/memory.h"
#include "core/memory/shared_file.h"
#include "core/queue/command.h"

namespace heddle {

/// What one process hands another. It holds while its maker keeps the object. See docs/formats.md.
struct SharedName {
  enum class Kind : uint32_t { memory = 1, event = 2 };

  uint32_t version = 1;
  Kind kind = Kind::memory;
  SharedFile::Name file;
  uint64_t offset = 0;  // Of a page that describes the object.

  bool is_own() const;
};

struct Export {
  SharedName name;
  std::shared_ptr<void> page;
  std::shared_ptr<void> backing;
};

/// For device memory, once. Work may be using it, and is not waited for. Drop the result before the memory.
Export export_memory(const Allocation& allocation);

/// Registered memory of `device`. Throws invalid_value for a bad or stale name, and invalid_device for another kind
/// of device's memory.
std::shared_ptr<const Allocation> import_memory(Device& device, const SharedName& name);

/// Stands for the work before its latest signal, in whichever process.
class SharedEvent {
 public:
  SharedEvent();
  /// Throws invalid_value for a bad or stale name.
  explicit SharedEvent(const SharedName& name);

  const SharedName& name() const { return name_; }

  /// Makes the event pending until the result has run.
  HostCall signal() const;
  /// The result returns once the signals made so far have run, or their process has ended.
  HostCall wait() const;
  bool is_done() const;

 private:
  struct Counts;

  SharedName name_;
  std::shared_ptr<Counts> counts_;
};

/// Returns once `condition` holds or any device has faulted. It sleeps between looks, for longer and longer.
void poll_until(const std::function<bool()>& condition);

}  // namespace heddle
