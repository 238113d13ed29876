#include "frontends/sycl/command_group.h"

#include <algorithm>

#include "core/device/device.h"
#include "core/observer.h"

namespace heddle::sycl_runtime {

std::vector<StorageUse> uses_of(std::span<const Requirement> requirements, Device* place) {
  std::vector<StorageUse> uses;
  uses.reserve(requirements.size());
  for (const Requirement& requirement : requirements) uses.emplace_back(requirement.accessor->use).device = place;
  return uses;
}

void CommandGroup::begin_action(ActionKind kind) {
  need(!action_, errc::runtime, "a command group can have only one command");
  action_ = kind;
}

void CommandGroup::add(Command&& command) {
  if (scratch_.memory != nullptr) command.attachment = scratch_.memory;
  if (auto* launch = std::get_if<Launch>(&command.work)) launch->shared_parts = local_parts_;
  work_.commands.push_back(std::move(command));
}

std::byte* CommandGroup::scratch(size_t bytes) {
  const bool is_pooled = scratch_pool_ != nullptr && recorder == nullptr;
  scratch_ = is_pooled ? scratch_pool_->take(device_, bytes, events) : Scratch::allocate(device_, bytes);
  std::byte* const header = scratch_.memory.get();
  if (!scratch_.is_cleared)
    add({guarded([&] { return make_fill(Location::linear(header), {Scratch::kHeaderBytes}, {"\0", 1}); })});
  return header + Scratch::kHeaderBytes;
}

void CommandGroup::require(const std::shared_ptr<AccessorState>& accessor) {
  need(accessor != nullptr, errc::invalid, "the accessor has no buffer");
  if (std::ranges::count(work_.requirements, accessor, &Requirement::accessor) != 0) return;
  need(!accessor->hold, errc::invalid, "a command cannot use a host accessor");
  std::shared_ptr<sycl::detail::BufferState> buffer = accessor->buffer.lock();
  if (buffer == nullptr) refuse(errc::accessor, "the accessor's buffer has been destroyed");
  work_.requirements.push_back({accessor, std::move(buffer)});
}

std::byte* CommandGroup::address_of(const AccessorState& accessor) const {
  need(std::ranges::any_of(work_.requirements,
                           [&](const Requirement& each) { return each.accessor.get() == &accessor; }),
       errc::kernel_argument, "the command uses an accessor that its command group does not require");
  return accessor.first_element(place());
}

size_t CommandGroup::allocate_local(const sycl::range<3>& count, size_t element_bytes, size_t alignment) {
  const size_t limit = device().info().max_shared_bytes_per_block;
  const size_t offset = checked_round_up(local_bytes_, alignment);
  size_t bytes = element_bytes;
  for (int at = 0; at < 3; ++at)
    bytes = guarded([&] { return checked_multiply(bytes, count[at], Status::out_of_memory); });
  if (bytes > limit || offset > limit - bytes) {
    refuse(errc::memory_allocation, format("the local accessors need more than the device's {} bytes", limit));
  }
  local_bytes_ = offset + bytes;
  if (observer) local_parts_.emplace_back(offset, bytes);
  return offset;
}

Work CommandGroup::take_work() {
  std::ranges::move(epilogue_, std::back_inserter(work_.commands));
  // The requirements are copied, so that the group keeps its buffers alive. Otherwise one might be destroyed, and write
  // back, while the queue's mutex is held.
  return {std::move(work_.commands), std::move(work_.host_function), work_.requirements};
}

}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle::sycl_runtime;

handler::Action::Action(handler& owner, ActionKind kind) {
  owner.state_->begin_action(kind);
  CommandGroup::capturing = owner.state_;
}

handler::Action::~Action() { CommandGroup::capturing = nullptr; }

void handler::depends_on(const event& depEvent) {
  const EventPointer& task = Access::state(depEvent);
  if (task == nullptr) return;
  if (state_->recorder == nullptr) state_->recorder = task->graph;
  state_->events.push_back(task);
}

void handler::depends_on(const std::vector<event>& depEvents) {
  for (const event& each : depEvents) depends_on(each);
}

void handler::ext_oneapi_barrier() {
  ext_oneapi_barrier({});
  state_->barrier.follows_earlier = true;
}

void handler::ext_oneapi_barrier(const std::vector<event>& waitList) {
  state_->begin_action(ActionKind::transfer);
  state_->barrier.precedes_later = true;
  depends_on(waitList);
}

void handler::set_host_task(std::shared_ptr<void> callable, void (*invoke)(void*)) {
  state_->set_host_function([callable = std::move(callable), invoke] {
    const heddle::ObservedCall call("sycl::handler::host_task");
    invoke(callable.get());
  });
}

void* handler::__require(const AccessorPointer& accessor) {
  state_->require(accessor);
  return accessor->first_element(accessor->request.where == target::device ||
                                         accessor->request.where == target::constant_buffer
                                     ? &state_->device()
                                     : nullptr);
}

void* handler::__scratch(size_t bytes) { return state_->scratch(bytes); }

unsigned* handler::__counter() { return reinterpret_cast<unsigned*>(state_->scratch_header()); }

const detail::ConstantTable& handler::constants() const {
  static constexpr detail::ConstantTable kNone;
  return state_->constants != nullptr ? *state_->constants : kNone;
}

detail::ConstantTable& handler::own_constants() {
  need(!state_->bundle, errc::invalid, "the command group takes its specialization constants from a kernel bundle");
  if (state_->constants == nullptr) state_->constants = std::make_unique<detail::ConstantTable>();
  return *state_->constants;
}

}  // namespace sycl
