// Faults that a Unified Runtime program can make with its own kinds of object. Its kernel is in ur_kernels.co.
#include <ur_api.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <vector>

#include "cases.h"

namespace {

constexpr size_t kCount = 64;
constexpr size_t kBytes = kCount * sizeof(int);

void require(ur_result_t result) {
  if (result != UR_RESULT_SUCCESS) std::abort();
}

/// An out-of-order queue, a buffer and a kernel, for the length of a case.
struct Scene {
  Scene() {
    ur_adapter_handle_t adapter = nullptr;
    ur_platform_handle_t platform = nullptr;
    require(urLoaderInit(0, nullptr));
    require(urAdapterGet(1, &adapter, nullptr));
    require(urPlatformGet(adapter, 1, &platform, nullptr));
    require(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr));
    require(urContextCreate(1, &device, nullptr, &context));
    const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr,
                                           UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    require(urQueueCreate(context, device, &properties, &queue));
    require(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, kBytes, nullptr, &buffer));

    std::ifstream file("ur_kernels.co", std::ios::binary);
    const std::vector<uint8_t> container(std::istreambuf_iterator<char>(file), {});
    const uint8_t* binary = container.data();
    size_t size = container.size();
    ur_program_handle_t program = nullptr;
    require(urProgramCreateWithBinary(context, 1, &device, &size, &binary, nullptr, &program));
    require(urProgramBuild(context, program, nullptr));
    require(urKernelCreate(program, "increment", &kernel));
    require(urProgramRelease(program));
    require(urKernelSetArgMemObj(kernel, 0, nullptr, buffer));
  }
  Scene(const Scene&) = delete;
  ~Scene() {
    require(urQueueFinish(queue));
    require(urKernelRelease(kernel));
    require(urMemRelease(buffer));
    require(urQueueRelease(queue));
    require(urContextRelease(context));
  }

  void fill_and_increment(size_t set_bytes, size_t threads, bool waits) const {
    const int zero = 0;
    ur_event_handle_t filled = nullptr;
    require(urEnqueueMemBufferFill(queue, buffer, &zero, sizeof zero, 0, set_bytes, 0, nullptr, &filled));
    require(urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &threads, &threads, 0, nullptr, waits ? 1 : 0,
                                  waits ? &filled : nullptr, nullptr));
    require(urEventRelease(filled));
  }

  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;
  ur_queue_handle_t queue = nullptr;
  ur_mem_handle_t buffer = nullptr;
  ur_kernel_handle_t kernel = nullptr;
};

// CHECK-LABEL: == overflow
// CHECK:      error: out-of-bounds: a read of 4 bytes at offset 256 in a device allocation of 256 bytes
// CHECK-NEXT:   read by thread (64, 0, 0) of block (0, 0, 0) in kernel increment
// CHECK-NEXT:     at {{.*}}ur_kernels.hip:4:
FAULT(overflow) { Scene().fill_and_increment(kBytes, bad ? kCount + 1 : kCount, true); }

// CHECK-LABEL: == uninitialized
// CHECK: error: uninitialized: {{.*}} at offset 128 in {{.*}} (32 times)
FAULT(uninitialized) { Scene().fill_and_increment(bad ? kBytes / 2 : kBytes, kCount, true); }

// CHECK-LABEL: == missing_event
// CHECK: error: stream-race: a read races with a write
// CHECK: write by a fill in queue
FAULT(missing_event) { Scene().fill_and_increment(kBytes, kCount, !bad); }

// CHECK-LABEL: == leak
// CHECK: error: leak: a device allocation of 256 bytes
// CHECK:   at {{.*}}ur_faults.cpp:[[@LINE+4]]:
FAULT(leak) {
  const Scene scene;
  void* memory = nullptr;
  require(urUSMDeviceAlloc(scene.context, scene.device, nullptr, nullptr, kBytes, &memory));
  // A context that ends frees its memory.
  require(bad ? urContextRetain(scene.context) : urUSMFree(scene.context, memory));
}

// CHECK-LABEL: == ignored_error
// CHECK: warning: ignored-error: urQueueFinish failed with code
// CHECK:   at {{.*}}ur_faults.cpp:[[@LINE+4]]:
// CHECK: no errors and 1 warning
FAULT(ignored_error) {
  const Scene scene;
  urQueueFinish(bad ? nullptr : scene.queue);
}

}  // namespace

int main(int count, char** words) { return run_cases(count, words); }
