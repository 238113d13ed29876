#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "backends/cpu/allocator.h"
#include "core/backend/device.h"

namespace heddle::cpu {

class Workers;

/// A CPU device. Each has its own memory budget, variables and fault, and all of them share the worker threads.
class Device : public backend::Device {
 public:
  Device(DeviceInfo info, Workers& workers, Checking checking = Checking::none)
      : info_(std::move(info)), workers_(workers), checking_(checking) {}

  Workers& workers() const { return workers_; }
  Checking checking() const { return checking_; }

  const DeviceInfo& info() const override { return info_; }
  backend::Allocator& allocator() override { return allocator_; }
  std::shared_ptr<backend::Queue> create_queue(int32_t priority) override;
  std::shared_ptr<backend::Plan> create_plan(std::span<const backend::PlanStep> steps,
                                             std::shared_ptr<backend::Plan> previous) override;
  std::unique_ptr<backend::Image> create_image(const ImageShape&) override { return nullptr; }
  std::unique_ptr<backend::Texture> create_texture(const backend::TextureSource& source,
                                                   const Sampler* sampler) override;
  std::unique_ptr<backend::Kernel> create_kernel(backend::KernelSource source) override;
  PeerLink link_to(backend::Device&) override { return {true, true, true}; }
  void set_peer_access(backend::Device&, bool) override {}
  PriorityRange priority_range() override { return {1, -1}; }  // As on AMD's GPUs.
  size_t limit(Limit which) override { return limits_[static_cast<size_t>(which)]; }
  void set_limit(Limit which, size_t value) override;
  uint64_t now_ns() override;

 private:
  const DeviceInfo info_;
  Workers& workers_;
  const Checking checking_;
  std::array<std::atomic<size_t>, 3> limits_{1 << 10, 8 << 20, 1 << 20};  // A GPU's defaults, in Limit's order.
  Allocator allocator_{info_.memory_bytes};
};

/// Creates `count` devices, which share the machine's memory evenly. It starts no thread. Throws invalid_setting.
std::vector<std::unique_ptr<backend::Device>> open_devices(uint32_t count);

}  // namespace heddle::cpu
