#include "core/module/launch.h"

#include <cstring>

#include "core/device/device.h"
#include "core/memory/memory.h"

namespace heddle {
namespace {

uint64_t thread_count(const LaunchShape& shape) {
  uint64_t threads = 1;
  for (int axis = 0; axis < 3; ++axis) threads *= uint64_t{shape.grid[axis]} * shape.block[axis];
  return threads;
}

}  // namespace

std::shared_ptr<const void> form_team(const std::vector<Launch*>& launches) {
  // A GPU reaches only the host memory that its own back end allocated.
  Device* owner = launches.front()->device;
  uint64_t threads = 0;
  for (const Launch* launch : launches) {
    if (!launch->device->info().memory_is_host) owner = launch->device;
    threads += thread_count(launch->shape);
  }
  const auto barriers =
      std::make_shared<Allocation>(allocate_unlisted(*owner, MemoryKind::pinned, launches.size() * sizeof(uint32_t)));
  std::memset(barriers->address, 0, barriers->size);

  GridState state{.team_grids = static_cast<uint32_t>(launches.size()),
                  .team_threads = threads,
                  .team_barriers = reinterpret_cast<uint32_t*>(barriers->address)};
  for (Launch* launch : launches) {
    launch->team = std::make_shared<GridState>(state);
    ++state.rank;
    state.first_thread += thread_count(launch->shape);
  }
  return barriers;
}

GridState initial_grid_state(const Launch& launch) {
  return launch.team ? *launch.team : GridState{.team_threads = thread_count(launch.shape)};
}

}  // namespace heddle
