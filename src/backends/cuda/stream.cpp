#include "backends/cuda/stream.h"

#include <bit>

#include "backends/cuda/executable.h"
#include "core/device/device.h"
#include "core/image/image.h"
#include "core/memory/memory.h"

namespace heddle::cuda {
namespace {

/// The context of the GPU that holds the place. Null for host and managed memory.
Context* owner_of(const Place& place) {
  if (place.image != nullptr) return &context_of(place.image->device().backend());
  if (is_pageable(place) || place.kind != MemoryKind::device) return nullptr;
  return &context_of(place.allocation->device->backend());
}

void* address_of(const cu::CopyEnd& end) { return end.type == cu::MemoryType::host ? end.host : end.device; }

}  // namespace

Stream::Stream(Context& context, int32_t priority)
    : context_(context), stream_(context.get(cu::cuStreamCreateWithPriority, cu::kStreamNonBlocking, priority)) {}

Stream::~Stream() { context_.release(cu::cuStreamDestroy, stream_); }

void Stream::issue(const Launch& launch, cu::Function function) {
  const auto in_use = use();
  if (launch.shape.is_cooperative) return launch_cooperatively(launch, function);
  const LaunchParameters parameters(launch, function);
  const cu::KernelNode& node = parameters.node();
  context_.call(cu::cuLaunchKernel, node.function, node.grid[0], node.grid[1], node.grid[2], node.block[0],
                node.block[1], node.block[2], node.shared_bytes, stream_, node.parameters, nullptr);
}

void Stream::launch_cooperatively(const Launch& launch, cu::Function function) {
  using StateWords = std::array<uint32_t, sizeof(GridState) / sizeof(uint32_t)>;
  const auto initial = std::bit_cast<StateWords>(initial_grid_state(launch));
  const std::shared_ptr<void> state(context_.get(cu::cuMemAllocAsync, sizeof initial, stream_),
                                    [this](void* address) { context_.attempt(cu::cuMemFreeAsync, address, stream_); });
  // Initialise it with fills, since a copy from pageable memory might wait for the stream.
  auto* words = static_cast<uint32_t*>(state.get());
  context_.call(cu::cuMemsetD32Async, words, 0, initial.size(), stream_);
  for (size_t index = 0; index < initial.size(); ++index)
    if (initial[index] != 0) context_.call(cu::cuMemsetD32Async, words + index, initial[index], 1, stream_);

  const LaunchParameters parameters(launch, function, words);
  const cu::KernelNode& node = parameters.node();
  context_.call(cu::cuLaunchCooperativeKernel, node.function, node.grid[0], node.grid[1], node.grid[2], node.block[0],
                node.block[1], node.block[2], node.shared_bytes, stream_, node.parameters);
}

void Stream::issue(const Copy& copy) {
  const auto in_use = use();
  Context* from = owner_of(copy.from);
  Context* to = owner_of(copy.to);
  for (const Operation& operation : operations_for(copy, context_.device().info().max_pitch)) {
    const auto& part = std::get<cu::Copy>(operation);
    if (from != nullptr && to != nullptr && from != to) {
      copy_between_peers(part, *from, *to);
    } else {
      issue_part(part);
    }
  }
}

void Stream::issue(const Fill& fill) {
  const auto in_use = use();
  for (const Operation& operation : operations_for(fill, context_.device().info().max_pitch))
    std::visit([this](const auto& part) { issue_part(part); }, operation);
}

void Stream::issue(const LibraryCall& call) {
  const auto in_use = use();
  const Context::Scope scope(context_);
  call.enqueue(stream_);
}

void Stream::issue(const WordOperation& write) {
  const auto in_use = use();
  if (write.bytes == sizeof(uint64_t))
    return context_.call(cu::cuStreamWriteValue64, stream_, write.word.address, write.value, 0);
  context_.call(cu::cuStreamWriteValue32, stream_, write.word.address, static_cast<uint32_t>(write.value), 0);
}

// Errors are ignored, since this is a hint that a system without demand paging refuses.
void Stream::issue(const Prefetch& range) {
  const auto in_use = use();
  const bool is_to_gpu = range.to != nullptr && range.to->info().target == Target::cuda;
  context_.attempt(cu::cuMemPrefetchAsync, range.address, range.size,
                   is_to_gpu ? context_of(range.to->backend()).gpu() : cu::kHost, stream_);
}

void Stream::issue(cu::GraphExec graph) {
  const auto in_use = use();
  context_.call(cu::cuGraphLaunch, graph, stream_);
}

void Stream::wait_for(cu::Event event) {
  const auto in_use = use();
  context_.call(cu::cuStreamWaitEvent, stream_, event, 0);
}

void Stream::synchronize() {
  context_.device().fault().check();
  context_.call(cu::cuStreamSynchronize, stream_);
}

bool Stream::is_idle() {
  context_.device().fault().check();
  return context_.poll(cu::cuStreamQuery, stream_);
}

bool Stream::has_finished() noexcept {
  const cu::Result result = context_.attempt(cu::cuStreamQuery, stream_);
  return result != cu::Result::not_ready && result != cu::Result::out_of_memory;
}

void Stream::issue_part(const cu::Copy& copy) {
  if (copy.height == 1 && copy.depth == 1 && copy.from.array == nullptr && copy.to.array == nullptr) {
    context_.call(cu::cuMemcpyAsync, address_of(copy.to), address_of(copy.from), copy.width_bytes, stream_);
  } else {
    context_.call(cu::cuMemcpy3DAsync, &copy, stream_);
  }
}

void Stream::issue_part(const cu::Fill& fill) {
  const auto with = [&](const auto& row, const auto& rows) {
    if (fill.height == 1) return context_.call(row, fill.to, fill.value, fill.width, stream_);
    context_.call(rows, fill.to, fill.pitch, fill.value, fill.width, fill.height, stream_);
  };
  if (fill.element_bytes == 1) return with(cu::cuMemsetD8Async, cu::cuMemsetD2D8Async);
  if (fill.element_bytes == 2) return with(cu::cuMemsetD16Async, cu::cuMemsetD2D16Async);
  with(cu::cuMemsetD32Async, cu::cuMemsetD2D32Async);
}

void Stream::copy_between_peers(cu::Copy copy, Context& from, Context& to) {
  copy.from.context = from.handle();
  copy.to.context = to.handle();
  for (cu::CopyEnd* end : {&copy.from, &copy.to}) {
    if (end->type == cu::MemoryType::unified) end->type = cu::MemoryType::device;
  }
  context_.call(cu::cuMemcpy3DPeerAsync, &copy, stream_);
}

}  // namespace heddle::cuda
