#include "frontends/sycl/buffer.h"

#include "core/observer.h"

namespace heddle::sycl_runtime {

// This delegates to the default constructor so that, if the body throws, the destructor still releases the task.
HostHold::HostHold(const StorageUse& use) : HostHold() {
  const ObservedCall call("sycl::host_accessor");
  guarded([&] {
    declare_uses({&use, 1}, task_);
    task_->wait_for_dependencies();
  });
}

}  // namespace heddle::sycl_runtime

namespace sycl::detail {
using namespace heddle;
using namespace heddle::sycl_runtime;

BufferState::~BufferState() {
  const ObservedCall call("sycl::buffer::~buffer");
  try {
    if (is_borrowed) storage->wait_for_all_uses();
    if (writes_back && (is_redirected ? destination != nullptr : is_borrowed) && storage->was_written()) write_back();
  } catch (...) {
    print_error("a SYCL buffer's contents could not be written back", std::current_exception());
  }
}

void BufferState::write_back() const {
  using property::buffer::use_mutex;
  std::unique_lock<std::mutex> lock;
  if (properties.has_property<use_mutex>())
    lock = std::unique_lock(*properties.get_property<use_mutex>().get_mutex_ptr());
  if (is_redirected && is_borrowed) guarded([&] { storage->leave_home(); });
  const HostHold hold({storage, nullptr, begin, end});
  if (is_redirected && begin != end) destination(storage->address(nullptr) + begin);
}

BufferBase::BufferBase(const range<3>& count, size_t element_bytes, const property_list& properties)
    : state_(std::make_shared<BufferState>()) {
  size_t bytes = element_bytes;
  for (int at = 0; at < 3; ++at)
    bytes = guarded([&] { return checked_multiply(bytes, count[at], Status::out_of_memory); });
  state_->storage = std::make_shared<Storage>(bytes, Storage::Ordering::all);
  state_->end = bytes;
  state_->properties = properties;
}

BufferBase::BufferBase(const BufferBase& parent, const range<3>& whole, const id<3>& origin, const range<3>& count,
                       size_t element_bytes) {
  need(!parent.is_sub_buffer(), errc::invalid, "a sub-buffer cannot have sub-buffers");
  bool has_several_rows = false;
  for (int at = 0; at < 3; ++at) {
    need(origin[at] <= whole[at] && count[at] <= whole[at] - origin[at], errc::invalid,
         "the sub-buffer reaches beyond its buffer");
    need(!has_several_rows || count[at] == whole[at], errc::invalid, "a sub-buffer must be contiguous");
    has_several_rows |= count[at] > 1;
  }
  state_ = std::make_shared<BufferState>();
  state_->parent = parent.state_;
  state_->storage = parent.state_->storage;
  state_->begin = count.size() == 0 ? 0 : linearize(origin, whole) * element_bytes;
  state_->end = state_->begin + count.size() * element_bytes;
  state_->properties = parent.state_->properties;
}

size_t BufferBase::byte_size() const noexcept { return state_->end - state_->begin; }
bool BufferBase::is_sub_buffer() const { return state_->parent != nullptr; }
const property_list& BufferBase::__properties() const { return state_->properties; }
void BufferBase::set_write_back(bool flag) { state_->writes_back = flag; }

void BufferBase::borrow(std::shared_ptr<void> memory) {
  if (memory == nullptr) return;
  own(std::move(memory));
  state_->is_borrowed = true;
}

void* BufferBase::own(std::shared_ptr<void> memory) {
  auto* const address = static_cast<std::byte*>(memory.get());
  return guarded([&] { return state_->storage->start_at({address, std::move(memory)}); });
}

void BufferBase::set_destination(std::function<void(const void*)> write) {
  state_->is_redirected = true;
  state_->destination = std::move(write);
}

}  // namespace sycl::detail
