#include "backends/cuda/loader.h"

#include <algorithm>
#include <utility>

namespace heddle::cuda {
namespace {

constexpr size_t kLargestDefaultHeap = size_t{4} << 30;

cu::Limit driver_limit(Limit which) {
  return which == Limit::stack_bytes ? cu::Limit::stack_bytes : cu::Limit::print_buffer_bytes;
}

}  // namespace

size_t Loader::default_heap_bytes() const {
  return std::min(context_.device().info().memory_bytes / 8, kLargestDefaultHeap);
}

size_t Loader::limit(Limit which) {
  if (which != Limit::heap_bytes) return context_.get(cu::cuCtxGetLimit, driver_limit(which));
  const std::lock_guard lock(mutex_);
  return requested_heap_bytes_.value_or(settled_heap_bytes_.value_or(default_heap_bytes()));
}

void Loader::set_limit(Limit which, size_t value) {
  if (which == Limit::heap_bytes) {
    const std::lock_guard lock(mutex_);
    const size_t most = settled_heap_bytes_.value_or(context_.device().info().memory_bytes);
    if (value > most) fail(Status::invalid_value, "the heap cannot grow beyond {} bytes", most);
    requested_heap_bytes_ = value;
    return;
  }
  const cu::Result result = context_.attempt(cu::cuCtxSetLimit, driver_limit(which), value);
  context_.check(cu::cuCtxSetLimit.name, result == cu::Result::out_of_memory ? cu::Result::invalid_value : result);
}

// On ROCm the limit is only the heap's initial size, while NVIDIA's heap is fixed and loses some room to bookkeeping.
// So make it larger than was requested, as far as free memory allows.
void Loader::settle_heap() {
  const std::lock_guard lock(mutex_);
  if (settled_heap_bytes_) return;
  size_t total = 0;
  const size_t available = context_.get(cu::cuMemGetInfo, &total);
  const size_t requested = requested_heap_bytes_.value_or(0);
  const size_t ample = std::max(default_heap_bytes(), requested + requested / 4);
  const size_t bytes = std::min(ample, requested + (available - std::min(available, requested)) / 4);
  // This fails, harmlessly, if other code that uses the context has fixed the size already.
  context_.attempt(cu::cuCtxSetLimit, cu::Limit::heap_bytes, bytes);
  settled_heap_bytes_ = context_.get(cu::cuCtxGetLimit, cu::Limit::heap_bytes);
}

bool Loader::with_spare_context(const std::function<void(Context&)>& use) {
  std::shared_ptr<const void> postponement = context_.activity().postpone_releases();
  std::unique_ptr<Context> spare = take_spare_context();
  if (spare == nullptr) return false;
  spare->call(cu::cuCtxSetLimit, cu::Limit::stack_bytes, limit(Limit::stack_bytes));
  use(*spare);
  std::unique_lock lock(mutex_);
  spares_.push_back(std::move(spare));
  const bool is_scheduled = std::exchange(is_destruction_scheduled_, true);
  lock.unlock();
  postponement = nullptr;
  if (!is_scheduled) context_.activity().release_when_idle([this] { destroy_spare_contexts(); });
  return true;
}

std::unique_ptr<Context> Loader::take_spare_context() {
  std::unique_lock lock(mutex_);
  if (!spares_.empty()) {
    std::unique_ptr<Context> spare = std::move(spares_.back());
    spares_.pop_back();
    return spare;
  }
  lock.unlock();
  cu::Context created = nullptr;
  if (cu::cuCtxCreate(&created, 0, context_.gpu()) != cu::Result::success) return nullptr;
  cu::cuCtxPopCurrent(&created);
  return std::make_unique<Context>(context_, created);
}

// Spare contexts are not kept, since each takes some hundreds of MiB.
void Loader::destroy_spare_contexts() {
  const std::lock_guard lock(mutex_);
  for (const auto& spare : std::exchange(spares_, {})) cu::cuCtxDestroy(spare->handle());
  is_destruction_scheduled_ = false;
}

}  // namespace heddle::cuda
