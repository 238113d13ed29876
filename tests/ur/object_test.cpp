// Handles, lifetimes, events, queries and the dispatch tables.
#include <algorithm>
#include <cstdlib>
#include <future>
#include <random>
#include <thread>

#include "fixture.h"

using EntryPoint = void (*)();
extern "C" ur_result_t urGetAdapterProcAddrTable(ur_api_version_t version, EntryPoint* table);

namespace {

using Objects = Ur;

TEST_F(Objects, StaleMadeUpAndMistypedHandlesAreRefused) {
  ur_queue_handle_t stale = nullptr;
  ur_event_handle_t event = nullptr;
  ok(urQueueCreate(context, device, nullptr, &stale));
  ok(urEnqueueEventsWait(stale, 0, nullptr, &event));
  ok(urQueueRelease(stale));
  EXPECT_REFUSAL(INVALID_QUEUE, urQueueFinish(stale));
  EXPECT_REFUSAL(INVALID_QUEUE, urQueueRelease(stale));
  EXPECT_REFUSAL(INVALID_QUEUE, urQueueFinish(reinterpret_cast<ur_queue_handle_t>(context)));
  EXPECT_REFUSAL(INVALID_QUEUE, urQueueFinish(reinterpret_cast<ur_queue_handle_t>(64)));

  // A handle that a query gives works for as long as the object that was asked.
  ok(urQueueFinish(ask<ur_queue_handle_t>(urEventGetInfo, event, UR_EVENT_INFO_COMMAND_QUEUE)));
  ok(urEventRelease(event));
  EXPECT_REFUSAL(INVALID_QUEUE, urQueueFinish(stale));
  EXPECT_REFUSAL(INVALID_EVENT, urEnqueueEventsWait(queue, 1, &event, nullptr));
}

TEST_F(Objects, EveryHandleIsNewAndLeadsToTheDispatchTables) {
  EntryPoint table[16]{};
  EXPECT_REFUSAL(UNSUPPORTED_VERSION, urGetAdapterProcAddrTable(UR_API_VERSION_0_10, table));
  ok(urGetAdapterProcAddrTable(UR_API_VERSION_CURRENT, table));
  EXPECT_EQ(table[0], reinterpret_cast<EntryPoint>(urAdapterGet));

  // The devices' table is the last, so its place in Intel's loader shows that the others have the right sizes.
  constexpr size_t kDeviceTable = 203;
  EXPECT_EQ((*reinterpret_cast<EntryPoint**>(device))[kDeviceTable], reinterpret_cast<EntryPoint>(urDeviceGet));

  std::vector<ur_loader_config_handle_t> released(300'000);
  for (auto& handle : released) {
    ok(urLoaderConfigCreate(&handle));
    ok(urLoaderConfigRelease(handle));
  }
  EXPECT_TRUE(
      std::ranges::all_of(released, [&](auto handle) { return **reinterpret_cast<EntryPoint**>(handle) == table[0]; }));
  std::sort(released.begin(), released.end());
  EXPECT_EQ(std::adjacent_find(released.begin(), released.end()), released.end());
}

TEST_F(Objects, AreReleasedInAnyOrderWithWorkPending) {
  constexpr size_t kItems = 1 << 16;
  std::mt19937 random(1);
  const std::string container = read_container("kernels");
  for (int round = 0; round < 12; ++round) {
    ur_context_handle_t scope = nullptr;
    ur_queue_handle_t on = nullptr;
    ur_mem_handle_t buffer = nullptr;
    ur_program_handle_t program = nullptr;
    ur_kernel_handle_t kernel = nullptr;
    ur_event_handle_t event = nullptr;
    bool is_deleted = false;
    std::vector<int> result(kItems);
    const int one = 1;
    ok(urContextCreate(all_devices().size(), all_devices().data(), nullptr, &scope));
    ok(urContextSetExtendedDeleter(scope, [](void* flag) { *static_cast<bool*>(flag) = true; }, &is_deleted));
    ok(urQueueCreate(scope, all_devices()[round % all_devices().size()], nullptr, &on));
    ok(urMemBufferCreate(scope, 0, 4 * kItems, nullptr, &buffer));
    ok(urProgramCreateWithIL(scope, container.data(), container.size(), nullptr, &program));
    ok(urProgramBuild(scope, program, nullptr));
    ok(urKernelCreate(program, "add", &kernel));
    ok(urKernelSetArgMemObj(kernel, 0, nullptr, buffer));
    ok(urKernelSetArgValue(kernel, 1, sizeof one, nullptr, &one));
    EXPECT_REFUSAL(INVALID_CONTEXT, launch(queue, kernel, kItems));
    ok(urEnqueueMemBufferFill(on, buffer, &one, sizeof one, 0, 4 * kItems, NO_EVENTS));
    for (int count = 0; count < 50; ++count) ok(launch(on, kernel, kItems));
    ok(urEnqueueMemBufferRead(on, buffer, false, 0, 4 * kItems, result.data(), 0, nullptr, &event));

    std::vector<std::function<ur_result_t()>> releases{
        [&] { return urContextRelease(scope); }, [&] { return urQueueRelease(on); },
        [&] { return urMemRelease(buffer); },    [&] { return urProgramRelease(program); },
        [&] { return urKernelRelease(kernel); }, [&] { return urEventRelease(event); }};
    std::shuffle(releases.begin(), releases.end(), random);
    for (const auto& release : releases) {
      EXPECT_FALSE(is_deleted);
      ok(release());
    }
    EXPECT_TRUE(is_deleted);
    EXPECT_EQ(result, std::vector(kItems, 51));
  }
}

TEST_F(Objects, EventsOrderQueuesTellTimesAndCallBack) {
  constexpr size_t kBytes = 4 << 20;
  constexpr ur_queue_flags_t kFlags = UR_QUEUE_FLAG_PROFILING_ENABLE | UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  auto* bytes = make_shared<char>(kBytes);
  char last = 0;
  ur_event_handle_t events[2]{};
  ok(urEnqueueUSMFill(make_queue(device, kFlags), bytes, 1, "x", kBytes, 0, nullptr, &events[0]));
  ok(urEnqueueUSMMemcpy(queues.back(), false, &last, bytes + kBytes - 1, 1, 1, &events[0], &events[1]));

  static std::promise<ur_event_status_t> seen;
  seen = {};
  const auto note = [](ur_event_handle_t event, ur_execution_info_t, void*) {
    seen.set_value(ask<ur_event_status_t>(urEventGetInfo, event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS));
  };
  std::future<ur_event_status_t> status = seen.get_future();
  ok(urEventSetCallback(events[1], UR_EXECUTION_INFO_COMPLETE, note, nullptr));
  uint64_t time = 0;
  EXPECT_REFUSAL(PROFILING_INFO_NOT_AVAILABLE,
                 urEventGetProfilingInfo(events[1], UR_PROFILING_INFO_COMMAND_END, sizeof time, &time, nullptr));
  ok(urEventRelease(events[1]));
  EXPECT_EQ(status.get(), UR_EVENT_STATUS_COMPLETE);
  EXPECT_EQ(last, 'x');

  const auto at = [&](ur_profiling_info_t moment) { return ask<uint64_t>(urEventGetProfilingInfo, events[0], moment); };
  EXPECT_LE(at(UR_PROFILING_INFO_COMMAND_QUEUED), at(UR_PROFILING_INFO_COMMAND_START));
  EXPECT_LT(at(UR_PROFILING_INFO_COMMAND_START), at(UR_PROFILING_INFO_COMMAND_END));
  ok(urEventRelease(events[0]));
}

TEST_F(Objects, ThreadsShareABufferAcrossDevices) {
  constexpr int kThreads = 4;
  constexpr int kRounds = 100;
  ur_mem_handle_t buffer = make_buffer(std::vector<int>(kThreads));
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([buffer, thread, on = make_queue(all_devices()[thread % queues.size()])] {
      for (int round = 0; round < kRounds; ++round) {
        int value = 0;
        ok(urEnqueueMemBufferRead(on, buffer, true, thread * sizeof value, sizeof value, &value, NO_EVENTS));
        ++value;
        ok(urEnqueueMemBufferFill(on, buffer, &value, sizeof value, thread * sizeof value, sizeof value, NO_EVENTS));
      }
      ok(urQueueFinish(on));
    });
  }
  threads.clear();
  EXPECT_EQ(read(queue, buffer), std::vector(kThreads, kRounds));
}

TEST_F(Objects, EveryDeviceQueryKeepsTheSizeProtocol) {
  int answered = 0;
  for (int number = 0; number < 0x5000; ++number) {
    const auto query = static_cast<ur_device_info_t>(number);
    size_t size = 0;
    if (urDeviceGetInfo(device, query, 0, nullptr, &size) != UR_RESULT_SUCCESS || size == 0) continue;
    ++answered;
    std::string value(size + 1, '#');
    EXPECT_REFUSAL(INVALID_SIZE, urDeviceGetInfo(device, query, size - 1, value.data(), nullptr));
    EXPECT_EQ(value, std::string(size + 1, '#'));
    ok(urDeviceGetInfo(device, query, size + 1, value.data(), nullptr));
    EXPECT_EQ(value.back(), '#');
  }
  EXPECT_GT(answered, 140);
}

TEST_F(Objects, WhatIsUnsupportedSaysSo) {
  EXPECT_FALSE(ask<ur_bool_t>(urDeviceGetInfo, device, UR_DEVICE_INFO_BINDLESS_IMAGES_SUPPORT_EXP));
  EXPECT_REFUSAL(UNSUPPORTED_FEATURE, urBindlessImagesImageFreeExp(context, device, 0));
  const uint32_t spirv[] = {0x07230203, 0x10000};
  ur_program_handle_t program = nullptr;
  EXPECT_REFUSAL(UNSUPPORTED_FEATURE, urProgramCreateWithIL(context, spirv, sizeof spirv, nullptr, &program));
  const char* cause = nullptr;
  int32_t result = 0;
  ok(urAdapterGetLastError(adapter(), &cause, &result));
  EXPECT_NE(std::string(cause).find("SPIR-V"), std::string::npos);
}

TEST_F(Objects, PeerAccessIsEnabledOnce) {
  ur_device_handle_t peer = all_devices().back();
  if (ask<int>(urUsmP2PPeerAccessGetInfoExp, device, peer, UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT) == 0) {
    EXPECT_REFUSAL(INVALID_DEVICE, urUsmP2PEnablePeerAccessExp(device, peer));
    return;
  }
  for (const auto change : {urUsmP2PEnablePeerAccessExp, urUsmP2PDisablePeerAccessExp}) {
    ok(change(device, peer));
    EXPECT_REFUSAL(INVALID_OPERATION, change(device, peer));
  }
}

TEST_F(Objects, TheSelectorChoosesDevices) {
  const auto count = [](const char* selector) {
    setenv("ONEAPI_DEVICE_SELECTOR", selector, 1);
    uint32_t found = 0;
    const ur_result_t result = urDeviceGetSelected(platform(), UR_DEVICE_TYPE_ALL, 0, nullptr, &found);
    unsetenv("ONEAPI_DEVICE_SELECTOR");
    return result == UR_RESULT_SUCCESS ? static_cast<int>(found) : -1;
  };
  const int all = static_cast<int>(all_devices().size());
  EXPECT_EQ(count("Heddle:gpu"), all);
  EXPECT_EQ(count("!*:0"), all - 1);
  EXPECT_EQ(count("opencl:*;heddle:0,99"), 1);
  EXPECT_EQ(count("heddle:"), -1);
}

}  // namespace
