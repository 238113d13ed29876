// Chooses the grid and block of each kind of kernel launch. SYCL's last dimension maps to the x axis.
#include <algorithm>
#include <atomic>
#include <cstring>

#include "core/device/device.h"
#include "core/module/kernel.h"
#include "frontends/sycl/command_group.h"
#include "frontends/sycl/registry.h"
#include "frontends/sycl/requirements.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;

namespace {

size_t divide_up(size_t count, size_t divisor) { return count / divisor + (count % divisor != 0 ? 1 : 0); }

size_t most_blocks(const DeviceInfo& device, int axis, size_t block) {
  const size_t by_threads = UINT32_MAX / block;
  return device.grid_may_exceed_max ? by_threads : std::min<size_t>(by_threads, device.max_grid[axis]);
}

/// Picks the block shape for a parallel_for over a range. There are few candidates, because a CPU compiles the kernel
/// anew for each shape. A later candidate wins only if it launches at least a quarter fewer threads.
Dimensions choose_block(const range<3>& extent, const DeviceInfo& device) {
  constexpr Dimensions kLarge[] = {{256, 1, 1}, {32, 8, 1}, {8, 32, 1}, {4, 4, 16}, {1, 256, 1}, {1, 4, 64}};
  constexpr Dimensions kSmall = {32, 1, 1};
  const auto threads_with = [&](const Dimensions& block) {
    double threads = 1;
    for (int axis = 0; axis < 3; ++axis) threads *= 1.0 * divide_up(extent[2 - axis], block[axis]) * block[axis];
    return threads;
  };
  Dimensions best = kLarge[0];
  for (const Dimensions& block : kLarge) {
    if (threads_with(block) < 0.75 * threads_with(best)) best = block;
  }
  const bool leaves_units_idle = threads_with(best) < 4.0 * 256 * device.compute_units;
  return leaves_units_idle && threads_with(kSmall) <= threads_with(best) ? kSmall : best;
}

/// Loads the kernel. Throws errc::kernel_not_supported if the group's device does not meet its requirements.
const LoadedKernel& usable_kernel(const CommandGroup& group, const detail::KernelCall& call) {
  const std::atomic_ref cache(*call.cache);
  auto* kernel = static_cast<LoadedKernel*>(cache.load(std::memory_order_acquire));
  if (kernel == nullptr) {
    kernel = &load_kernel(call.symbol);
    cache.store(kernel, std::memory_order_release);
  }
  if (kernel->has_requirements) {
    const std::string unmet = unmet_requirement(kernel->traits, Access::make<device>(group.device()));
    if (!unmet.empty()) refuse(errc::kernel_not_supported, "the kernel needs what the device lacks: " + unmet);
  }
  return *kernel;
}

/// Like usable_kernel, for a kernel that the program wrote. That must also be in the group's kernel bundle, if any.
const KernelTraits& usable_traits(const CommandGroup& group, const detail::KernelCall& call) {
  const auto is_this = [&](const kernel_id& each) { return Access::state(each)->symbol == call.symbol; };
  need(!group.bundle || std::ranges::any_of(group.bundle->get_kernel_ids(), is_this), errc::kernel_not_supported,
       "the kernel is not in the command group's kernel bundle");
  return usable_kernel(group, call).traits;
}

/// The work-group size that the kernel's attributes require or suggest, or all 0s if there is none.
range<3> wanted_work_group(const KernelTraits& traits, const DeviceInfo& device) {
  if (!traits.work_group_size.empty()) return as_range(traits.work_group_size);
  const range<3> hint = as_range(traits.work_group_size_hint);
  return fits_in_work_group(hint, device) ? hint : range<3>();
}

void add_launch(CommandGroup& group, const detail::KernelCall& call, const LaunchShape& shape) {
  Kernel* kernel = usable_kernel(group, call).code.get();
  need(shape.shared_bytes + kernel->info().static_shared_bytes <= group.device().info().max_shared_bytes_per_block,
       errc::memory_allocation, "the kernel needs more local memory than the device has");
  group.add({guarded([&] { return kernel->launch(group.device(), shape, kernel->pack(&call.body)); })});
}

}  // namespace

range<3> handler::count_groups(const range<3>& global, const range<3>& local) const {
  if (global[0] == 0 || global[1] == 0 || global[2] == 0) return {};
  const DeviceInfo& device = state_->device().info();
  for (int at = 0; at < 3; ++at) {
    need(local[at] != 0 && global[at] % local[at] == 0, errc::nd_range,
         "the work-group size does not divide the global size");
    need(global[at] / local[at] <= most_blocks(device, 2 - at, local[at]), errc::nd_range,
         "there are too many work-groups for the device");
  }
  need(fits_in_work_group(local, device), errc::nd_range, "the work-group is too large for the device");
  return global / local;
}

void handler::__launch_groups(const detail::KernelCall& call, const range<3>& groups, const range<3>& local,
                              const id<3>& offset) {
  if (groups[0] == 0 || groups[1] == 0 || groups[2] == 0) return;
  LaunchShape shape{.shared_bytes = state_->local_bytes(), .is_cooperative = is_cooperative_};
  for (int axis = 0; axis < 3; ++axis) {
    need(groups[2 - axis] <= UINT32_MAX, errc::nd_range, "there are too many work-groups for the device");
    shape.grid[axis] = groups[2 - axis];
    shape.block[axis] = local[2 - axis];
    shape.global_offset[axis] = offset[2 - axis];
  }
  add_launch(*state_, call, shape);
}

void handler::launch_single_task(const detail::KernelCall& call) {
  usable_traits(*state_, call);
  add_launch(*state_, call, {.grid = {1, 1, 1}, .block = {1, 1, 1}, .shared_bytes = state_->local_bytes()});
}

void handler::launch_nd_range(const detail::KernelCall& call, const range<3>& global, const range<3>& local,
                              const id<3>& offset) {
  const std::vector<uint64_t>& required = usable_traits(*state_, call).work_group_size;
  // The required size does not apply to a reduction over a range, whose work-groups Heddle chooses and hides.
  if (!required.empty() && state_->action() == ActionKind::work_group_kernel && local != as_range(required)) {
    const range<3> size = as_range(required);
    refuse(errc::nd_range, format("the kernel requires work-groups of {} x {} x {}, but is given {} x {} x {}", size[0],
                                  size[1], size[2], local[0], local[1], local[2]));
  }
  __launch_groups(call, count_groups(global, local), local, offset);
}

void handler::launch_hierarchical(const detail::KernelCall& call, const range<3>& groups, const range<3>* given) {
  const DeviceInfo& device = state_->device().info();
  range<3> local = wanted_work_group(usable_traits(*state_, call), device);
  // The default is one work-item for each group, as in DPC++. Programs rely on the global id being the group id.
  if (local[0] == 0) local = {1, 1, 1};
  if (given != nullptr) local = *given;
  for (int at = 0; at < 3; ++at)
    need(groups[at] <= UINT32_MAX, errc::nd_range, "there are too many work-groups for the device");
  need(fits_in_work_group(local, device), errc::nd_range, "the work-group is too large for the device");
  launch_nd_range(call, groups * local, local, {});
}

void handler::launch_range(const detail::KernelCall& call, const range<3>& extent) {
  constexpr double kMostItems = 0x1p48;
  const KernelTraits& traits = usable_traits(*state_, call);
  if (extent[0] == 0 || extent[1] == 0 || extent[2] == 0) return;
  need(1.0 * extent[0] * extent[1] * extent[2] <= kMostItems, errc::nd_range,
       "the range has more than 2^48 work-items");
  const DeviceInfo& device = state_->device().info();
  LaunchShape shape{.block = choose_block(extent, device)};
  if (const range<3> wanted = wanted_work_group(traits, device); wanted[0] != 0) {
    // The attribute may have more dimensions than the range, and the kernel checks bounds only in the range's.
    for (int axis = 0; axis < 3; ++axis) shape.block[axis] = extent[2 - axis] == 1 ? 1 : wanted[2 - axis];
  }

  // A range that is too large for one grid is split into several launches. The offset advances like an odometer.
  for (int carried = 0; carried < 3;) {
    for (int axis = 0; axis < 3; ++axis) {
      const size_t left = divide_up(extent[2 - axis] - shape.global_offset[axis], shape.block[axis]);
      shape.grid[axis] = std::min(left, most_blocks(device, axis, shape.block[axis]));
    }
    add_launch(*state_, call, shape);
    for (carried = 0; carried < 3; ++carried) {
      shape.global_offset[carried] += size_t{shape.grid[carried]} * shape.block[carried];
      if (shape.global_offset[carried] < extent[2 - carried]) break;
      shape.global_offset[carried] = 0;
    }
  }
}

nd_range<1> handler::__reduction_shape(size_t items) const {
  constexpr size_t kGroupsPerUnit = 8;
  const DeviceInfo& device = state_->device().info();
  // A CPU runs a group's warps one after another, so groups of a single warp read memory sequentially.
  const size_t threads = device.target == Target::cpu ? device.warp_size : 256;
  const size_t groups = std::clamp<size_t>(divide_up(items, threads), 1, kGroupsPerUnit * device.compute_units);
  return {groups * threads, threads};
}

}  // namespace sycl
