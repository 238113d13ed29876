#include "frontends/ur/kernel.h"

#include <algorithm>

#include "frontends/ur/enqueue.h"

namespace heddle::ur {
namespace {

ur_result_t set_argument(ur_kernel_handle_t handle, const auto& set) {
  return api([&] {
    const auto kernel = find<Kernel>(handle);
    const std::lock_guard lock(kernel->mutex);
    set(kernel->invocation);
  });
}

/// How many work-groups can run at the same time, and so wait for each other.
uint32_t cooperative_groups(Kernel& kernel, const Device& device, const Sizes& group, size_t shared_bytes) {
  need(device.core.info().features.cooperative_launch, UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
       "the device has no cooperative launches");
  const size_t items = checked_multiply(checked_multiply(group[0], group[1]), group[2]);
  need(items != 0 && items <= device.core.info().max_block_threads, UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE,
       "the work-group is empty or too large");
  return kernel.code->resident_blocks(device.core, items, shared_bytes) * device.units;
}

Work launch(const Site& site, Kernel& kernel, const Range& range,
            std::span<const ur_kernel_launch_property_t> properties) {
  size_t shared_bytes = 0;
  bool is_cooperative = false;
  for (const auto& [id, value] : properties) {
    need_at_most(id, UR_KERNEL_LAUNCH_PROPERTY_ID_OPPORTUNISTIC_QUEUE_SERIALIZE);
    need(id != UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION, UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
         "Heddle has no clusters of work-groups");
    if (id == UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY) shared_bytes = value.workgroup_mem_size;
    if (id == UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE) is_cooperative = value.cooperative != 0;
  }
  std::unique_lock lock(kernel.mutex);
  Work work = kernel.invocation.launch(site, range, shared_bytes);
  lock.unlock();
  if (!is_cooperative || work.commands.empty()) return work;
  LaunchShape& shape = std::get<Launch>(work.commands.front().work).shape;
  need(uint64_t{shape.grid[0]} * shape.grid[1] * shape.grid[2] <=
           cooperative_groups(kernel, *site.device, {shape.block[0], shape.block[1], shape.block[2]},
                              shape.shared_bytes),
       UR_RESULT_ERROR_OUT_OF_RESOURCES, "the device cannot run all of a cooperative launch's work-groups at once");
  shape.is_cooperative = true;
  return work;
}

uint32_t sub_group_size(const Kernel& kernel, const Device& device) {
  for (const ModuleImage& image : kernel.program->module->images()) {
    const bool holds_it = std::ranges::count(image.kernels, kernel.code->info().name, &KernelInfo::name) != 0;
    if (holds_it && image.warp_size != 0) return image.warp_size;
  }
  return device.core.info().warp_size;
}

}  // namespace

extern "C" {

ur_result_t urKernelCreate(ur_program_handle_t handle, const char* name, ur_kernel_handle_t* kernel) {
  return api([&] {
    const auto program = find<Program>(handle);
    need_pointers(name, kernel);
    Module& module = program->executable();
    std::shared_ptr<heddle::Kernel> code;
    try {
      code = module.kernel(name);
    } catch (const Error& error) {
      if (error.status() != Status::not_found) throw;
      refuse(UR_RESULT_ERROR_INVALID_KERNEL_NAME, error.what());
    }
    *kernel = publish(std::make_shared<Kernel>(program, std::move(code)));
  });
}

ur_result_t urKernelRetain(ur_kernel_handle_t kernel) { return retain<Kernel>(kernel); }
ur_result_t urKernelRelease(ur_kernel_handle_t kernel) { return release<Kernel>(kernel); }

ur_result_t urKernelSetArgValue(ur_kernel_handle_t kernel, uint32_t index, size_t size,
                                const ur_kernel_arg_value_properties_t*, const void* value) {
  return set_argument(kernel, [&](Invocation& invocation) { invocation.set_value(index, size, value); });
}

ur_result_t urKernelSetArgPointer(ur_kernel_handle_t kernel, uint32_t index, const ur_kernel_arg_pointer_properties_t*,
                                  const void* pointer) {
  return urKernelSetArgValue(kernel, index, sizeof pointer, nullptr, &pointer);
}

ur_result_t urKernelSetArgLocal(ur_kernel_handle_t kernel, uint32_t index, size_t size,
                                const ur_kernel_arg_local_properties_t*) {
  return set_argument(kernel, [&](Invocation& invocation) { invocation.set_local(index, size); });
}

ur_result_t urKernelSetArgMemObj(ur_kernel_handle_t kernel, uint32_t index,
                                 const ur_kernel_arg_mem_obj_properties_t* properties, ur_mem_handle_t memory) {
  return set_argument(kernel, [&](Invocation& invocation) { invocation.set_memory(index, properties, memory); });
}

ur_result_t urKernelSetArgSampler(ur_kernel_handle_t kernel, uint32_t index, const ur_kernel_arg_sampler_properties_t*,
                                  ur_sampler_handle_t sampler) {
  return set_argument(kernel, [&](Invocation& invocation) { invocation.set_sampler(index, sampler); });
}

// This has nothing to do: kernels can access all USM without being told, and the cache configuration is only a hint.
ur_result_t urKernelSetExecInfo(ur_kernel_handle_t kernel, ur_kernel_exec_info_t property, size_t,
                                const ur_kernel_exec_info_properties_t*, const void* value) {
  return api([&] {
    find<Kernel>(kernel);
    need_pointers(value);
    need_at_most(property, UR_KERNEL_EXEC_INFO_CACHE_CONFIG);
  });
}

ur_result_t urKernelSetSpecializationConstants(ur_kernel_handle_t kernel, uint32_t count,
                                               const ur_specialization_constant_info_t* constants) {
  return api([&] {
    find<Kernel>(kernel);
    refuse_specialization(count, constants);
  });
}

ur_result_t urKernelGetInfo(ur_kernel_handle_t handle, ur_kernel_info_t query, size_t capacity, void* value,
                            size_t* size) {
  return api([&] {
    const auto kernel = find<Kernel>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_KERNEL_INFO_FUNCTION_NAME:
        return answer.give_text(kernel->code->info().name);
      case UR_KERNEL_INFO_NUM_ARGS:
        return answer.give<uint32_t>(kernel->code->info().parameters.size());
      case UR_KERNEL_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(kernel->references());
      case UR_KERNEL_INFO_CONTEXT:
        return answer.give<ur_context_handle_t>(lend(kernel->context));
      case UR_KERNEL_INFO_PROGRAM:
        return answer.give<ur_program_handle_t>(lend(kernel->program));
      case UR_KERNEL_INFO_ATTRIBUTES:
        return answer.give_text("");
      case UR_KERNEL_INFO_NUM_REGS:
        return answer.give<uint32_t>(kernel->code->attributes(kernel->program->devices.front()->core).registers);
      case UR_KERNEL_INFO_SPILL_MEM_SIZE:
        Answer::decline();
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urKernelGetGroupInfo(ur_kernel_handle_t handle, ur_device_handle_t member, ur_kernel_group_info_t query,
                                 size_t capacity, void* value, size_t* size) {
  return api([&] {
    const auto kernel = find<Kernel>(handle);
    const auto device = kernel->context->member(member);
    const Answer answer(capacity, value, size);
    const auto attributes = [&] { return kernel->code->attributes(device->core); };
    const auto most_items = [&, &info = device->core.info()](size_t axis) {
      return std::min<size_t>(UINT32_MAX, size_t{info.max_grid[axis]} * info.max_block[axis]);
    };
    switch (query) {
      case UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE:
        return answer.give<Sizes>({most_items(0), most_items(1), most_items(2)});
      case UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE:
        return answer.give<size_t>(attributes().max_block_threads);
      case UR_KERNEL_GROUP_INFO_COMPILE_WORK_GROUP_SIZE:
      case UR_KERNEL_GROUP_INFO_COMPILE_MAX_WORK_GROUP_SIZE:
        return answer.give<Sizes>({});
      case UR_KERNEL_GROUP_INFO_COMPILE_MAX_LINEAR_WORK_GROUP_SIZE:
        return answer.give<size_t>(kernel->code->info().max_threads);
      case UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE:
        return answer.give<size_t>(attributes().static_shared_bytes + kernel->snapshot().local_bytes());
      case UR_KERNEL_GROUP_INFO_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return answer.give<size_t>(sub_group_size(*kernel, *device));
      case UR_KERNEL_GROUP_INFO_PRIVATE_MEM_SIZE:
        return answer.give<size_t>(attributes().private_bytes);
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urKernelGetSubGroupInfo(ur_kernel_handle_t handle, ur_device_handle_t member,
                                    ur_kernel_sub_group_info_t query, size_t capacity, void* value, size_t* size) {
  return api([&] {
    const auto kernel = find<Kernel>(handle);
    const auto device = kernel->context->member(member);
    const Answer answer(capacity, value, size);
    const uint32_t lanes = sub_group_size(*kernel, *device);
    switch (query) {
      case UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE:
        return answer.give<uint32_t>(lanes);
      case UR_KERNEL_SUB_GROUP_INFO_MAX_NUM_SUB_GROUPS:
        return answer.give<uint32_t>((kernel->code->attributes(device->core).max_block_threads + lanes - 1) / lanes);
      case UR_KERNEL_SUB_GROUP_INFO_COMPILE_NUM_SUB_GROUPS:
      case UR_KERNEL_SUB_GROUP_INFO_SUB_GROUP_SIZE_INTEL:
        return answer.give<uint32_t>(0);
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urKernelGetNativeHandle(ur_kernel_handle_t kernel, ur_native_handle_t* native) {
  return get_native<Kernel>(kernel, native);
}

ur_result_t urKernelCreateWithNativeHandle(ur_native_handle_t native, ur_context_handle_t context, ur_program_handle_t,
                                           const ur_kernel_native_properties_t*, ur_kernel_handle_t* kernel) {
  return create_from_native<Kernel, Context>(native, context, kernel);
}

ur_result_t urKernelGetSuggestedLocalWorkSize(ur_kernel_handle_t handle, ur_queue_handle_t queue, uint32_t dimensions,
                                              const size_t* offset, const size_t* global, size_t* local) {
  return api([&] {
    const auto kernel = find<Kernel>(handle);
    const DeviceInfo& device = find<Queue>(queue)->device->core.info();
    need_pointers(offset, global, local);
    const Sizes group = kernel->snapshot().choose_group(device, Range(dimensions, offset, global, nullptr).global);
    std::copy_n(group.begin(), dimensions, local);
  });
}

ur_result_t urKernelSuggestMaxCooperativeGroupCount(ur_kernel_handle_t handle, ur_device_handle_t member,
                                                    uint32_t dimensions, const size_t* local, size_t shared_bytes,
                                                    uint32_t* count) {
  return api([&] {
    const auto kernel = find<Kernel>(handle);
    const auto device = kernel->context->member(member);
    need_pointers(local, count);
    *count = cooperative_groups(*kernel, *device, Range(dimensions, nullptr, local, nullptr).global, shared_bytes);
  });
}

ur_result_t urEnqueueKernelLaunch(ur_queue_handle_t queue, ur_kernel_handle_t handle, uint32_t dimensions,
                                  const size_t* offset, const size_t* global, const size_t* local,
                                  uint32_t property_count, const ur_kernel_launch_property_t* properties,
                                  uint32_t count, const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_KERNEL_LAUNCH, {count, list, event}, [&](const Site& site) {
    const auto kernel = site.find<Kernel>(handle);
    if (property_count != 0) need_pointers(properties);
    return launch(site, *kernel, Range(dimensions, offset, global, local), {properties, property_count});
  });
}

}  // extern "C"
}  // namespace heddle::ur
