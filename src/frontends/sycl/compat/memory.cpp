// syclcompat's allocation functions, and the storage behind its global and constant memory variables.
#include <syclcompat/memory.hpp>

#include "core/memory/memory.h"
#include "frontends/sycl/compat/buffers.h"
#include "frontends/sycl/errors.h"

namespace syclcompat {
namespace {

// The same as DPC++'s, because some programs rely on the value.
constexpr size_t kPitchAlignment = 32;

// Unlike sycl::free, this does not wait for the device. It runs in a host task, which later work may be waiting for.
void free_at_once(void* pointer) {
  using namespace heddle::sycl_runtime;
  if (pointer == nullptr || detail::free_in_buffer(pointer)) return;
  const auto allocation = heddle::find_allocation(pointer);
  need(allocation != nullptr && allocation->address == pointer, errc::invalid,
       "the pointer to free is not a USM allocation");
  guarded([&] { heddle::release(*allocation); });
}

}  // namespace

void* detail::allocate(size_t count, size_t element_bytes, Storage storage, const sycl::queue& queue) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, element_bytes, &bytes)) return nullptr;
  if (storage == Storage::buffer) return allocate_in_buffer(bytes);
  using enum sycl::usm::alloc;
  return sycl::malloc(bytes, queue, storage == Storage::device ? device : storage == Storage::host ? host : shared);
}

pitched_data detail::allocate_box(sycl::range<3> size, Storage storage, const sycl::queue& queue) {
  const size_t pitch = (size[0] + kPitchAlignment - 1) / kPitchAlignment * kPitchAlignment;  // 0 on overflow.
  size_t rows = 0;
  const bool overflows = __builtin_mul_overflow(size[1], size[2], &rows);
  return {overflows ? nullptr : allocate(rows, pitch, storage, queue), pitch, size[0], size[1]};
}

// syclcompat's interface requires these queues to be passed by value.
// NOLINTBEGIN(performance-unnecessary-value-param)
void free(void* pointer, sycl::queue queue) {
  if (!detail::free_in_buffer(pointer)) sycl::free(pointer, queue);
}

void wait_and_free(void* pointer, sycl::queue queue) {
  get_current_device().queues_wait_and_throw();
  queue.wait();
  syclcompat::free(pointer, queue);
}

sycl::event enqueue_free(const std::vector<void*>& pointers, const std::vector<sycl::event>& events,
                         sycl::queue queue) {
  return queue.submit([&](sycl::handler& handler) {
    handler.depends_on(events);
    handler.host_task([pointers] { std::ranges::for_each(pointers, free_at_once); });
  });
}

void pointer_attributes::init(const void* pointer, sycl::queue queue) {
  device_id_ = syclcompat::get_device_id(sycl::get_pointer_device(pointer, queue.get_context()));
  kind_ = sycl::get_pointer_type(pointer, queue.get_context());
  pointer_ = pointer;
}
// NOLINTEND(performance-unnecessary-value-param)

namespace detail {

Variable::Variable(size_t bytes, Storage storage, sycl::queue queue)
    : bytes_(bytes), storage_(storage), queue_(std::move(queue)) {}

Variable::~Variable() { borrow(nullptr, 0); }

void Variable::set_initial(size_t offset, const void* values, size_t bytes, size_t limit) {
  if (bytes > limit || offset + bytes > bytes_) {
    throw sycl::exception(sycl::errc::invalid, "the variable has fewer elements than its initialiser");
  }
  initial_.resize(bytes_);
  std::copy_n(static_cast<const byte_t*>(values), bytes, initial_.data() + offset);
}

void* Variable::address(const sycl::queue& queue) {
  if (address_ != nullptr || bytes_ == 0) return address_;
  address_ = allocate(bytes_, 1, storage_, queue);
  if (address_ == nullptr) throw sycl::exception(sycl::errc::memory_allocation, "there is no room for the variable");
  owner_ = queue;
  syclcompat::memcpy(address_, initial_.data(), initial_.size(), queue);
  initial_ = {};
  return address_;
}

void Variable::borrow(void* address, size_t bytes) {
  if (owner_) syclcompat::free(address_, *owner_);
  owner_.reset();
  address_ = address;
  bytes_ = bytes;
}

}  // namespace detail
}  // namespace syclcompat
