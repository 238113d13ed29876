#include "frontends/ur/program.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "frontends/ur/enqueue.h"
#include "frontends/ur/transfer.h"

namespace heddle::ur {
namespace {

constexpr ur_result_t kUnsupported = UR_RESULT_ERROR_UNSUPPORTED_FEATURE;

void check_properties(const ur_program_properties_t* properties) {
  if (properties == nullptr) return;
  if (properties->count != 0) need_pointers(properties->pMetadatas);
  need_size(properties->count != 0 || properties->pMetadatas == nullptr, "the list of metadata is empty");
}

ur_result_t build_as(ur_program_binary_type_t type, ur_context_handle_t context, ur_program_handle_t program,
                     const char* options) {
  return api([&] {
    Site{find<Context>(context)}.find<Program>(program)->build(type, options, UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE);
  });
}

std::vector<std::string_view> kernel_names(Module& module) {
  std::vector<std::string_view> names;
  std::set<std::string_view> seen;  // Several images may each hold an instance of one template.
  for (const ModuleImage& image : module.images()) {
    for (const KernelInfo& kernel : image.kernels) {
      if (seen.insert(kernel.name).second) names.push_back(kernel.name);
    }
  }
  return names;
}

std::string kernel_list(Module& module) {
  std::string list;
  for (const std::string_view name : kernel_names(module)) list.append(list.empty() ? "" : ";").append(name);
  return list;
}

/// `value` is an array with a pointer for each device, which is either null or a buffer for that device's binary.
void give_binaries(const Program& program, size_t capacity, void* value, size_t* size) {
  const size_t count = program.devices.size();
  need_size(value == nullptr || capacity >= count * sizeof(void*), "the query's answer does not fit");
  offer(size, count * sizeof(void*));
  if (value == nullptr) return;
  const std::string_view container = program.module->container();
  for (char* binary : std::span(static_cast<char**>(value), count)) {
    if (binary != nullptr) container.copy(binary, container.size());
  }
}

ur_result_t exchange_variable(ur_queue_handle_t queue, ur_program_handle_t handle, const char* name, size_t size,
                              size_t offset, const void* host, bool writes, const Ordering& ordering) {
  const ur_command_t type = writes ? UR_COMMAND_DEVICE_GLOBAL_VARIABLE_WRITE : UR_COMMAND_DEVICE_GLOBAL_VARIABLE_READ;
  return enqueue(queue, type, ordering, [&](const Site& site) {
    const auto program = site.find<Program>(handle);
    need_pointers(name, host);
    const auto variable = program->executable().variable(site.device->core, name);
    need_size(checked_add(offset, size) <= variable->size, "the range leaves the variable");
    if (size == 0) return Work{};
    const End ends[] = {End::at(host), End::at(variable->address + offset)};
    return copy_bytes(site, ends[writes], ends[!writes], size);
  });
}

ur_result_t use_host_pipe(ur_queue_handle_t queue, ur_program_handle_t program, const char* name, const void* host,
                          const Ordering& ordering) {
  return enqueue(queue, UR_COMMAND_READ_HOST_PIPE, ordering, [&](const Site& site) -> Work {
    site.find<Program>(program);
    need_pointers(name, host);
    refuse(kUnsupported, "Heddle has no host pipes");
  });
}

}  // namespace

void Program::build(ur_program_binary_type_t type, const char* options, ur_result_t failure) {
  const std::lock_guard lock(mutex_);
  build_ = {UR_PROGRAM_BUILD_STATUS_SUCCESS, type, options != nullptr ? options : ""};
  try {
    if (type == UR_PROGRAM_BINARY_TYPE_EXECUTABLE) module->check_imports();
  } catch (const Error& error) {
    build_ = {UR_PROGRAM_BUILD_STATUS_ERROR, UR_PROGRAM_BINARY_TYPE_NONE, build_.options, error.what()};
    refuse(failure, build_.log);
  }
}

Program::Build Program::latest_build() const {
  const std::lock_guard lock(mutex_);
  return build_;
}

Module& Program::executable() const {
  const std::lock_guard lock(mutex_);
  need(build_.type == UR_PROGRAM_BINARY_TYPE_EXECUTABLE, UR_RESULT_ERROR_INVALID_PROGRAM_EXECUTABLE,
       "the program has not been built or linked");
  return *module;
}

bool Program::has_kernel(std::string_view name) const {
  return std::ranges::any_of(module->images(), [&](const ModuleImage& image) {
    return std::ranges::count(image.kernels, name, &KernelInfo::name) != 0;
  });
}

void refuse_specialization(uint32_t count, const ur_specialization_constant_info_t* constants) {
  need_pointers(constants);
  need_size(count != 0, "the list of constants is empty");
  refuse(kUnsupported, "Heddle has no specialization constants");
}

extern "C" {

// Heddle's intermediate language is its container, which runs on every device.
ur_result_t urProgramCreateWithIL(ur_context_handle_t handle, const void* il, size_t size,
                                  const ur_program_properties_t* properties, ur_program_handle_t* program) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(il, program);
    check_properties(properties);
    need_size(size != 0, "the program is empty");
    const std::string_view bytes(static_cast<const char*>(il), size);
    need(!bytes.starts_with("\x03\x02\x23\x07"), kUnsupported, "Heddle does not read SPIR-V");
    *program = publish(std::make_shared<Program>(context, context->devices, bytes));
  });
}

ur_result_t urProgramCreateWithBinary(ur_context_handle_t handle, uint32_t count, ur_device_handle_t* targets,
                                      size_t* sizes, const uint8_t** binaries,
                                      const ur_program_properties_t* properties, ur_program_handle_t* program) {
  return api([&] {
    const auto context = find<Context>(handle);
    need_pointers(targets, sizes, binaries, program);
    check_properties(properties);
    Devices members = find_devices(count, targets);
    const auto binary = [&](uint32_t index) {
      need_pointers(binaries[index]);
      return std::string_view(reinterpret_cast<const char*>(binaries[index]), sizes[index]);
    };
    for (uint32_t index = 0; index < count; ++index) {
      context->member(targets[index]);
      need(binary(index) == binary(0), UR_RESULT_ERROR_INVALID_BINARY, "every device must get the same container");
    }
    *program = publish(std::make_shared<Program>(context, std::move(members), binary(0)));
  });
}

ur_result_t urProgramBuild(ur_context_handle_t context, ur_program_handle_t program, const char* options) {
  return build_as(UR_PROGRAM_BINARY_TYPE_EXECUTABLE, context, program, options);
}

ur_result_t urProgramCompile(ur_context_handle_t context, ur_program_handle_t program, const char* options) {
  return build_as(UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, context, program, options);
}

ur_result_t urProgramLink(ur_context_handle_t context, uint32_t count, const ur_program_handle_t* list,
                          const char* options, ur_program_handle_t* result) {
  return api([&] {
    offer(result, nullptr);
    const Site site{find<Context>(context)};
    need_pointers(list, result);
    need_size(count != 0, "the list of programs is empty");
    std::vector<std::shared_ptr<Program>> parts;  // Keeps alive the containers that `images` point into.
    std::vector<ModuleImage> images;
    for (ur_program_handle_t handle : std::span(list, count)) {
      Module& module = *parts.emplace_back(site.find<Program>(handle))->module;
      std::ranges::copy(module.images(), std::back_inserter(images));
    }
    const auto linked = std::make_shared<Program>(site.context, site.context->devices, write_container(images));
    *result = publish(linked);  // Published before the build, so that the program can read the log of a failure.
    const bool is_library = options != nullptr && std::strstr(options, "-create-library") != nullptr;
    linked->build(is_library ? UR_PROGRAM_BINARY_TYPE_LIBRARY : UR_PROGRAM_BINARY_TYPE_EXECUTABLE, options,
                  UR_RESULT_ERROR_PROGRAM_LINK_FAILURE);
  });
}

ur_result_t urProgramRetain(ur_program_handle_t program) { return retain<Program>(program); }
ur_result_t urProgramRelease(ur_program_handle_t program) { return release<Program>(program); }

ur_result_t urProgramGetFunctionPointer(ur_device_handle_t device, ur_program_handle_t handle, const char* name,
                                        void** result) {
  return api([&] {
    const auto program = find<Program>(handle);
    program->context->member(device);
    need_pointers(name, result);
    const auto exports_it = [&](const ModuleImage& image) { return std::ranges::count(image.exports, name) != 0; };
    need(program->has_kernel(name) || std::ranges::any_of(program->module->images(), exports_it),
         UR_RESULT_ERROR_INVALID_KERNEL_NAME, "the program has no such function");
    refuse(UR_RESULT_ERROR_FUNCTION_ADDRESS_NOT_AVAILABLE,
           "device functions are compiled into the kernels that use them");
  });
}

ur_result_t urProgramGetGlobalVariablePointer(ur_device_handle_t device, ur_program_handle_t handle, const char* name,
                                              size_t* size, void** address) {
  return api([&] {
    const auto program = find<Program>(handle);
    heddle::Device& core = program->context->member(device)->core;
    need_pointers(name, address);
    const auto variable = program->executable().variable(core, name);
    offer(size, variable->size);
    *address = variable->address;
  });
}

ur_result_t urProgramGetInfo(ur_program_handle_t handle, ur_program_info_t query, size_t capacity, void* value,
                             size_t* size) {
  return api([&] {
    const auto program = find<Program>(handle);
    const Answer answer(capacity, value, size);
    Module& module = *program->module;
    switch (query) {
      case UR_PROGRAM_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(program->references());
      case UR_PROGRAM_INFO_CONTEXT:
        return answer.give<ur_context_handle_t>(lend(program->context));
      case UR_PROGRAM_INFO_NUM_DEVICES:
        return answer.give<uint32_t>(program->devices.size());
      case UR_PROGRAM_INFO_DEVICES:
        return answer.give_all(lend_all(program->devices));
      case UR_PROGRAM_INFO_IL:
        return answer.give_bytes(module.container().data(), module.container().size());
      case UR_PROGRAM_INFO_BINARY_SIZES:
        return answer.give_all(std::vector(program->devices.size(), module.container().size()));
      case UR_PROGRAM_INFO_BINARIES:
        return give_binaries(*program, capacity, value, size);
      case UR_PROGRAM_INFO_NUM_KERNELS:
        return answer.give<size_t>(kernel_names(module).size());
      case UR_PROGRAM_INFO_KERNEL_NAMES:
        return answer.give_text(kernel_list(module));
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urProgramGetBuildInfo(ur_program_handle_t handle, ur_device_handle_t device, ur_program_build_info_t query,
                                  size_t capacity, void* value, size_t* size) {
  return api([&] {
    const auto program = find<Program>(handle);
    program->context->member(device);
    const Answer answer(capacity, value, size);
    const Program::Build build = program->latest_build();
    switch (query) {
      case UR_PROGRAM_BUILD_INFO_STATUS:
        return answer.give<ur_program_build_status_t>(build.status);
      case UR_PROGRAM_BUILD_INFO_OPTIONS:
        return answer.give_text(build.options);
      case UR_PROGRAM_BUILD_INFO_LOG:
        return answer.give_text(build.log);
      case UR_PROGRAM_BUILD_INFO_BINARY_TYPE:
        return answer.give<ur_program_binary_type_t>(build.type);
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urProgramSetSpecializationConstants(ur_program_handle_t program, uint32_t count,
                                                const ur_specialization_constant_info_t* constants) {
  return api([&] {
    find<Program>(program);
    refuse_specialization(count, constants);
  });
}

ur_result_t urProgramGetNativeHandle(ur_program_handle_t program, ur_native_handle_t* native) {
  return get_native<Program>(program, native);
}

ur_result_t urProgramCreateWithNativeHandle(ur_native_handle_t native, ur_context_handle_t context,
                                            const ur_program_native_properties_t*, ur_program_handle_t* program) {
  return create_from_native<Program, Context>(native, context, program);
}

ur_result_t urEnqueueDeviceGlobalVariableWrite(ur_queue_handle_t queue, ur_program_handle_t program, const char* name,
                                               bool blocking, size_t size, size_t offset, const void* from,
                                               uint32_t count, const ur_event_handle_t* list,
                                               ur_event_handle_t* event) {
  return exchange_variable(queue, program, name, size, offset, from, true, {count, list, event, blocking});
}

ur_result_t urEnqueueDeviceGlobalVariableRead(ur_queue_handle_t queue, ur_program_handle_t program, const char* name,
                                              bool blocking, size_t size, size_t offset, void* to, uint32_t count,
                                              const ur_event_handle_t* list, ur_event_handle_t* event) {
  return exchange_variable(queue, program, name, size, offset, to, false, {count, list, event, blocking});
}

ur_result_t urEnqueueReadHostPipe(ur_queue_handle_t queue, ur_program_handle_t program, const char* name, bool,
                                  void* to, size_t, uint32_t count, const ur_event_handle_t* list,
                                  ur_event_handle_t* event) {
  return use_host_pipe(queue, program, name, to, {count, list, event});
}

ur_result_t urEnqueueWriteHostPipe(ur_queue_handle_t queue, ur_program_handle_t program, const char* name, bool,
                                   void* from, size_t, uint32_t count, const ur_event_handle_t* list,
                                   ur_event_handle_t* event) {
  return use_host_pipe(queue, program, name, from, {count, list, event});
}

}  // extern "C"
}  // namespace heddle::ur
