// Command buffers, built on the core's graphs.
#include "frontends/ur/command_buffer.h"

#include <algorithm>

#include "core/graph/executable_graph.h"
#include "core/queue/pageable.h"
#include "frontends/ur/enqueue.h"
#include "frontends/ur/kernel.h"

namespace heddle::ur {
namespace {

constexpr ur_result_t kWrongState = UR_RESULT_ERROR_INVALID_OPERATION;

/// The current kernel, arguments and range of an updatable launch, and the kernels that it may switch to.
struct LaunchState {
  std::shared_ptr<Kernel> kernel;
  std::vector<std::shared_ptr<Kernel>> choices;
  Invocation invocation;
  Range range;
};

/// One command. Its index in the command buffer is its sync point.
struct Step final : Object {
  using Opaque = ur_exp_command_buffer_command_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP;

  Handle owner = 0;
  std::vector<uint32_t> dependencies;
  Work work;
  std::optional<LaunchState> launch;
};

struct CommandBuffer final : Object, Site {
  using Opaque = ur_exp_command_buffer_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_EXP;
  using Site::find;

  /// The steps as an executable graph. Runs that were enqueued before an update keep the old one.
  struct Replay {
    explicit Replay(const Graph& source) : graph(source) {}

    ExecutableGraph graph;
    Work needs;  // The buffers, images and other objects that the graph uses. It has no commands.
  };

  std::shared_ptr<Replay> instantiate() const;

  ur_exp_command_buffer_desc_t desc{};
  std::mutex mutex;
  std::vector<std::shared_ptr<Step>> steps;
  bool is_final = false;
  std::shared_ptr<Replay> replay;  // Null after an update, until it is next needed.
  std::shared_ptr<Fence> latest_run;
};

std::shared_ptr<CommandBuffer::Replay> CommandBuffer::instantiate() const {
  const std::shared_ptr<Graph> graph = Graph::create();
  std::vector<Handle> nodes;
  Work needs;
  for (const auto& step : steps) {
    std::vector<Handle> earlier;
    earlier.reserve(step->dependencies.size());
    for (const uint32_t index : step->dependencies) earlier.push_back(nodes[index]);
    const Work& work = step->work;
    nodes.push_back(graph->add(device->core, work.commands.empty() ? Command{} : work.commands.front(), earlier).id());
    needs.uses.insert(needs.uses.end(), work.uses.begin(), work.uses.end());
    needs.kept.insert(needs.kept.end(), work.kept.begin(), work.kept.end());
    needs.writes_pageable |= PageableUse(work.commands).writes();
  }
  auto made = std::make_shared<Replay>(*graph);
  needs.uses = merge_uses(needs.uses);
  made->needs = std::move(needs);
  return made;
}

std::vector<uint32_t> dependencies_of(const CommandBuffer& buffer, const Placement& placement) {
  need((placement.dependency_count == 0) == (placement.dependencies == nullptr),
       UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP, "the sync points and their number disagree");
  if (buffer.desc.isInOrder != 0) {
    return buffer.steps.empty() ? std::vector<uint32_t>() : std::vector<uint32_t>(1, buffer.steps.size() - 1);
  }
  std::vector<uint32_t> list(placement.dependencies, placement.dependencies + placement.dependency_count);
  std::ranges::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
  need(list.empty() || list.back() < buffer.steps.size(), UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_EXP,
       "the command buffer has no such sync point");
  return list;
}

ur_result_t append_step(CommandBuffer::Opaque handle, const Placement& placement, const auto& describe) {
  return api([&] {
    const auto buffer = find<CommandBuffer>(handle);
    const std::lock_guard lock(buffer->mutex);
    need(!buffer->is_final, kWrongState, "the command buffer has been finalized");
    need(!placement.uses_events, UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "recorded commands use sync points, not events");
    const auto step = std::make_shared<Step>();
    step->owner = buffer->handle();
    step->dependencies = dependencies_of(*buffer, placement);
    describe(*buffer, *step);
    buffer->steps.push_back(step);
    offer(placement.sync_point, buffer->steps.size() - 1);
    if (placement.command != nullptr) *placement.command = lend(step);
  });
}

void update_range(Range& range, const ur_exp_command_buffer_update_kernel_launch_desc_t& update) {
  const size_t* offset = update.pNewGlobalWorkOffset;
  const size_t* global = update.pNewGlobalWorkSize;
  const size_t* local = update.pNewLocalWorkSize;
  // Keep the old local size, unless there is a new global size. The runtime then chooses a local size again.
  if (local == nullptr && global == nullptr && range.local) local = range.local->data();
  const Range updated(update.newWorkDim, offset != nullptr ? offset : range.offset.data(),
                      global != nullptr ? global : range.global.data(), local);
  need(updated.dimensions == range.dimensions || (offset != nullptr && global != nullptr),
       UR_RESULT_ERROR_INVALID_VALUE, "new dimensions need a new offset and global size");
  range = updated;
}

void update_launch(LaunchState& state, const ur_exp_command_buffer_update_kernel_launch_desc_t& update) {
  const auto each = [](const auto* list, uint32_t count) {
    if (count != 0) need_pointers(list);
    return std::span(list, count);
  };
  if (const auto kernel = update.hNewKernel != nullptr ? find<Kernel>(update.hNewKernel) : state.kernel;
      kernel != state.kernel) {
    need(std::ranges::count(state.choices, kernel) != 0, UR_RESULT_ERROR_INVALID_VALUE,
         "the kernel was not among the command's alternatives");
    state.kernel = kernel;
    state.invocation = kernel->snapshot();
  }
  update_range(state.range, update);
  for (const auto& argument : each(update.pNewMemObjArgList, update.numNewMemObjArgs)) {
    state.invocation.set_memory(argument.argIndex, argument.pProperties, argument.hNewMemObjArg);
  }
  for (const auto& argument : each(update.pNewPointerArgList, update.numNewPointerArgs)) {
    state.invocation.set_value(argument.argIndex, sizeof(void*), argument.pNewPointerArg);
  }
  for (const auto& argument : each(update.pNewValueArgList, update.numNewValueArgs)) {
    if (argument.pNewValueArg == nullptr) {
      state.invocation.set_local(argument.argIndex, argument.argSize);
    } else {
      state.invocation.set_value(argument.argIndex, argument.argSize, argument.pNewValueArg);
    }
  }
}

}  // namespace

ur_result_t append(ur_exp_command_buffer_handle_t commands, const Placement& placement,
                   const std::function<Work(const Site&)>& describe) {
  return append_step(commands, placement,
                     [&](const CommandBuffer& buffer, Step& step) { step.work = describe(buffer); });
}

extern "C" {

ur_result_t urCommandBufferCreateExp(ur_context_handle_t context, ur_device_handle_t device,
                                     const ur_exp_command_buffer_desc_t* desc, ur_exp_command_buffer_handle_t* result) {
  return api([&] {
    const auto buffer = std::make_shared<CommandBuffer>();
    buffer->context = find<Context>(context);
    buffer->device = buffer->context->member(device);
    need_pointers(desc, result);
    buffer->desc = *desc;
    buffer->desc.pNext = nullptr;
    *result = publish(buffer);
  });
}

ur_result_t urCommandBufferRetainExp(ur_exp_command_buffer_handle_t commands) {
  return retain<CommandBuffer>(commands);
}
ur_result_t urCommandBufferReleaseExp(ur_exp_command_buffer_handle_t commands) {
  return release<CommandBuffer>(commands);
}

ur_result_t urCommandBufferGetInfoExp(ur_exp_command_buffer_handle_t commands, ur_exp_command_buffer_info_t query,
                                      size_t capacity, void* value, size_t* size) {
  return api([&] {
    const auto buffer = find<CommandBuffer>(commands);
    const Answer answer(capacity, value, size);
    need_at_most(query, UR_EXP_COMMAND_BUFFER_INFO_DESCRIPTOR);
    if (query == UR_EXP_COMMAND_BUFFER_INFO_REFERENCE_COUNT) return answer.give<uint32_t>(buffer->references());
    answer.give<ur_exp_command_buffer_desc_t>(buffer->desc);
  });
}

ur_result_t urCommandBufferAppendKernelLaunchExp(ur_exp_command_buffer_handle_t commands, ur_kernel_handle_t handle,
                                                 uint32_t dimensions, const size_t* offset, const size_t* global,
                                                 const size_t* local, uint32_t alternative_count,
                                                 ur_kernel_handle_t* alternatives, HEDDLE_UR_PLACEMENT_PARAMETERS) {
  return append_step(commands, HEDDLE_UR_PLACEMENT, [&](const CommandBuffer& buffer, Step& step) {
    const auto kernel = buffer.find<Kernel>(handle);
    need_pointers(offset);
    LaunchState state{kernel, {kernel}, kernel->snapshot(), Range(dimensions, offset, global, local)};
    need((alternative_count == 0) == (alternatives == nullptr), UR_RESULT_ERROR_INVALID_VALUE,
         "the alternatives and their number disagree");
    for (ur_kernel_handle_t alternative : std::span(alternatives, alternative_count)) {
      need(alternative != handle, UR_RESULT_ERROR_INVALID_VALUE, "a kernel cannot be its own alternative");
      state.choices.push_back(buffer.find<Kernel>(alternative));
    }
    need(command == nullptr || buffer.desc.isUpdatable != 0, kWrongState, "the command buffer is not updatable");
    step.work = state.invocation.launch(buffer, state.range);
    if (command != nullptr) step.launch = std::move(state);
  });
}

ur_result_t urCommandBufferFinalizeExp(ur_exp_command_buffer_handle_t commands) {
  return api([&] {
    const auto buffer = find<CommandBuffer>(commands);
    const std::lock_guard lock(buffer->mutex);
    need(!buffer->is_final, kWrongState, "the command buffer has been finalized");
    buffer->replay = buffer->instantiate();
    buffer->is_final = true;
  });
}

ur_result_t urCommandBufferUpdateKernelLaunchExp(ur_exp_command_buffer_handle_t commands, uint32_t count,
                                                 const ur_exp_command_buffer_update_kernel_launch_desc_t* updates) {
  return api([&] {
    const auto buffer = find<CommandBuffer>(commands);
    need_pointers(updates);
    need_size(count != 0, "the list of updates is empty");
    const std::lock_guard lock(buffer->mutex);
    std::map<std::shared_ptr<Step>, std::pair<LaunchState, Work>> changes;  // Applied only if every update is valid.
    for (const auto& update : std::span(updates, count)) {
      const auto step = find<Step>(update.hCommand);
      need(buffer->is_final && buffer->desc.isUpdatable != 0, kWrongState,
           "only a finalized, updatable command buffer can be updated");
      need(step->owner == buffer->handle() && step->launch, Step::kInvalid, "that is no launch of this command buffer");
      auto& [state, work] = changes.try_emplace(step, *step->launch, Work{}).first->second;
      update_launch(state, update);
      work = state.invocation.launch(*buffer, state.range);
    }
    for (auto& [step, change] : changes) std::tie(step->launch, step->work) = std::move(change);
    buffer->replay = nullptr;
  });
}

ur_result_t urEnqueueCommandBufferExp(ur_queue_handle_t queue, ur_exp_command_buffer_handle_t commands, uint32_t count,
                                      const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_ENQUEUE_COMMAND_BUFFER_EXP, {count, list, event}, [&](const Site& site) {
    const auto buffer = site.find<CommandBuffer>(commands);
    need(&buffer->device->core == &site.device->core, Queue::kInvalid, "the command buffer is for another device");
    const std::lock_guard lock(buffer->mutex);
    need(buffer->is_final, kWrongState, "the command buffer has not been finalized");
    if (!buffer->replay) buffer->replay = buffer->instantiate();
    const auto run = [buffer, replay = buffer->replay](heddle::Queue& core) {
      // An update makes a new graph, so this fence keeps its runs from overlapping those of the old graph.
      const std::lock_guard run_lock(buffer->mutex);
      if (buffer->latest_run) core.wait(buffer->latest_run);
      core.launch(replay->graph);
      if (buffer->desc.isUpdatable != 0) buffer->latest_run = core.record();
    };
    Work work = buffer->replay->needs;
    work.finish = run;
    return work;
  });
}

}  // extern "C"
}  // namespace heddle::ur
