// Unified shared memory.
#include <sycl/usm.hpp>

#include "core/device/fault.h"
#include "core/memory/memory.h"
#include "core/observer.h"
#include "frontends/sycl/context.h"
#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {
namespace {

std::shared_ptr<const Allocation> find_in(const sycl::context& context, const void* address) {
  const auto allocation = find_allocation(address);
  if (allocation == nullptr) return nullptr;
  const auto owner = Access::make<sycl::device>(*allocation->device);
  return contains(context, owner) ? allocation : nullptr;
}

}  // namespace
}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;

void* aligned_alloc(size_t alignment, size_t numBytes, const device& syclDevice, const context& syclContext,
                    usm::alloc kind, const property_list&) {
  const ObservedCall call("sycl::malloc");
  const bool is_host = kind == usm::alloc::host;
  need(is_host || contains(syclContext, syclDevice), errc::invalid, "the device is not in the context");
  if (kind == usm::alloc::unknown) return nullptr;
  const MemoryKind memory = is_host                      ? MemoryKind::pinned
                            : kind == usm::alloc::device ? MemoryKind::device
                                                         : MemoryKind::managed;
  try {
    return allocate(core(is_host ? syclContext.get_devices().front() : syclDevice), memory, numBytes,
                    {.alignment = alignment})
        ->address;
  } catch (const Error& error) {
    if (error.status() == Status::out_of_memory || error.status() == Status::invalid_value) return nullptr;
    translate(error);
  }
}

void free(void* ptr, const context&) {
  if (ptr == nullptr) return;
  const ObservedCall call("sycl::free");
  const auto allocation = find_allocation(ptr);
  need(allocation != nullptr && allocation->address == ptr, errc::invalid,
       "the pointer to free is not a USM allocation");
  try {
    synchronize_and_release(allocation);
  } catch (const Error& error) {
    // After a device's fault, destructors free memory while the exception unwinds. They must not throw it again.
    if (!Fault::any().is_raised()) translate(error);
  }
}

void free(void* ptr, const queue& syclQueue) { free(ptr, syclQueue.get_context()); }

usm::alloc get_pointer_type(const void* ptr, const context& syclContext) {
  const auto allocation = find_in(syclContext, ptr);
  if (allocation == nullptr) return usm::alloc::unknown;
  if (allocation->kind == MemoryKind::device) return usm::alloc::device;
  return allocation->kind == MemoryKind::managed ? usm::alloc::shared : usm::alloc::host;
}

device get_pointer_device(const void* ptr, const context& syclContext) {
  const auto allocation = find_in(syclContext, ptr);
  if (allocation == nullptr) refuse(errc::invalid, "the pointer is not in a USM allocation of this context");
  if (allocation->kind == MemoryKind::pinned) return syclContext.get_devices().front();
  return Access::make<device>(*allocation->device);
}

}  // namespace sycl
