#include "frontends/ur/context.h"

#include <algorithm>

#include "core/memory/pool.h"
#include "core/queue/queue.h"
#include "frontends/ur/platform.h"

namespace heddle::ur {
namespace {

std::vector<heddle::Device*> cores_of(const Devices& members) {
  std::vector<heddle::Device*> cores;
  for (const auto& member : members) {
    if (std::ranges::count(cores, &member->core) == 0) cores.push_back(&member->core);
  }
  return cores;
}

heddle::Device& host_allocator_of(const std::vector<heddle::Device*>& cores) {
  const auto gpu = std::ranges::find_if(cores, [](heddle::Device* core) { return !core->info().memory_is_host; });
  return gpu != cores.end() ? **gpu : *cores.front();
}

}  // namespace

Context::Context(Devices members)
    : devices(std::move(members)),
      cores(cores_of(devices)),
      host_allocator(host_allocator_of(cores)),
      addresses(host_allocator) {}

Context::~Context() {
  // The context's queues have all finished, so no work uses the memory that the program did not free.
  for (const auto& entry : blocks) ignoring_faults([&] { free_now(entry.second.memory); });
  for (const auto& [deleter, user_data] : deleters) deleter(user_data);
}

std::shared_ptr<Device> Context::member(ur_device_handle_t handle) const {
  std::shared_ptr<Device> device = ur::find<Device>(handle);
  need(std::ranges::count(cores, &device->core) != 0, Device::kInvalid, "the device is not in the context");
  return device;
}

void Context::synchronize() const {
  for (heddle::Device* core : cores) ignoring_faults([&] { core->synchronize(); });
}

UsmBlock Context::take_block(const void* address) {
  const std::lock_guard lock(mutex);
  auto entry = blocks.extract(address);
  need(!entry.empty(), UR_RESULT_ERROR_INVALID_MEM_OBJECT, "no allocation of the context starts at that address");
  return std::move(entry.mapped());
}

void free_now(const std::shared_ptr<const Allocation>& memory) {
  if (!memory->pool) return heddle::release(*memory);
  heddle::Queue idle(*memory->device, QueueKind::non_blocking);
  free_in_order(memory, idle);
  idle.record()->wait();  // So that the pool can hand the block out again at once.
}

extern "C" {

ur_result_t urContextCreate(uint32_t count, const ur_device_handle_t* members,
                            const ur_context_properties_t* properties, ur_context_handle_t* context) {
  return api([&] {
    need_pointers(members, context);
    if (properties != nullptr) need_flags(properties->flags, UR_CONTEXT_FLAGS_MASK);
    *context = publish(std::make_shared<Context>(find_devices(count, members)));
  });
}

ur_result_t urContextRetain(ur_context_handle_t context) { return retain<Context>(context); }
ur_result_t urContextRelease(ur_context_handle_t context) { return release<Context>(context); }

ur_result_t urContextGetInfo(ur_context_handle_t handle, ur_context_info_t query, size_t capacity, void* value,
                             size_t* size) {
  return api([&] {
    const auto context = find<Context>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_CONTEXT_INFO_NUM_DEVICES:
        return answer.give<uint32_t>(context->devices.size());
      case UR_CONTEXT_INFO_DEVICES:
        return answer.give_all(lend_all(context->devices));
      case UR_CONTEXT_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(context->references());
      case UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT:
      case UR_CONTEXT_INFO_USM_FILL2D_SUPPORT:
        return answer.give<ur_bool_t>(true);
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urContextGetNativeHandle(ur_context_handle_t context, ur_native_handle_t* native) {
  return get_native<Context>(context, native);
}

ur_result_t urContextCreateWithNativeHandle(ur_native_handle_t native, ur_adapter_handle_t adapter, uint32_t,
                                            const ur_device_handle_t*, const ur_context_native_properties_t*,
                                            ur_context_handle_t* context) {
  return create_from_native<Context, Adapter>(native, adapter, context);
}

ur_result_t urContextSetExtendedDeleter(ur_context_handle_t handle, ur_context_extended_deleter_t deleter,
                                        void* user_data) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(deleter);
    const std::lock_guard lock(context->mutex);
    context->deleters.emplace_back(deleter, user_data);
  });
}

}  // extern "C"
}  // namespace heddle::ur
