#include "backends/cpu/launch.h"

#include <algorithm>

#include "backends/cpu/device.h"
#include "backends/cpu/executor.h"
#include "backends/cpu/kernel.h"
#include "backends/cpu/print.h"
#include "backends/cpu/signals.h"
#include "backends/cpu/workers.h"

namespace heddle::cpu {
namespace {

/// GPU threads in the largest batch: enough to make taking a batch negligible, and few enough that a worker soon checks
/// for other work.
constexpr uint64_t kThreadsPerBatch = 64 << 10;

uint64_t product(const Dimensions& sizes) { return uint64_t{sizes[0]} * sizes[1] * sizes[2]; }

class LaunchJob final : public Job {
 public:
  LaunchJob(const Launch& launch, Device& device, BlockWatcher* watcher)
      : Job(product(launch.shape.grid),
            launch.shape.is_cooperative ? 1 : kThreadsPerBatch / product(launch.shape.block), launch.shape.max_units),
        grid_{.variant = static_cast<const Variant&>(*launch.executable),
              .fault = device.fault(),
              .dynamic_shared_bytes = launch.shape.shared_bytes,
              .stack_limit = device.limit(Limit::stack_bytes)} {
    grid_.watcher = watcher;
    grid_.context.arguments = launch.arguments.data();
    grid_.context.variables = grid_.variant.variables.data();
    std::ranges::copy(launch.shape.grid, grid_.context.grid_size);
    std::ranges::copy(launch.shape.block, grid_.context.block_size);
    std::ranges::copy(launch.shape.global_offset, grid_.context.global_offset);
    if (!launch.shape.is_cooperative) return;
    state_ = initial_grid_state(launch);
    grid_.context.grid_state = &state_;
    const uint32_t threads = std::min(device.info().compute_units, launch.shape.max_units);
    grid_.blocks_per_thread = (product(launch.shape.grid) + threads - 1) / threads;
  }

  void run(Share& share) noexcept override {
    try {
      Executor::of_this_thread().run(grid_, share);
    } catch (const std::exception& error) {
      grid_.fault.raise(Status::out_of_resources, format("kernel {} cannot run: {}", grid_.variant.name, error.what()));
    }
    if (grid_.fault.is_raised()) cancel();
  }

 private:
  Grid grid_;
  alignas(kCacheLineBytes) GridState state_;
};

}  // namespace

void run_launch(const Launch& launch, Device& device, BlockWatcher* watcher) {
  const FaultTrap trap;
  LaunchJob job(launch, device, watcher);
  device.workers().run(job);
  flush_printed();
}

}  // namespace heddle::cpu
