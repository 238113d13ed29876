// Programs, kernels and command buffers.
#include <cstdlib>

#include "fixture.h"
#include "kernels.h"

namespace {

using Ints = std::vector<int>;

struct Kernels : Ur {
  /// `add` or `multiply`.
  ur_kernel_handle_t arithmetic(const char* name, ur_mem_handle_t values, int operand) {
    ur_kernel_handle_t kernel = make_kernel(name);
    ok(urKernelSetArgMemObj(kernel, 0, nullptr, values));
    ok(urKernelSetArgValue(kernel, 1, sizeof operand, nullptr, &operand));
    return kernel;
  }

  ur_exp_command_buffer_handle_t record(ur_device_handle_t on, bool is_updatable, bool is_in_order) {
    const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, is_updatable,
                                            is_in_order};
    ur_exp_command_buffer_handle_t made = nullptr;
    ok(urCommandBufferCreateExp(context, on, &desc, &made));
    return own(made, urCommandBufferReleaseExp);
  }

  const size_t zero = 0;
  const size_t four = 4;
};

TEST_F(Kernels, TakeValuesPointersAndNullBuffers) {
  ur_kernel_handle_t kernel = make_kernel("take_values");
  auto* sum = make_shared<double>(1);
  const char small = 3;
  const Mixed mixed{20, 0.25, {0, 0, 400}};
  const double real = 5000;
  ok(urKernelSetArgPointer(kernel, 0, nullptr, sum));
  ok(urKernelSetArgValue(kernel, 1, sizeof small, nullptr, &small));
  ok(urKernelSetArgValue(kernel, 2, sizeof mixed, nullptr, &mixed));
  ok(urKernelSetArgValue(kernel, 3, sizeof real, nullptr, &real));
  EXPECT_REFUSAL(INVALID_KERNEL_ARGS, launch(queue, kernel, 1));
  ok(urKernelSetArgMemObj(kernel, 4, nullptr, nullptr));
  EXPECT_REFUSAL(INVALID_KERNEL_ARGUMENT_INDEX, urKernelSetArgValue(kernel, 5, 1, nullptr, &small));
  EXPECT_REFUSAL(INVALID_KERNEL_ARGUMENT_SIZE, urKernelSetArgValue(kernel, 3, 1, nullptr, &small));
  EXPECT_REFUSAL(INVALID_KERNEL_ARGUMENT_SIZE, urKernelSetArgLocal(kernel, 3, 8, nullptr));
  for (ur_queue_handle_t on : queues) {
    *sum = 0;
    ok(launch(on, kernel, 1));
    ok(urQueueFinish(on));
    EXPECT_EQ(*sum, 5423.25);
  }
}

TEST_F(Kernels, SeeOffsetsAndTheChosenLocalSize) {
  const size_t offset[] = {size_t{1} << 40, 7, 300};
  const size_t global[] = {6, 4, 2};
  const size_t local[] = {3, 2, 2};
  auto* ids = make_shared<size_t>(4 * 48);
  ur_kernel_handle_t kernel = make_kernel("note_ids");
  ok(urKernelSetArgPointer(kernel, 0, nullptr, ids));
  ok(urEnqueueKernelLaunch(queue, kernel, 3, offset, global, local, 0, nullptr, NO_EVENTS));
  ok(urQueueFinish(queue));
  for (size_t item = 0; item < 48; ++item) {
    const std::vector<size_t> expected{offset[0] + item % 6, offset[1] + item / 6 % 4, offset[2] + item / 24, 12};
    EXPECT_EQ(std::vector(ids + 4 * item, ids + 4 * item + 4), expected);
  }
  const size_t uneven[] = {4, 2, 2};
  const size_t wrapping[] = {SIZE_MAX, 0, 0};
  EXPECT_REFUSAL(INVALID_WORK_GROUP_SIZE,
                 urEnqueueKernelLaunch(queue, kernel, 3, offset, global, uneven, 0, nullptr, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_VALUE,
                 urEnqueueKernelLaunch(queue, kernel, 3, wrapping, global, local, 0, nullptr, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_WORK_DIMENSION,
                 urEnqueueKernelLaunch(queue, kernel, 4, offset, global, local, 0, nullptr, NO_EVENTS));
}

TEST_F(Kernels, GetLocalMemoryThatDoesNotOverlap) {
  constexpr size_t kGroup = 33;
  constexpr size_t kItems = 2 * kGroup;
  ur_kernel_handle_t kernel = make_kernel("mirror");
  ok(urKernelSetArgLocal(kernel, 0, kGroup, nullptr));
  ok(urKernelSetArgLocal(kernel, 2, kGroup * sizeof(double), nullptr));
  const ur_kernel_launch_property_t memory{UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY,
                                           {.workgroup_mem_size = kGroup * sizeof(int)}};
  for (ur_queue_handle_t on : queues) {
    ur_mem_handle_t values = make_buffer(counting(kItems));
    ok(urKernelSetArgMemObj(kernel, 1, nullptr, values));
    ok(urEnqueueKernelLaunch(on, kernel, 1, nullptr, &kItems, &kGroup, 1, &memory, NO_EVENTS));
    const Ints result = read(on, values);
    for (size_t item = 0; item < kItems; ++item) {
      const size_t other = kGroup - 1 - item % kGroup;
      EXPECT_EQ(size_t(result[item]), 101002 * other + item / kGroup * kGroup);
    }
  }
  EXPECT_REFUSAL(INVALID_WORK_GROUP_SIZE,
                 urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &kItems, &kItems, 0, nullptr, NO_EVENTS));
  for (const size_t size : {size_t{1} << 20, SIZE_MAX}) {
    ok(urKernelSetArgLocal(kernel, 2, size, nullptr));
    EXPECT_REFUSAL(OUT_OF_RESOURCES, launch(queue, kernel, 1));
  }
}

TEST_F(Kernels, SampleOneImageAndWriteAnother) {
  uint8_t texels[] = {255, 0, 255, 255};
  ur_kernel_handle_t kernel = make_kernel("sample");
  ur_mem_handle_t from =
      make_image(UR_MEM_TYPE_IMAGE2D, {4, 1, 1}, {UR_IMAGE_CHANNEL_ORDER_R, UR_IMAGE_CHANNEL_TYPE_UNORM_INT8}, texels);
  ur_mem_handle_t to =
      make_image(UR_MEM_TYPE_IMAGE2D, {4, 1, 1}, {UR_IMAGE_CHANNEL_ORDER_R, UR_IMAGE_CHANNEL_TYPE_FLOAT});
  ok(urKernelSetArgMemObj(kernel, 0, nullptr, to));
  ok(urKernelSetArgMemObj(kernel, 1, nullptr, from));
  for (ur_queue_handle_t on : queues) {
    for (const auto mode : {UR_SAMPLER_ADDRESSING_MODE_CLAMP, UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE}) {
      const ur_sampler_desc_t desc{UR_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, false, mode};
      ur_sampler_handle_t sampler = nullptr;
      ok(urSamplerCreate(context, &desc, &sampler));
      ok(urKernelSetArgSampler(kernel, 2, nullptr, sampler));
      ok(urSamplerRelease(sampler));
      ok(launch(on, kernel, 4));
      ok(urQueueFinish(on));
      std::vector<float> result(4);
      ok(urEnqueueMemImageRead(queue, to, true, {}, {4, 1, 1}, 0, 0, result.data(), NO_EVENTS));
      EXPECT_EQ(result, (std::vector<float>{mode == UR_SAMPLER_ADDRESSING_MODE_CLAMP ? 0.0F : 1.0F, 1, 0, 1}));
    }
  }
}

TEST_F(Kernels, FollowABufferFromDeviceToDeviceWithNoEvents) {
  constexpr int kRounds = 20;
  constexpr size_t kItems = 50'000;
  ur_mem_handle_t values = make_buffer(counting(kItems));
  ur_kernel_handle_t kernel = arithmetic("add", values, 1);
  for (int round = 0; round < kRounds; ++round) ok(launch(queues[round % queues.size()], kernel, kItems));
  for (ur_queue_handle_t on : queues) EXPECT_EQ(read(on, values), counting(kItems, kRounds));
}

TEST_F(Kernels, WriteSubBuffersOnDifferentDevices) {
  ur_mem_handle_t whole = make_buffer(Ints(6));
  for (int half = 0; half < 2; ++half) {
    const ur_buffer_region_t region{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, (1 + 2 * half) * sizeof(int),
                                    2 * sizeof(int)};
    ur_mem_handle_t part = nullptr;
    ok(urMemBufferPartition(whole, 0, UR_BUFFER_CREATE_TYPE_REGION, &region, &part));
    ok(launch(queues[half % queues.size()], arithmetic("add", part, half + 1), 2));
    ok(urMemRelease(part));
  }
  EXPECT_EQ(read(queue, whole), (Ints{0, 1, 1, 2, 2, 0}));
}

TEST_F(Kernels, ShareVariablesWithTheHostOnEachDevice) {
  ur_program_handle_t program = built_program();
  ur_kernel_handle_t kernel = make_kernel("use_table", program);
  ur_mem_handle_t seen = make_buffer(Ints(4));
  ok(urKernelSetArgMemObj(kernel, 0, nullptr, seen));
  const int written = 50;
  Ints table(4);
  for (ur_queue_handle_t on : queues) {
    ok(urEnqueueDeviceGlobalVariableWrite(on, program, "table", false, 4, 8, &written, NO_EVENTS));
    ok(launch(on, kernel, 4));
    ok(urEnqueueDeviceGlobalVariableRead(on, program, "table", true, 16, 0, table.data(), NO_EVENTS));
    EXPECT_EQ(read(on, seen), (Ints{1, 2, 50, 4}));
    EXPECT_EQ(table, (Ints{2, 3, 51, 5}));
  }
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueDeviceGlobalVariableRead(queue, program, "table", true, 4, SIZE_MAX,
                                                                 table.data(), NO_EVENTS));
  EXPECT_REFUSAL(INVALID_VALUE,
                 urEnqueueDeviceGlobalVariableRead(queue, program, "absent", true, 4, 0, table.data(), NO_EVENTS));
}

TEST_F(Kernels, MeetInACooperativeLaunch) {
  ur_kernel_handle_t kernel = make_kernel("meet");
  ur_mem_handle_t arrived = make_buffer({0});
  ok(urKernelSetArgMemObj(kernel, 0, nullptr, arrived));
  const size_t one = 1;
  uint32_t most = 0;
  ok(urKernelSuggestMaxCooperativeGroupCount(kernel, device, 1, &one, 0, &most));
  const ur_kernel_launch_property_t together{UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE, {.cooperative = 1}};
  const auto meet = [&](size_t groups) {
    return urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &groups, &one, 1, &together, NO_EVENTS);
  };
  EXPECT_REFUSAL(OUT_OF_RESOURCES, meet(most + 1));
  const int groups = std::min<int>(most, 8);
  ok(meet(groups));
  EXPECT_EQ(read(queue, arrived), Ints{groups});
}

TEST_F(Kernels, OverlapOnAnOutOfOrderQueueUpToABarrier) {
  constexpr unsigned kLaunches = 3;
  ur_queue_handle_t unordered = make_queue(device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  ur_kernel_handle_t kernel = make_kernel("await_launches");
  ur_mem_handle_t counts = make_buffer({0, 0});
  ok(urKernelSetArgMemObj(kernel, 0, nullptr, counts));
  ok(urKernelSetArgValue(kernel, 1, sizeof kLaunches, nullptr, &kLaunches));
  for (unsigned count = 0; count < kLaunches; ++count) ok(launch(unordered, kernel, 1));
  ok(urEnqueueEventsWaitWithBarrier(unordered, NO_EVENTS));
  EXPECT_EQ(read(unordered, counts), (Ints{kLaunches, kLaunches}));
}

TEST_F(Kernels, AreLinkedAndComeBackAsABinary) {
  const ur_program_handle_t parts[] = {load(read_container("link_caller")), load(read_container("link_callee"))};
  EXPECT_REFUSAL(PROGRAM_BUILD_FAILURE, urProgramBuild(context, parts[0], nullptr));
  for (ur_program_handle_t part : parts) ok(urProgramCompile(context, part, nullptr));
  ur_kernel_handle_t kernel = nullptr;
  EXPECT_REFUSAL(INVALID_PROGRAM_EXECUTABLE, urKernelCreate(parts[0], "call_scale", &kernel));

  ur_program_handle_t linked = nullptr;
  EXPECT_REFUSAL(PROGRAM_LINK_FAILURE, urProgramLink(context, 1, parts, nullptr, &linked));
  char log[256];
  ok(urProgramGetBuildInfo(own(linked, urProgramRelease), device, UR_PROGRAM_BUILD_INFO_LOG, sizeof log, log, nullptr));
  EXPECT_NE(std::string(log).find("scale"), std::string::npos) << log;

  ok(urProgramLink(context, 2, parts, nullptr, &linked));
  std::vector<size_t> sizes(all_devices().size());
  ok(urProgramGetInfo(linked, UR_PROGRAM_INFO_BINARY_SIZES, sizes.size() * sizeof(size_t), sizes.data(), nullptr));
  std::string binary(sizes[0], '\0');
  std::vector<char*> binaries(sizes.size(), binary.data());
  ok(urProgramGetInfo(linked, UR_PROGRAM_INFO_BINARIES, binaries.size() * sizeof(char*), binaries.data(), nullptr));
  ur_program_handle_t reloaded = load(binary);
  ok(urProgramBuild(context, reloaded, nullptr));
  EXPECT_REFUSAL(INVALID_KERNEL_NAME, urKernelCreate(reloaded, "absent", &kernel));

  ur_mem_handle_t values = make_buffer({1, 2});
  for (ur_program_handle_t program : {own(linked, urProgramRelease), reloaded}) {
    kernel = make_kernel("call_scale", program);
    ok(urKernelSetArgMemObj(kernel, 0, nullptr, values));
    ok(launch(queue, kernel, 2));
  }
  EXPECT_EQ(read(queue, values), (Ints{49, 98}));
}

TEST_F(Kernels, AreNotLoadedFromADamagedBinary) {
  const std::string whole = read_container("link_callee");
  const auto create = [&](const std::string& bytes) {
    size_t size = bytes.size();
    const auto* start = reinterpret_cast<const uint8_t*>(bytes.data());
    ur_program_handle_t program = nullptr;
    return urProgramCreateWithBinary(context, 1, &device, &size, &start, nullptr, &program);
  };
  for (size_t at = 0; at < whole.size(); at += 1 + at / 16) {
    std::string damaged = whole;
    damaged[at] ^= 0x10;
    EXPECT_REFUSAL(INVALID_BINARY, create(damaged)) << at;
    EXPECT_REFUSAL(INVALID_BINARY, create(whole.substr(0, at))) << at;
  }
}

TEST_F(Kernels, AreReplayedFromACommandBuffer) {
  for (size_t index = 0; index < queues.size(); ++index) {
    ur_mem_handle_t values = make_buffer(Ints(4));
    ur_exp_command_buffer_handle_t commands = record(all_devices()[index], false, false);
    Ints input = counting(4);
    Ints output(4);
    ur_exp_command_buffer_sync_point_t last = 0;
    ok(urCommandBufferAppendMemBufferWriteExp(commands, values, 0, 8, input.data(), 0, nullptr, 0, nullptr, &last,
                                              nullptr, nullptr));
    for (ur_kernel_handle_t kernel : {arithmetic("add", values, 1), arithmetic("multiply", values, 10)}) {
      ok(urCommandBufferAppendKernelLaunchExp(commands, kernel, 1, &zero, &four, nullptr, 0, nullptr, 1, &last, 0,
                                              nullptr, &last, nullptr, nullptr));
    }
    const auto append_read = [&](ur_exp_command_buffer_sync_point_t after) {
      return urCommandBufferAppendMemBufferReadExp(commands, values, 0, 16, output.data(), 1, &after, 0, nullptr,
                                                   nullptr, nullptr, nullptr);
    };
    EXPECT_REFUSAL(INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, append_read(last + 1));
    ok(append_read(last));
    EXPECT_REFUSAL(INVALID_OPERATION, urEnqueueCommandBufferExp(queues[index], commands, NO_EVENTS));
    ok(urCommandBufferFinalizeExp(commands));
    EXPECT_REFUSAL(INVALID_OPERATION, append_read(last));

    for (const Ints& expected : {Ints{10, 20, 10, 10}, Ints{60, 20, 110, 110}}) {
      ok(urEnqueueCommandBufferExp(queues[index], commands, NO_EVENTS));
      ok(urQueueFinish(queues[index]));
      EXPECT_EQ(output, expected);
      EXPECT_EQ(read(queues.back(), values), expected);
      input[0] = 5;
    }
  }
}

TEST_F(Kernels, AreUpdatedInACommandBuffer) {
  ur_mem_handle_t values = make_buffer(Ints(4));
  ur_kernel_handle_t multiply = arithmetic("multiply", values, 0);
  ur_exp_command_buffer_handle_t commands = record(device, true, true);
  ur_exp_command_buffer_command_handle_t command = nullptr;
  ok(urCommandBufferAppendKernelLaunchExp(commands, arithmetic("add", values, 2), 1, &zero, &four, nullptr, 1,
                                          &multiply, 0, nullptr, 0, nullptr, nullptr, nullptr, &command));
  ok(urCommandBufferFinalizeExp(commands));
  ok(urEnqueueCommandBufferExp(queue, commands, NO_EVENTS));

  const int factor = 9;
  size_t two = 2;
  ur_exp_command_buffer_update_value_arg_desc_t argument{
      .argIndex = 1, .argSize = sizeof factor, .pNewValueArg = &factor};
  const ur_exp_command_buffer_update_kernel_launch_desc_t update{.hCommand = command,
                                                                 .hNewKernel = multiply,
                                                                 .numNewValueArgs = 1,
                                                                 .newWorkDim = 1,
                                                                 .pNewValueArgList = &argument,
                                                                 .pNewGlobalWorkOffset = &two,
                                                                 .pNewGlobalWorkSize = &two};
  argument.argIndex = 2;
  EXPECT_REFUSAL(INVALID_KERNEL_ARGUMENT_INDEX, urCommandBufferUpdateKernelLaunchExp(commands, 1, &update));
  ok(urEnqueueCommandBufferExp(queue, commands, NO_EVENTS));
  argument.argIndex = 1;
  ok(urCommandBufferUpdateKernelLaunchExp(commands, 1, &update));
  ok(urEnqueueCommandBufferExp(queue, commands, NO_EVENTS));
  EXPECT_EQ(read(queue, values), (Ints{4, 4, 36, 36}));
}

TEST_F(Kernels, KeepToASubDevicesComputeUnits) {
  ur_device_handle_t parent = all_devices().back();
  if (ask<uint32_t>(urDeviceGetInfo, parent, UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES) == 0) GTEST_SKIP();
  ur_device_partition_property_t share{UR_DEVICE_PARTITION_BY_COUNTS, {.count = UINT32_MAX}};
  const ur_device_partition_properties_t properties{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES, nullptr, &share, 1};
  ur_device_handle_t part = nullptr;
  EXPECT_REFUSAL(INVALID_DEVICE_PARTITION_COUNT, urDevicePartition(parent, &properties, 1, &part, nullptr));
  share.value.count = 1;
  ok(urDevicePartition(parent, &properties, 1, &part, nullptr));
  EXPECT_EQ(ask<uint32_t>(urDeviceGetInfo, own(part, urDeviceRelease), UR_DEVICE_INFO_MAX_COMPUTE_UNITS), 1U);
  ur_queue_handle_t on = make_queue(part);
  ur_mem_handle_t counts = make_buffer({0, 0});
  ur_kernel_handle_t kernel = make_kernel("count_running");
  const size_t groups = 4096;
  const size_t one = 1;
  ok(urKernelSetArgMemObj(kernel, 0, nullptr, counts));
  ok(urEnqueueKernelLaunch(on, kernel, 1, nullptr, &groups, &one, 0, nullptr, NO_EVENTS));
  EXPECT_EQ(read(on, counts), (Ints{0, 1}));
}

using KernelsDeathTest = Kernels;

// A fault lasts, so it needs a process of its own.
TEST_F(KernelsDeathTest, AFaultFailsEventsAndStillLetsThemBeReleased) {
  const auto run = [&] {
    const size_t one = 1;
    ur_event_handle_t event = nullptr;
    urEnqueueKernelLaunch(queue, make_kernel("fail"), 1, nullptr, &one, nullptr, 0, nullptr, 0, nullptr, &event);
    EXPECT_REFUSAL(DEVICE_LOST, urQueueFinish(queue));
    if (event != nullptr) {
      EXPECT_EQ(ask<ur_event_status_t>(urEventGetInfo, event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS),
                UR_EVENT_STATUS_ERROR);
      ok(urEventRelease(event));
    }
    TearDown();
    std::exit(HasFailure() ? 1 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

}  // namespace
