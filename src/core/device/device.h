// The core's devices, and the list of them. Here and throughout the core, calls are thread-safe unless a comment says
// otherwise, and a call that throws has changed nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "core/device/device_info.h"
#include "core/device/fault.h"
#include "support/once.h"

namespace heddle {

class MemoryPool;
class Queue;
class ActiveStreams;
namespace backend {
class Device;
}

/// Never destroyed, so a plain reference is always safe.
class Device {
 public:
  Device(uint32_t index, std::unique_ptr<backend::Device> backend);
  ~Device() = delete;

  uint32_t index() const { return index_; }
  const DeviceInfo& info() const { return info_; }
  Fault& fault() const;
  size_t available_bytes() const;
  uint64_t now_ns() const;
  PriorityRange priority_range() const;

  size_t limit(Limit which) const;
  /// Throws invalid_value for a value that the device cannot give.
  void set_limit(Limit which, size_t value);

  /// Both are made at their first use.
  const std::shared_ptr<Queue>& default_queue();
  const std::shared_ptr<MemoryPool>& default_pool();

  /// Waits for the work submitted so far to any of the device's queues, destroyed ones included. Throws the device's
  /// fault. It does not check for captures: see refuse_during_any_capture.
  void synchronize();

  /// Whether this device's kernels can be given access to the peer's memory. False for the device itself.
  bool can_access(const Device& peer) const { return link_to(peer).has_access; }
  PeerLink link_to(const Device& peer) const;
  bool has_access(const Device& peer) const;
  /// Throws invalid_device unless can_access(peer), and peer_already_enabled or peer_not_enabled if nothing would
  /// change.
  void set_peer_access(const Device& peer, bool enabled);

  /// Waits, releases the device's allocations, returns its variables to their initial values and disables its peer
  /// access. The front end drops its own handles to queues, events, images and textures.
  void reset();

  // For the core and the back ends.
  backend::Device& backend() const { return *backend_; }
  ActiveStreams& streams() const { return *streams_; }

 private:
  const uint32_t index_;
  const std::unique_ptr<backend::Device> backend_;
  const DeviceInfo& info_;
  const std::unique_ptr<ActiveStreams> streams_;
  Once default_queue_made_;
  std::shared_ptr<Queue> default_queue_;
  Once default_pool_made_;
  std::shared_ptr<MemoryPool> default_pool_;
  mutable std::mutex peers_mutex_;
  std::set<const Device*> peers_;
};

/// The devices that HEDDLE_DEVICES selects, in its order; at least one. The first call opens them. If that fails, this
/// and every later call throw invalid_setting or no_device, with the cause.
std::span<Device* const> devices();

/// As devices(), but opens nothing: the result is empty until devices() has succeeded.
std::span<Device* const> opened_devices();

/// Creates the back-end devices that devices() wraps. It is defined in src/backends, so that the core need not know
/// them.
std::vector<std::unique_ptr<backend::Device>> discover_devices();

}  // namespace heddle
