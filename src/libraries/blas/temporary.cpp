#include "libraries/blas/temporary.h"

#include "backends/cpu/heap.h"

namespace heddle::blas {
namespace {

// The C heap returns large blocks to the system at once, and faulting them in again takes as long as a product of
// moderate size. The CPU devices' heap keeps some freed pages resident.
constexpr size_t kLeastOnDeviceHeap = 64 << 10;

}  // namespace

void FreeTemporary::operator()(void* memory) const noexcept {
  if (bytes < kLeastOnDeviceHeap) return operator delete(memory);
  cpu::heap_free(MemoryKind::device, static_cast<std::byte*>(memory), bytes);
}

Temporary allocate_temporary(size_t bytes) {
  return {bytes < kLeastOnDeviceHeap ? operator new(bytes) : cpu::heap_allocate(MemoryKind::device, bytes), {bytes}};
}

}  // namespace heddle::blas
