#include "core/graph/schedule.h"

#include <algorithm>

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/graph/branches.h"
#include "core/graph/graph.h"
#include "core/graph/partition.h"
#include "core/queue/across_back_ends.h"
#include "core/queue/event.h"

namespace heddle {
namespace {

using Plans = std::vector<std::shared_ptr<backend::Plan>>;

/// A GPU driver's time grows faster than linearly with a graph's size, so a larger part is split into several plans.
constexpr size_t kMaxPlanSteps = 4096;

/// Each branch is a stream. The limit is high so that this many host nodes can block on each other without deadlock.
constexpr size_t kMaxBranches = 1024;

bool is_for_the_core(const Command& command, const Device& device) {
  // A cooperative launch needs a state of its own at each replay, which a queue gives it.
  if (const auto* launch = std::get_if<Launch>(&command.work)) return launch->shape.is_cooperative;
  return std::holds_alternative<Signal>(command.work) || std::holds_alternative<Wait>(command.work) ||
         foreign_device(command, device) || needs_words_on_host(command, device) || !device.backend().can_plan(command);
}

/// The device whose stream must run a command that the core submits, or null if any device's can.
Device* device_for(const Command& command, Device& of_node) {
  if (std::holds_alternative<Wait>(command.work)) return nullptr;
  const auto* signal = std::get_if<Signal>(&command.work);
  return signal ? &signal->event->device() : &of_node;
}

/// Returns each node's group for partition(): its device's index, or kStandsAlone. A node with no work joins the group
/// of the nearest earlier node that has work, or else of the first such node.
std::vector<uint32_t> groups_of(std::span<const OrderedNode> order, std::span<const Command* const> commands) {
  const size_t first = std::ranges::find_if(commands, std::identity()) - commands.begin();
  uint32_t device = first < order.size() ? order[first].node->device().index() : 0;
  std::vector<uint32_t> groups;
  for (size_t position = 0; position < order.size(); ++position) {
    const Command* command = commands[position];
    if (command) device = order[position].node->device().index();
    groups.push_back(command && is_for_the_core(*command, order[position].node->device()) ? kStandsAlone : device);
  }
  return groups;
}

Plans make_plans(Device& device, std::span<const OrderedNode> order, std::span<const Command* const> commands,
                 std::span<const uint32_t> positions, const Plans& previous) {
  static const Command& nothing = *new Command;
  const size_t most_steps = device.info().target == Target::cpu ? positions.size() : kMaxPlanSteps;
  Plans plans;
  while (!positions.empty()) {
    const std::span<const uint32_t> some = positions.first(std::min(positions.size(), most_steps));
    positions = positions.subspan(some.size());
    std::vector<backend::PlanStep> steps;
    steps.reserve(some.size());
    for (const uint32_t position : some)
      steps.push_back({commands[position] ? commands[position] : &nothing, dependencies_within(order, some, position)});
    plans.push_back(
        device.backend().create_plan(steps, plans.size() < previous.size() ? previous[plans.size()] : nullptr));
  }
  return plans;
}

}  // namespace

void GraphSchedule::plan(std::span<const OrderedNode> order, std::span<const Command* const> commands) {
  const std::vector<uint32_t> groups = groups_of(order, commands);
  std::vector<Segment> segments;
  Branches branches(kMaxBranches);
  for (const GraphPart& part : partition(order, groups)) {
    const size_t index = segments.size();
    Segment& segment = segments.emplace_back();
    segment.dependencies = branches.add_step(part.dependencies);
    segment.branch = branches.chain_of(index);
    const uint32_t first = part.positions.front();
    if (groups[first] == kStandsAlone) {
      segment.command = commands[first];
      segment.device = device_for(*segment.command, order[first].node->device());
    } else if (std::ranges::any_of(part.positions, [&](uint32_t position) { return commands[position] != nullptr; })) {
      segment.device = devices()[groups[first]];
      const bool has_previous = index < segments_.size() && segments_[index].device == segment.device;
      const Plans none;
      segment.plans =
          make_plans(*segment.device, order, commands, part.positions, has_previous ? segments_[index].plans : none);
    }
  }
  segments_ = std::move(segments);
}

CommandStream& GraphSchedule::stream_for(const Segment& segment, CommandStream& main) {
  Device& device = segment.device ? *segment.device : main.device();
  if (segment.branch == 0 && &device == &main.device()) return main;
  const PriorityRange range = device.priority_range();
  const int32_t priority = std::clamp(main.priority(), range.greatest, range.least);
  std::shared_ptr<CommandStream>& side = side_streams_[{segment.branch, &device, priority}];
  if (!side) side = std::make_shared<CommandStream>(device, QueueKind::non_blocking, priority);
  return *side;
}

void GraphSchedule::launch(CommandStream& stream) {
  const auto run = [](const Segment& segment, CommandStream& on) {
    for (const auto& plan : segment.plans) on.launch(plan);
    if (segment.command) on.submit(Command(*segment.command));
  };
  if (segments_.size() == 1 && &stream_for(segments_.front(), stream) == &stream) return run(segments_.front(), stream);

  struct Placement {
    CommandStream* stream = nullptr;
    bool has_dependent = false;
    bool needs_fence = false;
    std::shared_ptr<Fence> end;
  };
  std::vector<Placement> placements;
  placements.reserve(segments_.size());
  std::shared_ptr<Fence> start;
  for (const Segment& segment : segments_) {
    CommandStream* const own = placements.emplace_back(&stream_for(segment, stream)).stream;
    if (own != &stream && segment.dependencies.empty() && !start) start = stream.record(false);
    for (const uint32_t earlier : segment.dependencies) {
      placements[earlier].has_dependent = true;
      placements[earlier].needs_fence |= placements[earlier].stream != own;
    }
  }
  for (size_t index = 0; index < segments_.size(); ++index) {
    const Segment& segment = segments_[index];
    Placement& own = placements[index];
    if (own.stream != &stream && segment.dependencies.empty()) own.stream->wait(start);
    for (const uint32_t earlier : segment.dependencies) {
      if (placements[earlier].stream != own.stream) own.stream->wait(placements[earlier].end);
    }
    run(segment, *own.stream);
    if (own.needs_fence || (!own.has_dependent && own.stream != &stream)) own.end = own.stream->record(false);
  }
  for (const Placement& each : placements) {
    if (!each.has_dependent && each.stream != &stream) stream.wait(each.end);
  }
}

}  // namespace heddle
