#include <sycl/event.hpp>

#include "core/observer.h"
#include "frontends/sycl/task.h"

namespace sycl {
using namespace heddle::sycl_runtime;

namespace {

Task& timed(const TaskPointer& task) {
  if (task == nullptr || !task->is_timed())
    refuse(errc::invalid, "the event's queue was not made with enable_profiling");
  return *task;
}

}  // namespace

event::event() : SharedObject(std::make_shared<Task>()) { state_->release(); }

std::vector<event> event::get_wait_list() const {
  std::vector<event> events;
  for (const std::weak_ptr<Task>& each : state_->wait_list) {
    if (TaskPointer task = each.lock()) events.push_back(event(std::move(task)));
  }
  return events;
}

void event::wait() const {
  const heddle::ObservedCall call("sycl::event::wait");
  state_->wait();
}

void event::wait_and_throw() const {
  if (state_->channel() == nullptr) return;
  state_->channel()->errors()->deliver_after([&] { wait(); });
  for (const event& awaited : get_wait_list()) {
    if (const auto& channel = awaited.state_->channel()) channel->errors()->deliver();
  }
}

void event::wait(const std::vector<event>& eventList) {
  for (const event& each : eventList) each.wait();
}

void event::wait_and_throw(const std::vector<event>& eventList) {
  for (const event& each : eventList) each.wait_and_throw();
}

template <>
info::event_command_status event::get_info<info::event::command_execution_status>() const {
  using enum info::event_command_status;
  if (state_->is_complete()) return complete;
  return state_->is_running_on_host() ? running : submitted;
}

template <>
uint64_t event::get_profiling_info<info::event_profiling::command_submit>() const {
  return timed(state_).submission_time();
}

template <>
uint64_t event::get_profiling_info<info::event_profiling::command_start>() const {
  return timed(state_).times().started;
}

template <>
uint64_t event::get_profiling_info<info::event_profiling::command_end>() const {
  return timed(state_).times().ended;
}

}  // namespace sycl
