// The library's side of sycl::queue.
#pragma once

#include <sycl/queue.hpp>

#include "frontends/sycl/graph.h"

struct sycl::detail::QueueState {
  using CommandGroup = heddle::sycl_runtime::CommandGroup;
  using EventPointer = heddle::sycl_runtime::EventPointer;
  using GraphState = heddle::sycl_runtime::GraphState;

  QueueState(context scope, const device& where, const async_handler& on_error, const property_list& given);
  ~QueueState();

  /// Runs the group's work, or records it in a graph.
  EventPointer submit(CommandGroup& group);

  /// The caller must hold both the queue's mutex and the graph's.
  void begin_recording(const std::shared_ptr<GraphState>& graph);

  /// Throws errc::invalid if the queue is recording a graph, when it may not be waited for or queried.
  void check_not_recording();

  const context owner;
  const property_list properties;
  const bool is_timed;
  const std::shared_ptr<heddle::sycl_runtime::AsyncErrors> errors;
  const std::shared_ptr<heddle::TaskQueue> tasks;
  heddle::sycl_runtime::ScratchPool scratch;

  /// Guards `recording`. It is also held across declaring buffer uses and submitting, so both happen in one order.
  std::mutex mutex;
  std::weak_ptr<heddle::sycl_runtime::Recording> recording;
  std::atomic<bool> has_ever_recorded = false;

 private:
  EventPointer make_event(auto work) const {
    return std::make_shared<heddle::sycl_runtime::EventState>(tasks, std::move(work), errors, is_timed);
  }

  EventPointer run(CommandGroup& group);
  EventPointer record(CommandGroup& group);
  EventPointer replay(CommandGroup& group);
  void enqueue(const EventPointer& event, const heddle::sycl_runtime::Events& awaited,
               std::span<const heddle::StorageUse> uses = {}, heddle::Barrier barrier = {});
};
