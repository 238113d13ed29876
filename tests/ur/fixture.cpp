// Sets up and releases the objects of the fixture in fixture.h.
#include "fixture.h"

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

void ok(ur_result_t result) {
  if (result == UR_RESULT_SUCCESS) return;
  const char* cause = "";
  int32_t code = 0;
  urAdapterGetLastError(adapter(), &cause, &code);
  throw std::runtime_error("result " + std::to_string(result) + ": " + cause);
}

ur_adapter_handle_t adapter() {
  static ur_adapter_handle_t handle = nullptr;
  if (handle == nullptr) urAdapterGet(1, &handle, nullptr);
  return handle;
}

ur_platform_handle_t platform() {
  ur_platform_handle_t handle = nullptr;
  ok(urPlatformGet(adapter(), 1, &handle, nullptr));
  return handle;
}

const std::vector<ur_device_handle_t>& all_devices() {
  static const auto devices = [] {
    uint32_t count = 0;
    ok(urDeviceGet(platform(), UR_DEVICE_TYPE_ALL, 0, nullptr, &count));
    std::vector<ur_device_handle_t> found(count);
    ok(urDeviceGet(platform(), UR_DEVICE_TYPE_ALL, count, found.data(), nullptr));
    return found;
  }();
  return devices;
}

std::string read_container(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(std::filesystem::read_symlink("/proc/self/exe").replace_filename(name + ".co")).rdbuf();
  return bytes.str();
}

void Ur::SetUp() {
  ok(urContextCreate(all_devices().size(), all_devices().data(), nullptr, &context));
  own(context, urContextRelease);
  for (ur_device_handle_t member : all_devices()) queues.push_back(make_queue(member));
  device = all_devices().front();
  queue = queues.front();
}

// The context goes first, and its dependants after it.
void Ur::TearDown() {
  for (const auto& release : releases_) EXPECT_EQ(release(), UR_RESULT_SUCCESS);
}

ur_queue_handle_t Ur::make_queue(ur_device_handle_t on, ur_queue_flags_t flags) {
  const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, flags};
  ur_queue_handle_t made = nullptr;
  ok(urQueueCreate(context, on, &properties, &made));
  return own(made, urQueueRelease);
}

ur_mem_handle_t Ur::make_buffer(std::vector<int> values) {
  const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, values.data()};
  ur_mem_handle_t made = nullptr;
  ok(urMemBufferCreate(context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, values.size() * sizeof(int), &properties, &made));
  return own(made, urMemRelease);
}

ur_mem_handle_t Ur::make_image(ur_mem_type_t type, ur_rect_region_t size, ur_image_format_t format, void* texels) {
  const size_t layers = type == UR_MEM_TYPE_IMAGE1D_ARRAY ? size.height : size.depth;
  const ur_image_desc_t desc{UR_STRUCTURE_TYPE_IMAGE_DESC, nullptr, type, size.width, size.height, size.depth, layers};
  ur_mem_handle_t made = nullptr;
  ok(urMemImageCreate(context, texels != nullptr ? UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER : 0, &format, &desc, texels,
                      &made));
  return own(made, urMemRelease);
}

ur_program_handle_t Ur::load(const std::string& container) {
  size_t size = container.size();
  const auto* bytes = reinterpret_cast<const uint8_t*>(container.data());
  ur_program_handle_t made = nullptr;
  ok(urProgramCreateWithBinary(context, 1, &device, &size, &bytes, nullptr, &made));
  return own(made, urProgramRelease);
}

ur_program_handle_t Ur::built_program() {
  ur_program_handle_t program = load(read_container("kernels"));
  ok(urProgramBuild(context, program, nullptr));
  return program;
}

ur_kernel_handle_t Ur::make_kernel(const char* name, ur_program_handle_t program) {
  ur_kernel_handle_t made = nullptr;
  ok(urKernelCreate(program != nullptr ? program : built_program(), name, &made));
  return own(made, urKernelRelease);
}

std::vector<int> Ur::read(ur_queue_handle_t on, ur_mem_handle_t buffer) {
  const auto size = ask<size_t>(urMemGetInfo, buffer, UR_MEM_INFO_SIZE);
  std::vector<int> values(size / sizeof(int));
  ok(urEnqueueMemBufferRead(on, buffer, true, 0, size, values.data(), NO_EVENTS));
  return values;
}

ur_result_t Ur::launch(ur_queue_handle_t on, ur_kernel_handle_t kernel, size_t items) {
  return urEnqueueKernelLaunch(on, kernel, 1, nullptr, &items, nullptr, 0, nullptr, NO_EVENTS);
}

int main(int count, char** arguments) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&count, arguments);
  uint32_t platforms = 0;
  return urPlatformGet(adapter(), 0, nullptr, &platforms) == UR_RESULT_SUCCESS ? RUN_ALL_TESTS() : 1;
}
