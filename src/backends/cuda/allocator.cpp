#include "backends/cuda/allocator.h"

#include <bit>

namespace heddle::cuda {
namespace {

// More than an address space holds. The driver rounds sizes up, which must not wrap.
constexpr size_t kImpossibleBytes = size_t{1} << 47;

}  // namespace

void* Allocator::allocate(MemoryKind kind, size_t size) {
  require(size < kImpossibleBytes, Status::out_of_memory, "the allocation is larger than the address space");
  if (kind == MemoryKind::pinned) return context_.get(cu::cuMemHostAlloc, size, cu::kHostPortableAndMapped);
  if (kind == MemoryKind::managed) return context_.get(cu::cuMemAllocManaged, size, cu::kManagedGlobally);
  return context_.get(cu::cuMemAlloc, size);
}

void Allocator::free(MemoryKind kind, void* address, size_t) noexcept {
  context_.release_when_idle(kind == MemoryKind::pinned ? cu::cuMemFreeHost : cu::cuMemFree, address);
}

void Allocator::register_host(void* address, size_t size) {
  const auto attempt = [&](unsigned flags) {
    return context_.attempt(cu::cuMemHostRegister, address, size, cu::kHostPortableAndMapped | flags);
  };
  // The driver takes pages that the host cannot write only if it is told so.
  const cu::Result result = attempt(0);
  if (result != cu::Result::success && attempt(cu::kHostReadOnly) != cu::Result::success)
    context_.check(cu::cuMemHostRegister.name, result);
}

void Allocator::unregister_host(void* address) noexcept {
  context_.release_when_idle(cu::cuMemHostUnregister, address);
}

std::shared_ptr<void> Allocator::export_memory(std::byte* address, size_t, backend::SharingToken& token) {
  token = std::bit_cast<backend::SharingToken>(context_.get(cu::cuIpcGetMemHandle, address));
  return nullptr;
}

std::shared_ptr<void> Allocator::import_memory(const backend::SharingToken& token, size_t) {
  return {context_.get(cu::cuIpcOpenMemHandle, std::bit_cast<cu::IpcHandle>(token), cu::kIpcEnablePeerAccess),
          [this](void* address) { context_.release_when_idle(cu::cuIpcCloseMemHandle, address); }};
}

// A hint, which a system without demand paging refuses. The driver lists its advice in the same order, from 1.
void Allocator::advise(const void* address, size_t size, backend::Advice advice, bool names_host) {
  context_.attempt(cu::cuMemAdvise, address, size, static_cast<int>(advice) + 1,
                   names_host ? cu::kHost : context_.gpu());
}

size_t Allocator::available_bytes() {
  size_t total = 0;
  return context_.get(cu::cuMemGetInfo, &total);
}

}  // namespace heddle::cuda
