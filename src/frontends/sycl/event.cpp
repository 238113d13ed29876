#include "frontends/sycl/event.h"

#include <sycl/event.hpp>

#include "core/observer.h"

namespace sycl {
using namespace heddle::sycl_runtime;

namespace {

EventState& timed(const EventPointer& task) {
  if (task == nullptr || !task->is_timed())
    refuse(errc::invalid, "the event's queue was not made with enable_profiling");
  return *task;
}

/// Waits for a profiled command, and throws errc::profiling if it failed.
EventState& succeeded(const EventPointer& task) {
  guarded([&] { timed(task).wait(); });
  need(!task->has_failed(), errc::profiling, "the command failed");
  return *task;
}

}  // namespace

event::event() : SharedObject(std::make_shared<EventState>()) { state_->release(); }

std::vector<event> event::get_wait_list() const {
  std::vector<event> events;
  for (const std::weak_ptr<EventState>& each : state_->wait_list) {
    if (EventPointer task = each.lock()) events.push_back(event(std::move(task)));
  }
  return events;
}

void event::wait() const {
  const heddle::ObservedCall call("sycl::event::wait");
  need(state_->graph == nullptr, errc::invalid, "the event's command was recorded in a graph, and has not run");
  guarded([&] { state_->wait(); });
}

void event::wait_and_throw() const {
  if (state_->errors == nullptr) return;
  state_->errors->deliver_after([&] { wait(); });
  for (const event& awaited : get_wait_list()) {
    if (const auto& errors = awaited.state_->errors) errors->deliver();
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
  return guarded([&] { return state_->is_running() ? running : state_->is_complete() ? complete : submitted; });
}

template <>
uint64_t event::get_profiling_info<info::event_profiling::command_submit>() const {
  return timed(state_).submitted_ns();
}

template <>
uint64_t event::get_profiling_info<info::event_profiling::command_start>() const {
  return guarded([&] { return succeeded(state_).started_ns(); });
}

template <>
uint64_t event::get_profiling_info<info::event_profiling::command_end>() const {
  return guarded([&] { return succeeded(state_).ended_ns(); });
}

}  // namespace sycl
