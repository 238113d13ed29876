// The device interface that a back end implements. The other headers in this folder each describe one of its objects.
//
// The core has validated every argument, and does all implicit ordering, capture and bookkeeping itself. Any thread may
// call any method, at the same time as others. Failures are thrown as Error, and destructors swallow them. A device is
// never destroyed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/backend/allocator.h"
#include "core/backend/image.h"
#include "core/backend/kernel.h"
#include "core/backend/queue.h"
#include "core/device/device_info.h"
#include "core/device/fault.h"

namespace heddle::backend {

class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;
  virtual Allocator& allocator() = 0;

  /// The queue has no implicit ordering with any other, not even the driver's default stream. `priority` is within
  /// priority_range().
  virtual std::shared_ptr<Queue> create_queue(int32_t priority) = 0;
  /// This is not part of DeviceInfo, since a GPU reports it only once its context exists.
  virtual PriorityRange priority_range() = 0;

  /// Prepares a graph for replay. `steps` is not empty. `previous`, if not null, is this device's plan for an earlier
  /// state of the same graph. It may be updated in place and returned, if that affects no launch already submitted.
  virtual std::shared_ptr<Plan> create_plan(std::span<const PlanStep> steps, std::shared_ptr<Plan> previous) = 0;

  /// False for a command that cannot be part of a plan. The core then submits it to a queue at each launch.
  virtual bool can_plan(const Command& /*command*/) const { return true; }

  /// The core has checked that the format can be sampled and that the shape is within the limits. A null result makes
  /// the core keep the image in pitched device memory instead. Throws out_of_memory.
  virtual std::unique_ptr<Image> create_image(const ImageShape& shape) = 0;

  /// `sampler` is null for a surface, whose source is always an image.
  virtual std::unique_ptr<Texture> create_texture(const TextureSource& source, const Sampler* sampler) = 0;

  /// Need not compile anything yet.
  virtual std::unique_ptr<Kernel> create_kernel(KernelSource source) = 0;

  /// `peer` is another device of the same back end. The core keeps track of what is enabled.
  virtual PeerLink link_to(Device& peer) = 0;
  virtual void set_peer_access(Device& peer, bool enabled) = 0;

  virtual size_t limit(Limit which) = 0;
  /// Throws invalid_value for a value that the device cannot give.
  virtual void set_limit(Limit which, size_t value) = 0;

  /// The current time on the clock that this device's timed fences use.
  virtual uint64_t now_ns() = 0;

  /// The back end raises the fault as soon as it learns that a kernel failed, and then throws it from every wait and
  /// query.
  Fault& fault() { return fault_; }

 private:
  Fault fault_;
};

}  // namespace heddle::backend
