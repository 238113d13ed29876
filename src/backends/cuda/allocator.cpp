#include "backends/cuda/allocator.h"

#include <bit>
#include <utility>

namespace heddle::cuda {
namespace {

// More than an address space holds. The driver rounds sizes up, which must not wrap.
constexpr size_t kImpossibleBytes = size_t{1} << 47;

constexpr std::chrono::seconds kPatienceWhenFull{5};
constexpr size_t kMostPostponedBytes = size_t{512} << 20;

const auto& free_function(MemoryKind kind) { return kind == MemoryKind::pinned ? cu::cuMemFreeHost : cu::cuMemFree; }

}  // namespace

void* Allocator::allocate(MemoryKind kind, size_t size) {
  require(size < kImpossibleBytes, Status::out_of_memory, "the allocation is larger than the address space");
  context_.activity().try_releases();
  {
    const std::lock_guard lock(mutex_);
    const auto found = unused_.lower_bound({kind, size});
    if (found != unused_.end() && found->first <= std::pair(kind, 2 * size)) return unused_.extract(found).mapped();
  }
  try {
    return allocate_anew(kind, size);
  } catch (const Error& error) {
    if (!wait_for_room(error)) throw;
    return allocate_anew(kind, size);
  }
}

bool Allocator::wait_for_room(const Error& failure) {
  Activity& activity = context_.activity();
  if (failure.status() != Status::out_of_memory || !activity.has_releases()) return false;
  activity.when_idle([] {}, std::chrono::steady_clock::now() + kPatienceWhenFull);
  return true;
}

void* Allocator::allocate_anew(MemoryKind kind, size_t size) {
  if (kind == MemoryKind::pinned) return context_.get(cu::cuMemHostAlloc, size, cu::kHostPortableAndMapped);
  if (kind == MemoryKind::managed) return context_.get(cu::cuMemAllocManaged, size, cu::kManagedGlobally);
  return context_.get(cu::cuMemAlloc, size);
}

void Allocator::free(MemoryKind kind, void* address, size_t size) noexcept {
  postponed_bytes_ += size;
  context_.activity().release_when_idle([this, kind, address, size] {
    context_.release(free_function(kind), address);
    postponed_bytes_ -= size;
  });
  // Otherwise threads that together keep the GPU always busy would never let memory be released.
  if (postponed_bytes_ > kMostPostponedBytes) context_.activity().drain_in_background();
}

void Allocator::free_unused(MemoryKind kind, void* address, size_t size) noexcept {
  std::unique_lock lock(mutex_);
  unused_.emplace(std::pair(kind, size), address);
  const bool is_scheduled = std::exchange(is_release_scheduled_, true);
  lock.unlock();
  is_scheduled ? context_.activity().try_releases()
               : context_.activity().release_when_idle([this] { release_unused(); });
}

void Allocator::release_unused() {
  std::unique_lock lock(mutex_);
  const auto unused = std::exchange(unused_, {});
  is_release_scheduled_ = false;
  lock.unlock();
  for (const auto& [key, address] : unused) context_.release(free_function(key.first), address);
}

// This query needs no context, so it is made directly, to avoid starting one.
std::span<std::byte> Allocator::find_foreign(const void* address) {
  using enum cu::PointerAttribute;
  const cu::PointerAttribute attributes[] = {memory_type, is_managed, device_ordinal, range_start, range_bytes};
  cu::MemoryType type = cu::MemoryType::host;
  unsigned managed = 0;
  cu::Device gpu = cu::kHost;
  std::byte* start = nullptr;
  size_t size = 0;
  void* values[] = {&type, &managed, &gpu, static_cast<void*>(&start), &size};
  const cu::Result result = cu::cuPointerGetAttributes(std::size(attributes), attributes, values, address);
  if (result != cu::Result::success || type != cu::MemoryType::device || managed != 0 || gpu != context_.gpu())
    return {};
  return is_reserved(address) ? std::span<std::byte>() : std::span(start, size);
}

void Allocator::register_host(void* address, size_t size) {
  const auto attempt = [&](unsigned flags) {
    return context_.attempt(cu::cuMemHostRegister, address, size, cu::kHostPortableAndMapped | flags);
  };
  // The driver accepts read-only pages only with the read-only flag.
  const cu::Result result = attempt(0);
  if (result != cu::Result::success && attempt(cu::kHostReadOnly) != cu::Result::success)
    context_.check(cu::cuMemHostRegister.name, result);
}

// Unlike a free, this cannot be postponed: the program may map other pages at the address next, and the driver would go
// on using the old ones.
void Allocator::unregister_host(void* address) noexcept {
  context_.activity().when_idle([&] { context_.release(cu::cuMemHostUnregister, address); });
}

std::shared_ptr<void> Allocator::export_memory(std::byte* address, size_t, backend::SharingToken& token) {
  token = std::bit_cast<backend::SharingToken>(context_.get(cu::cuIpcGetMemHandle, address));
  return nullptr;
}

std::shared_ptr<void> Allocator::import_memory(const backend::SharingToken& token, size_t) {
  return {context_.get(cu::cuIpcOpenMemHandle, std::bit_cast<cu::IpcHandle>(token), cu::kIpcEnablePeerAccess),
          [this](void* address) { context_.release_when_idle(cu::cuIpcCloseMemHandle, address); }};
}

// Errors are ignored, since this is a hint that a system without demand paging refuses. The driver numbers its advice
// in the same order as Advice, from 1.
void Allocator::advise(const void* address, size_t size, backend::Advice advice, bool names_host) {
  context_.attempt(cu::cuMemAdvise, address, size, static_cast<int>(advice) + 1,
                   names_host ? cu::kHost : context_.gpu());
}

size_t Allocator::available_bytes() {
  context_.activity().try_releases();
  size_t total = 0;
  return context_.get(cu::cuMemGetInfo, &total);
}

}  // namespace heddle::cuda
