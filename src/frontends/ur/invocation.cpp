// Turns a kernel's arguments and range into the core's Launch.
#include "frontends/ur/invocation.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/module/module.h"
#include "core/observer.h"

namespace heddle::ur {
namespace {

constexpr ur_result_t kBadArgumentSize = UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE;
constexpr ur_result_t kBadGroup = UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE;
constexpr size_t kLargestAlignment = 128;
constexpr size_t kChosenGroupItems = 256;  // A group of this size fits every GPU's registers, whatever the kernel.

/// The aligned offset of a local argument, given that the earlier ones end at `end`.
size_t local_offset(size_t end, size_t size) {
  return checked_round_up(end, std::bit_ceil(std::min(size, kLargestAlignment)), Status::out_of_resources);
}

LaunchShape shape_of(const Range& range, const Sizes& group) {
  LaunchShape shape;
  for (size_t axis = 0; axis < 3; ++axis) {
    need(group[axis] != 0 && range.global[axis] % group[axis] == 0, kBadGroup,
         "the local size does not divide the global size");
    need(range.global[axis] <= UINT32_MAX && range.offset[axis] <= SIZE_MAX - range.global[axis],
         UR_RESULT_ERROR_INVALID_VALUE, "an axis has 2^32 work-items or more, or its ids would wrap");
    shape.grid[axis] = range.global[axis] / group[axis];
    shape.block[axis] = group[axis];
    shape.global_offset[axis] = range.offset[axis];
  }
  return shape;
}

}  // namespace

Range::Range(uint32_t count, const size_t* offsets, const size_t* globals, const size_t* locals) : dimensions(count) {
  need_pointers(globals);
  need(count >= 1 && count <= 3, UR_RESULT_ERROR_INVALID_WORK_DIMENSION, "a range has one, two or three dimensions");
  std::copy_n(globals, count, global.begin());
  if (offsets != nullptr) std::copy_n(offsets, count, offset.begin());
  if (locals != nullptr) std::copy_n(locals, count, local.emplace(Sizes{1, 1, 1}).begin());
}

/// Turns each argument, in order, into what the kernel receives on one device.
class Invocation::Packer {
 public:
  Packer(const Site& site, const KernelInfo& kernel, size_t first_shared_byte)
      : arguments(kernel.argument_bytes), shared_bytes(first_shared_byte), site_(site), kernel_(kernel) {}

  void add(const Argument& argument) {
    std::visit([this](const auto& value) { pack(value); }, argument);
    ++index_;
  }

  Arguments arguments;
  size_t shared_bytes;
  std::vector<uint32_t> shared_parameters;
  std::vector<std::pair<size_t, size_t>> shared_parts;
  Work work;
  std::vector<std::shared_ptr<const Allocation>> buffers;

 private:
  void pack(std::monostate) const {
    refuse(UR_RESULT_ERROR_INVALID_KERNEL_ARGS, format("argument {} of {} is not set", index_, kernel_.name));
  }

  void pack(const std::string& bytes) { std::memcpy(slot(), bytes.data(), bytes.size()); }

  void pack(Local local) {
    const size_t offset = local_offset(shared_bytes, local.size);
    shared_bytes = checked_add(offset, local.size, Status::out_of_resources);
    shared_parameters.push_back(index_);
    if (observer) shared_parts.emplace_back(offset, local.size);
    pack_word(offset);
  }

  void pack(const Bound& bound) {
    bound.memory->add_use(work, site_, bound.writes);
    if (const auto* buffer = dynamic_cast<const Buffer*>(bound.memory.get())) {
      const std::byte* address = buffer->address_on(site_.device->core);
      buffers.push_back(find_allocation(address));
      return pack_word(reinterpret_cast<uintptr_t>(address));
    }
    latest_image_ = static_cast<Image*>(bound.memory.get());
    pack_view(nullptr);
  }

  void pack(const std::shared_ptr<Sampler>& sampler) {
    if (latest_image_ != nullptr) pack_view(sampler.get());
  }

  void pack_view(const Sampler* sampler) {
    std::shared_ptr<Texture> view = latest_image_->view(site_.device->core, sampler);
    pack_word(view->handle());
    work.kept.push_back(std::move(view));
  }

  void pack_word(uint64_t word) { std::memcpy(slot(), &word, sizeof word); }
  std::byte* slot() { return arguments.data() + kernel_.parameters[index_].offset; }

  const Site& site_;
  const KernelInfo& kernel_;
  uint32_t index_ = 0;
  Image* latest_image_ = nullptr;
};

const ParameterInfo& Invocation::parameter(uint32_t index, size_t size) const {
  need(index < arguments_.size(), UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX, "the kernel has no such parameter");
  const ParameterInfo& info = code_->info().parameters[index];
  if (info.size != size)
    refuse(kBadArgumentSize, format("parameter {} takes {} bytes, not {}", index, info.size, size));
  return info;
}

void Invocation::set_value(uint32_t index, size_t size, const void* value) {
  need_pointers(value);
  parameter(index, size);
  arguments_[index] = std::string(static_cast<const char*>(value), size);
}

void Invocation::set_local(uint32_t index, size_t size) {
  need(parameter(index, sizeof(void*)).is_pointer && size != 0, kBadArgumentSize,
       "local memory needs a pointer parameter and a size");
  arguments_[index] = Local{size};
}

void Invocation::set_memory(uint32_t index, const ur_kernel_arg_mem_obj_properties_t* properties,
                            ur_mem_handle_t handle) {
  const ur_mem_flags_t access = properties != nullptr ? properties->memoryAccess : 0;
  need_flags(access, UR_MEM_FLAGS_MASK);
  if (handle == nullptr) return set_value(index, sizeof(void*), &handle);
  parameter(index, sizeof(void*));
  std::shared_ptr<Memory> memory = find_memory<Memory>(Site{context_}, handle);
  const auto* image = dynamic_cast<const Image*>(memory.get());
  need(image == nullptr || image->shape.format.can_be_sampled(), UR_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
       "kernels cannot use images of three channels");
  const bool writes = ((access | memory->flags) & UR_MEM_FLAG_READ_ONLY) == 0;
  arguments_[index] = Bound{std::move(memory), writes};
}

void Invocation::set_sampler(uint32_t index, ur_sampler_handle_t handle) {
  std::shared_ptr<Sampler> sampler = Site{context_}.find<Sampler>(handle);
  parameter(index, sizeof(void*));
  arguments_[index] = std::move(sampler);
}

size_t Invocation::local_bytes() const {
  size_t end = 0;
  for (const Argument& argument : arguments_) {
    const auto* local = std::get_if<Local>(&argument);
    if (local != nullptr) end = checked_add(local_offset(end, local->size), local->size, Status::out_of_resources);
  }
  return end;
}

Sizes Invocation::choose_group(const DeviceInfo& device, const Sizes& global) const {
  const size_t bound = code_->info().max_threads;
  size_t left = bound != 0 ? std::min(bound, kChosenGroupItems) : kChosenGroupItems;
  Sizes group{};
  for (size_t axis = 0; axis < 3; ++axis) {
    group[axis] = std::clamp<size_t>(global[axis], 1, std::min<size_t>(left, device.max_block[axis]));
    while (global[axis] % group[axis] != 0) --group[axis];
    left /= group[axis];
  }
  return group;
}

Work Invocation::launch(const Site& site, const Range& range, size_t shared_bytes) const {
  heddle::Device& device = site.device->core;
  Packer packer(site, code_->info(), shared_bytes);
  for (const Argument& argument : arguments_) packer.add(argument);
  if (std::ranges::count(range.global, 0) != 0) return {};

  LaunchShape shape = shape_of(range, range.local ? *range.local : choose_group(device.info(), range.global));
  shape.shared_bytes = packer.shared_bytes;
  shape.max_units = site.device->units;
  const size_t bound = code_->info().max_threads;
  need(bound == 0 || uint64_t{shape.block[0]} * shape.block[1] <= bound / shape.block[2], kBadGroup,
       "the work-group is larger than the kernel's launch bounds");
  need(checked_add(shape.shared_bytes, code_->info().static_shared_bytes, Status::out_of_resources) <=
           device.info().max_shared_bytes_per_block,
       UR_RESULT_ERROR_OUT_OF_RESOURCES, "the work-group needs more local memory than the device has");

  const auto code =
      packer.shared_parameters.empty() ? code_ : code_->module().kernel(code_->info().name, packer.shared_parameters);
  Command& command = packer.work.commands.emplace_back(code->launch(device, shape, packer.arguments));
  std::get<Launch>(command.work).shared_parts = std::move(packer.shared_parts);
  if (!packer.buffers.empty())
    command.attachment = std::make_shared<decltype(packer.buffers)>(std::move(packer.buffers));
  return std::move(packer.work);
}

}  // namespace heddle::ur
