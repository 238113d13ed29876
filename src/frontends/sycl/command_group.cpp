#include "frontends/sycl/command_group.h"

#include <algorithm>

#include "core/device/device.h"
#include "core/observer.h"
#include "frontends/sycl/accessor.h"
#include "frontends/sycl/graph.h"

namespace heddle::sycl_runtime {

CommandGroup::CommandGroup(const std::shared_ptr<Channel>& channel, const sycl::context& context, Work work)
    : channel_(channel),
      context_(context),
      action_(work.host_function != nullptr ? ActionKind::host_task : ActionKind::transfer),
      work_(std::move(work)) {}

void CommandGroup::begin_action(ActionKind kind) {
  need(!action_, errc::runtime, "a command group can have only one command");
  action_ = kind;
}

void CommandGroup::add(Command&& command) {
  if (scratch_ != nullptr) command.attachment = scratch_;
  if (auto* launch = std::get_if<Launch>(&command.work)) launch->shared_parts = local_parts_;
  work_.commands.push_back(std::move(command));
}

std::byte* CommandGroup::scratch(size_t bytes) {
  scratch_ = (recorder != nullptr ? recorder->channel : channel_)->scratch(bytes);
  return scratch_.get() + Channel::kScratchHeaderBytes;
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
  return std::move(work_);
}

TaskPointer CommandGroup::make_task() {
  Work work = take_work();
  work_.requirements = std::move(work.requirements);  // Its buffers must last until the task is scheduled.
  TaskPointer task = work.host_function != nullptr ? std::make_shared<Task>(channel_, std::move(work.host_function))
                                                   : std::make_shared<Task>(channel_, std::move(work.commands));
  task->wait_list.assign(events.begin(), events.end());
  for (const TaskPointer& event : events) task->depend_on(event);

  std::vector<Use> uses;
  uses.reserve(work_.requirements.size());
  for (const Requirement& requirement : work_.requirements) uses.push_back(requirement.accessor->use);
  declare_uses(uses, task, place(), channel_);
  return task;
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
  const TaskPointer& task = Access::state(depEvent);
  if (task == nullptr) return;
  if (state_->recorder == nullptr) state_->recorder = task->graph;
  state_->events.push_back(task);
}

void handler::depends_on(const std::vector<event>& depEvents) {
  for (const event& each : depEvents) depends_on(each);
}

void handler::ext_oneapi_barrier() {
  ext_oneapi_barrier({});
  state_->waits_for_queue = true;
}

void handler::ext_oneapi_barrier(const std::vector<event>& waitList) {
  state_->begin_action(ActionKind::transfer);
  state_->is_barrier = true;
  depends_on(waitList);
}

void handler::set_host_task(std::shared_ptr<void> callable, void (*invoke)(void*)) {
  state_->set_host_function([callable = std::move(callable), invoke] { invoke(callable.get()); });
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
