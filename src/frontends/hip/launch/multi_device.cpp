#include "frontends/hip/launch/multi_device.h"

#include <set>
#include <vector>

#include "frontends/hip/device/device.h"
#include "frontends/hip/launch/launch.h"
#include "frontends/hip/stream/stream.h"

namespace heddle::hip {
namespace {

using Queues = std::vector<std::shared_ptr<Queue>>;

void wait_for_each_other(const Queues& queues) {
  std::vector<std::shared_ptr<Fence>> fences;
  for (const auto& queue : queues) fences.push_back(queue->record());
  for (const auto& queue : queues)
    for (const auto& fence : fences) queue->wait(fence);
}

}  // namespace

void launch_on_several(std::span<const hipLaunchParams> launches, unsigned flags, bool is_cooperative) {
  need(launches.data() != nullptr && !launches.empty() && launches.size() <= devices().size());
  need(has_only(flags, hipCooperativeLaunchMultiDeviceNoPreSync | hipCooperativeLaunchMultiDeviceNoPostSync));
  Queues queues;
  std::set<uint32_t> used_devices;
  std::vector<Launch> made;
  std::vector<Launch*> members;
  made.reserve(launches.size());
  for (const auto& [function, grid, block, arguments, shared_bytes, stream] : launches) {
    Queue& queue = *queues.emplace_back(find_queue(stream));
    queue.refuse_capture();
    need(used_devices.insert(queue.device().index()).second);
    members.push_back(&made.emplace_back(
        make_launch(queue.device(), {function, grid, block, shared_bytes, arguments, nullptr, is_cooperative})));
  }
  const std::shared_ptr<const void> team = is_cooperative ? form_team(members) : nullptr;

  if ((flags & hipCooperativeLaunchMultiDeviceNoPreSync) == 0) wait_for_each_other(queues);
  for (size_t index = 0; index < made.size(); ++index) queues[index]->submit({std::move(made[index])});
  if (team != nullptr)
    for (const auto& queue : queues) queue->keep_alive(team);
  if ((flags & hipCooperativeLaunchMultiDeviceNoPostSync) == 0) wait_for_each_other(queues);
}

}  // namespace heddle::hip

using namespace heddle::hip;

hipError_t hipLaunchCooperativeKernelMultiDevice(hipLaunchParams* launches, int count, unsigned int flags) {
  return api([&] { launch_on_several({launches, static_cast<unsigned>(count)}, flags, true); });
}

hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams* launches, int count, unsigned int flags) {
  return api([&] { launch_on_several({launches, static_cast<unsigned>(count)}, flags, false); });
}
