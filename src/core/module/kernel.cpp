#include "core/module/kernel.h"

#include <algorithm>
#include <cstring>

#include "core/backend/device.h"
#include "core/device/chip.h"
#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/module/module_state.h"

namespace heddle {

struct Kernel::Instance {
  Device* device = nullptr;
  std::vector<std::shared_ptr<Module>> linked;  // Keeps the linked modules alive. The kernel's own would be a cycle.
  std::unique_ptr<backend::Kernel> code;
  std::unique_ptr<Instance> next;
};

namespace {

void check_shape(const LaunchShape& shape, const DeviceInfo& device, const KernelInfo& kernel) {
  constexpr Status kBadShape = Status::invalid_launch_shape;
  size_t threads = 1;
  size_t blocks = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const uint32_t block = shape.block[axis];
    const uint32_t grid = shape.grid[axis];
    require(block != 0 && grid != 0, kBadShape, "a dimension of the launch is zero");
    require(block <= device.max_block[axis], kBadShape, "the block is too large");
    require(grid <= device.max_grid[axis] || device.grid_may_exceed_max, kBadShape, "the grid is too large");
    require(uint64_t{grid} * block <= UINT32_MAX, kBadShape, "an axis of the launch has 2^32 threads or more");
    threads *= block;
    blocks = checked_multiply(blocks, grid, kBadShape);
  }
  require(threads <= device.max_block_threads, kBadShape, "the block is too large");
  require(blocks <= INT64_MAX, kBadShape, "the grid is too large");
  require(checked_add(shape.shared_bytes, kernel.static_shared_bytes) <= device.max_shared_bytes_per_block,
          Status::invalid_value, "the block needs more shared memory than the device has");
  require(kernel.max_threads == 0 || threads <= kernel.max_threads, Status::out_of_resources,
          "the block is larger than the kernel's launch bounds");
}

/// A SYCL kernel's sub-group must fit in a warp.
uint32_t warp_size_for(const ModuleImage& image, const KernelInfo& kernel, const DeviceInfo& device) {
  if (kernel.traits.sub_group_size == kWidestSubGroup) return kWidestSubGroup;
  return image.warp_size != 0 ? image.warp_size : device.warp_size;
}

}  // namespace

Kernel::Kernel(Module& module, const ModuleImage& image, const KernelInfo& info,
               std::vector<uint32_t> shared_parameters)
    : module_(module),
      image_(image),
      info_(info),
      identity_(identify_kernel(module, info.name)),
      shared_parameters_(std::move(shared_parameters)) {
  for (const ParameterInfo& parameter : info.parameters) {
    require(uint64_t{parameter.offset} + parameter.size <= info.argument_bytes, Status::invalid_binary,
            "a kernel's parameter lies outside its arguments");
  }
}

Kernel::~Kernel() { delete instances_.load(); }

Arguments Kernel::pack(const void* const* values) const {
  require(values || info_.parameters.empty(), Status::invalid_value, "the kernel's arguments are missing");
  Arguments arguments(info_.argument_bytes);
  for (const ParameterInfo& parameter : info_.parameters) {
    const void* value = *values++;
    require(value != nullptr, Status::invalid_value, "one of the kernel's arguments is missing");
    std::memcpy(arguments.data() + parameter.offset, value, parameter.size);
  }
  return arguments;
}

Arguments Kernel::pack_buffer(std::span<const std::byte> bytes) const {
  Arguments arguments(info_.argument_bytes);
  for (const ParameterInfo& parameter : info_.parameters) {
    require(parameter.offset + parameter.size <= bytes.size(), Status::invalid_value, "the arguments end early");
    std::memcpy(arguments.data() + parameter.offset, bytes.data() + parameter.offset, parameter.size);
  }
  return arguments;
}

Launch Kernel::launch(Device& device, const LaunchShape& shape, const Arguments& arguments) {
  check_shape(shape, device.info(), info_);
  require(arguments.size() == info_.argument_bytes, Status::invalid_value, "the arguments are another kernel's");
  require(!shape.is_cooperative || can_cooperate(device, shape), Status::invalid_launch_shape,
          "the blocks of the cooperative launch cannot all run at once");
  const backend::Executable& executable = instance(device).code->prepare(shape);
  return {arguments, shape, {module_.shared_from_this(), this}, &device, &executable};
}

KernelAttributes Kernel::attributes(Device& device) { return instance(device).code->attributes(); }

uint32_t Kernel::resident_blocks(Device& device, uint32_t block_threads, size_t shared_bytes) {
  require(block_threads != 0, Status::invalid_value, "the block is empty");
  return instance(device).code->resident_blocks(block_threads, shared_bytes);
}

bool Kernel::can_cooperate(Device& device, const LaunchShape& shape) {
  const auto product = [](const Dimensions& sizes) { return 1.0 * sizes[0] * sizes[1] * sizes[2]; };  // Cannot wrap.
  const DeviceInfo& info = device.info();
  require(info.features.cooperative_launch, Status::not_supported, "the device has no cooperative launches");
  if (product(shape.block) > info.max_block_threads) return false;
  const uint32_t resident = resident_blocks(device, static_cast<uint32_t>(product(shape.block)), shape.shared_bytes);
  return resident != 0 && product(shape.grid) <= std::max(resident * info.compute_units, info.switched_blocks);
}

Kernel::Instance& Kernel::instance(Device& device) {
  module_.state().check_registered();
  const auto find = [&] {
    Instance* found = instances_.load(std::memory_order_acquire);
    while (found && found->device != &device) found = found->next.get();
    return found;
  };
  if (Instance* found = find()) {
    for (const auto& module : found->linked) module->state().check_registered();
    return *found;
  }

  const std::lock_guard lock(mutex_);
  if (Instance* found = find()) return *found;
  if (image_.warp_size != 0) check_against_program_chip(image_.warp_size, identity_.name);
  auto added = std::make_unique<Instance>();
  added->device = &device;
  backend::KernelSource source{.info = &info_,
                               .identity = &identity_,
                               .warp_size = warp_size_for(image_, info_, device.info()),
                               .shared_parameters = shared_parameters_};
  std::unique_lock link_lock(link_mutex());
  std::vector<LinkUnit> closure = link_closure({&module_, &image_});
  for (const LinkUnit& unit : closure) {
    source.modules.push_back(unit.image);
    if (unit.module != &module_) added->linked.push_back(unit.module->shared_from_this());
  }
  link_lock.unlock();
  source.address_of = [&device, units = std::move(closure)](const VariableReference& variable) -> void* {
    const std::lock_guard variables_lock(link_mutex());
    return variable_storage(device, resolve_variable(units.at(variable.module), variable.name))->address;
  };
  added->code = device.backend().create_kernel(std::move(source));
  added->next.reset(instances_.load());
  instances_.store(added.get(), std::memory_order_release);
  return *added.release();
}

}  // namespace heddle
