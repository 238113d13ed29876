// Unified Runtime on the fake driver's GPUs.
#include <ur_api.h>

#include <stdexcept>

#include "process.h"

using namespace fake_cuda;

namespace {

void ok(ur_result_t result) {
  if (result != UR_RESULT_SUCCESS) throw std::runtime_error("a call gave " + std::to_string(result));
}

/// One context over both GPUs.
struct Gpus {
  Gpus() {
    ur_adapter_handle_t adapter = nullptr;
    ur_platform_handle_t platform = nullptr;
    ok(urAdapterGet(1, &adapter, nullptr));
    ok(urPlatformGet(adapter, 1, &platform, nullptr));
    ok(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 2, devices, nullptr));
    ok(urContextCreate(2, devices, nullptr, &context));
  }

  template <class T>
  T ask(int gpu, ur_device_info_t query) const {
    T value{};
    ok(urDeviceGetInfo(devices[gpu], query, sizeof value, &value, nullptr));
    return value;
  }

  ur_queue_handle_t make_queue(int gpu, ur_queue_flags_t flags = 0) const {
    const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, flags};
    ur_queue_handle_t queue = nullptr;
    ok(urQueueCreate(context, devices[gpu], &properties, &queue));
    return queue;
  }

  ur_device_handle_t devices[2] = {};
  ur_context_handle_t context = nullptr;
};

}  // namespace

PROCESS_TEST(UnifiedRuntime, EachGpuReportsWhatItsDriverSays) {
  for (const int lacking : {kManagedMemory, kVirtualMemory, kCooperativeLaunch})
    machine().gpus[0].attributes[lacking] = 0;
  for (const int extra : {kIntegrated, kHostAtomics, kPageableAccess}) machine().gpus[1].attributes[extra] = 1;
  const Gpus gpus;
  const auto has = [&](int gpu, ur_device_info_t query, uint32_t flag) {
    return (gpus.ask<uint32_t>(gpu, query) & flag) != 0;
  };
  for (const int gpu : {0, 1}) {
    const bool is_rich = gpu == 1;
    EXPECT_EQ(gpus.ask<ur_bool_t>(gpu, UR_DEVICE_INFO_VIRTUAL_MEMORY_SUPPORT), is_rich);
    EXPECT_EQ(gpus.ask<ur_bool_t>(gpu, UR_DEVICE_INFO_HOST_UNIFIED_MEMORY), is_rich);
    EXPECT_EQ(has(gpu, UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT, ~0U), is_rich);
    EXPECT_EQ(has(gpu, UR_DEVICE_INFO_USM_SYSTEM_SHARED_SUPPORT, ~0U), is_rich);
    EXPECT_EQ(has(gpu, UR_DEVICE_INFO_USM_HOST_SUPPORT, UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_CONCURRENT_ACCESS),
              is_rich);
    EXPECT_EQ(has(gpu, UR_DEVICE_INFO_KERNEL_LAUNCH_CAPABILITIES, UR_KERNEL_LAUNCH_PROPERTIES_FLAG_COOPERATIVE),
              is_rich);
  }
  void* shared = nullptr;
  EXPECT_EQ(urUSMSharedAlloc(gpus.context, gpus.devices[0], nullptr, nullptr, 4, &shared),
            UR_RESULT_ERROR_UNSUPPORTED_FEATURE);
  int pageable = 0;
  const int pattern = 7;
  ur_queue_handle_t queue = gpus.make_queue(1);
  ok(urEnqueueUSMFill(queue, &pageable, sizeof pattern, &pattern, sizeof pageable, 0, nullptr, nullptr));
  ok(urQueueFinish(queue));
  EXPECT_EQ(pageable, 7);
}

PROCESS_TEST(UnifiedRuntime, AnUrgentQueueGetsTheDriversGreatestPriority) {
  Gpus().make_queue(0, UR_QUEUE_FLAG_PRIORITY_HIGH);
  EXPECT_EQ(stream_priorities().back(), -5);
}

PROCESS_TEST(UnifiedRuntime, ABufferFollowsItsCommandsBetweenGpusThatAreNotPeers) {
  machine().has_peer_access = false;
  const Gpus gpus;
  ur_mem_handle_t buffer = nullptr;
  ok(urMemBufferCreate(gpus.context, UR_MEM_FLAG_READ_WRITE, 2 * sizeof(int), nullptr, &buffer));
  const ur_queue_handle_t queues[] = {gpus.make_queue(0), gpus.make_queue(1)};
  for (const int gpu : {0, 1}) {
    const int value = 7 + gpu;
    ok(urEnqueueMemBufferFill(queues[gpu], buffer, &value, sizeof value, gpu * sizeof value, sizeof value, 0, nullptr,
                              nullptr));
    ok(urQueueFinish(queues[gpu]));
  }
  std::array<int, 2> seen{};
  ok(urEnqueueMemBufferRead(queues[0], buffer, true, 0, sizeof seen, seen.data(), 0, nullptr, nullptr));
  EXPECT_EQ(seen, (std::array{7, 8}));
}

PROCESS_TEST(UnifiedRuntime, PrefetchesAndAdviceReachTheDriver) {
  const Gpus gpus;
  ur_queue_handle_t queue = gpus.make_queue(0);
  void* shared = nullptr;
  ok(urUSMSharedAlloc(gpus.context, gpus.devices[0], nullptr, nullptr, 4096, &shared));
  for (const auto way : {UR_USM_MIGRATION_FLAG_HOST_TO_DEVICE, UR_USM_MIGRATION_FLAG_DEVICE_TO_HOST})
    ok(urEnqueueUSMPrefetch(queue, shared, 4096, way, 0, nullptr, nullptr));
  ok(urEnqueueUSMAdvise(queue, shared, 4096, UR_USM_ADVICE_FLAG_SET_READ_MOSTLY, nullptr));
  ok(urQueueFinish(queue));
  EXPECT_EQ(call_count("cuMemPrefetchAsync"), 2U);
  EXPECT_EQ(call_count("cuMemAdvise"), 1U);
}
