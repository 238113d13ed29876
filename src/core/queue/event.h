#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/handle_table.h"
#include "core/queue/fence.h"

namespace heddle {

class Capture;
class Device;

/// An event that can be recorded many times. It is done when the work before its latest Signal is, and also before its
/// first Signal. An API whose events are used once needs only Queue::record and its Fence. Make it with
/// std::make_shared.
class Event {
 public:
  Event(Device& device, bool is_timed) : device_(device), is_timed_(is_timed) {}

  Device& device() const { return device_; }
  bool is_timed() const { return is_timed_; }

  /// The latest record, or null. If that was made in a capture that is still under way, this invalidates the capture
  /// and throws captured_event.
  std::shared_ptr<Fence> fence() const;

  /// Both throw as fence() does, and the device's fault.
  bool is_done() const;
  void synchronize() const;

  // For the core.
  struct Record {
    std::shared_ptr<Fence> fence;
    std::weak_ptr<Capture> capture;  // Set instead of `fence` if the event was recorded in a capture.
    std::vector<Handle> nodes;       // In a capture, the nodes that precede the record.
  };
  Record record() const;
  void set_record(Record record);

 private:
  Device& device_;
  const bool is_timed_;
  mutable std::mutex mutex_;
  Record record_;
};

}  // namespace heddle
