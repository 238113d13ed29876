#include "backends/cuda/devices.h"

#include "abi/cuda_kernel.h"
#include "backends/cuda/allocator.h"
#include "backends/cuda/device_info.h"
#include "backends/cuda/fence.h"
#include "backends/cuda/image.h"
#include "backends/cuda/kernel.h"
#include "backends/cuda/operations.h"
#include "backends/cuda/queue.h"

namespace heddle::cuda {
namespace {

class Gpu final : public backend::Device {
 public:
  Gpu(cu::Device gpu, DeviceInfo info, uint32_t driver_version)
      : info_(std::move(info)),
        context_(*this, gpu),
        loader_(context_, printer_, {architecture_of(info_), driver_version}) {}

  Context& context() { return context_; }
  const DeviceInfo& info() const override { return info_; }
  backend::Allocator& allocator() override { return allocator_; }
  uint64_t now_ns() override { return Clock::now_ns(); }

  std::shared_ptr<backend::Queue> create_queue(int32_t priority) override {
    return std::make_shared<Queue>(context_, clock_, printer_, priority);
  }

  std::shared_ptr<backend::Plan> create_plan(std::span<const backend::PlanStep> steps,
                                             std::shared_ptr<backend::Plan> previous) override {
    // Update in place only if the core and this call hold the only references. A queue's backlog that still holds the
    // old graph must launch it unchanged.
    const bool can_update = previous != nullptr && previous.use_count() <= 2;
    const auto graph =
        can_update ? std::static_pointer_cast<DriverGraph>(previous) : std::make_shared<DriverGraph>(context_);
    graph->set_steps(steps);
    graph->try_build();
    return graph;
  }

  // The driver runs all host nodes on one thread, and a graph that waits holds up other streams.
  bool can_plan(const Command& command) const override {
    return !is_host_work(command) && !std::holds_alternative<Words>(command.work);
  }

  std::unique_ptr<backend::Image> create_image(const ImageShape& shape) override {
    return std::make_unique<Image>(context_, shape);
  }

  std::unique_ptr<backend::Texture> create_texture(const backend::TextureSource& source,
                                                   const Sampler* sampler) override {
    return cuda::create_texture(context_, source, sampler);
  }

  std::unique_ptr<backend::Kernel> create_kernel(backend::KernelSource source) override {
    return cuda::create_kernel(loader_, std::move(source));
  }

  PriorityRange priority_range() override {
    PriorityRange range;
    context_.call(cu::cuCtxGetStreamPriorityRange, &range.least, &range.greatest);
    return range;
  }

  PeerLink link_to(backend::Device& peer) override { return read_peer_link(context_.gpu(), context_of(peer).gpu()); }

  void set_peer_access(backend::Device& peer, bool enabled) override {
    const cu::Context other = context_of(peer).handle();
    if (!enabled) return context_.call(cu::cuCtxDisablePeerAccess, other);
    // Another library in the process may have enabled it.
    const cu::Result result = context_.attempt(cu::cuCtxEnablePeerAccess, other, 0);
    if (result != cu::Result::peer_access_already_enabled) context_.check(cu::cuCtxEnablePeerAccess.name, result);
  }

  size_t limit(Limit which) override { return loader_.limit(which); }
  void set_limit(Limit which, size_t value) override { loader_.set_limit(which, value); }

 private:
  const DeviceInfo info_;
  Context context_;
  Printer printer_{context_};
  Loader loader_;
  Allocator allocator_{context_};
  Clock clock_{context_};
};

}  // namespace

Context& context_of(backend::Device& device) { return static_cast<Gpu&>(device).context(); }

std::vector<std::unique_ptr<backend::Device>> open_devices() {
  const uint32_t driver_version = cu::load_driver();
  std::vector<std::unique_ptr<backend::Device>> devices;
  std::string cause = "NVIDIA's driver finds no GPU";
  for (const cu::Device gpu : list_gpus()) {
    DeviceInfo info = read_device_info(gpu, driver_version);
    if (std::string lack = unmet_requirement(gpu, info); !lack.empty()) {
      cause = std::move(lack);
    } else {
      devices.push_back(std::make_unique<Gpu>(gpu, std::move(info), driver_version));
    }
  }
  if (devices.empty()) throw Error(Status::no_device, cause);
  return devices;
}

}  // namespace heddle::cuda
