#include "backends/cuda/queue.h"

#include <bit>

#include "backends/cuda/kernel.h"
#include "backends/cuda/operations.h"
#include "backends/cuda/plan.h"
#include "core/device/device.h"
#include "core/image/image.h"
#include "core/memory/memory.h"

namespace heddle::cuda {
namespace {

/// The context whose GPU holds the place, or null for memory that no one GPU does.
Context* owner_of(const Place& place) {
  if (place.image != nullptr) return &context_of(place.image->device().backend());
  if (is_pageable(place) || place.kind != MemoryKind::device) return nullptr;
  return &context_of(place.allocation->device->backend());
}

void* address_of(const cu::CopyEnd& end) { return end.type == cu::MemoryType::host ? end.host : end.device; }

class Queue final : public backend::Queue {
 public:
  Queue(Context& context, Clock& clock, HostCalls& host_calls, int32_t priority)
      : context_(context),
        clock_(clock),
        host_calls_(host_calls),
        stream_(context.get(cu::cuStreamCreateWithPriority, cu::kStreamNonBlocking, priority)) {}
  ~Queue() override { context_.release(cu::cuStreamDestroy, stream_); }

  void submit(Command&& command) override {
    const std::lock_guard lock(mutex_);
    std::visit([&](const auto& work) { run(work, command); }, command.work);
  }

  // A hint, which a system without demand paging refuses.
  void prefetch(const Prefetch& range) override {
    const bool is_to_gpu = range.to != nullptr && range.to->info().target == Target::cuda;
    context_.attempt(cu::cuMemPrefetchAsync, range.address, range.size,
                     is_to_gpu ? context_of(range.to->backend()).gpu() : cu::kHost, stream_);
  }

  void launch(const std::shared_ptr<backend::Plan>& base) override {
    const auto& plan = static_cast<const Plan&>(*base);
    const std::lock_guard lock(mutex_);
    context_.call(cu::cuGraphLaunch, plan.executable(), stream_);
    if (!plan.host_functions()->empty()) host_calls_.enqueue(stream_, [kept = plan.host_functions()] {});
  }

  std::shared_ptr<heddle::Fence> record(bool timed) override {
    auto fence = std::make_shared<Fence>(context_, clock_, timed);
    const std::lock_guard lock(mutex_);
    context_.call(cu::cuEventRecord, fence->event(), stream_);
    return fence;
  }

  void wait(const std::shared_ptr<heddle::Fence>& fence) override {
    context_.call(cu::cuStreamWaitEvent, stream_, static_cast<Fence&>(*fence).event(), 0);
  }

  void synchronize() override {
    context_.device().fault().check();
    context_.call(cu::cuStreamSynchronize, stream_);
  }

  bool is_idle() override {
    context_.device().fault().check();
    return context_.poll(cu::cuStreamQuery, stream_);
  }

 private:
  void run(const Launch& launch, const Command&) {
    if (launch.shape.is_cooperative) return run_cooperatively(launch);
    const LaunchParameters parameters(launch);
    const cu::KernelNode& node = parameters.node();
    context_.call(cu::cuLaunchKernel, node.function, node.grid[0], node.grid[1], node.grid[2], node.block[0],
                  node.block[1], node.block[2], node.shared_bytes, stream_, node.parameters, nullptr);
  }

  void run_cooperatively(const Launch& launch) {
    using Words = std::array<uint32_t, sizeof(GridState) / sizeof(uint32_t)>;
    const auto initial = std::bit_cast<Words>(initial_grid_state(launch));
    const std::shared_ptr<void> state(
        context_.get(cu::cuMemAllocAsync, sizeof initial, stream_),
        [this](void* address) { context_.attempt(cu::cuMemFreeAsync, address, stream_); });
    // Not a copy, which from pageable memory might wait for the stream.
    auto* words = static_cast<uint32_t*>(state.get());
    context_.call(cu::cuMemsetD32Async, words, 0, initial.size(), stream_);
    for (size_t index = 0; index < initial.size(); ++index)
      if (initial[index] != 0) context_.call(cu::cuMemsetD32Async, words + index, initial[index], 1, stream_);

    const LaunchParameters parameters(launch, words);
    const cu::KernelNode& node = parameters.node();
    context_.call(cu::cuLaunchCooperativeKernel, node.function, node.grid[0], node.grid[1], node.grid[2], node.block[0],
                  node.block[1], node.block[2], node.shared_bytes, stream_, node.parameters);
  }

  void run(const LibraryCall& call, const Command&) {
    context_.call(cu::cuCtxSetCurrent, context_.handle());
    call.enqueue(stream_);
  }

  void run(const HostCall& call, const Command& command) {
    host_calls_.enqueue(stream_, [function = call.function, kept = command.attachment] { function(); });
  }

  void run(const Copy& copy, const Command&) {
    Context* from = owner_of(copy.from);
    Context* to = owner_of(copy.to);
    for (Operation& operation : operations_for(copy, max_pitch())) {
      auto* part = std::get_if<cu::Copy>(&operation);
      if (part != nullptr && from != nullptr && to != nullptr && from != to) {
        copy_between_peers(*part, *from, *to);
      } else {
        issue(operation);
      }
    }
  }

  void run(const Fill& fill, const Command&) {
    for (Operation& operation : operations_for(fill, max_pitch())) issue(operation);
  }

  void run(const auto&, const Command&) { fail(Status::internal, "a queue got a command that only the core can run"); }

  void issue(Operation& operation) {
    std::visit([this](auto& part) { issue_part(part); }, operation);
  }

  void issue_part(std::function<void()>& function) { host_calls_.enqueue(stream_, std::move(function)); }

  void issue_part(const cu::Copy& copy) {
    if (copy.height == 1 && copy.depth == 1 && copy.from.array == nullptr && copy.to.array == nullptr) {
      context_.call(cu::cuMemcpyAsync, address_of(copy.to), address_of(copy.from), copy.width_bytes, stream_);
    } else {
      context_.call(cu::cuMemcpy3DAsync, &copy, stream_);
    }
  }

  void issue_part(const cu::Fill& fill) {
    const auto with = [&](const auto& row, const auto& rows) {
      if (fill.height == 1) return context_.call(row, fill.to, fill.value, fill.width, stream_);
      context_.call(rows, fill.to, fill.pitch, fill.value, fill.width, fill.height, stream_);
    };
    if (fill.element_bytes == 1) return with(cu::cuMemsetD8Async, cu::cuMemsetD2D8Async);
    if (fill.element_bytes == 2) return with(cu::cuMemsetD16Async, cu::cuMemsetD2D16Async);
    with(cu::cuMemsetD32Async, cu::cuMemsetD2D32Async);
  }

  void copy_between_peers(cu::Copy copy, Context& from, Context& to) {
    copy.from.context = from.handle();
    copy.to.context = to.handle();
    for (cu::CopyEnd* end : {&copy.from, &copy.to}) {
      if (end->type == cu::MemoryType::unified) end->type = cu::MemoryType::device;
    }
    context_.call(cu::cuMemcpy3DPeerAsync, &copy, stream_);
  }

  size_t max_pitch() const { return context_.device().info().max_pitch; }

  Context& context_;
  Clock& clock_;
  HostCalls& host_calls_;
  const cu::Stream stream_;
  std::mutex mutex_;  // One command may take several calls, and no other thread's may come between them.
};

}  // namespace

std::shared_ptr<backend::Queue> create_queue(Context& context, Clock& clock, HostCalls& host_calls, int32_t priority) {
  return std::make_shared<Queue>(context, clock, host_calls, priority);
}

}  // namespace heddle::cuda
