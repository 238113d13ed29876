// Copies, fills and hints, on a queue and in a command buffer, and the calls that order them.
#include <algorithm>
#include <thread>
#include <utility>

#include "fixture.h"

namespace {

using Ints = std::vector<int>;

// Each source and target is a square of 4 by 4 ints. A source holds 1 to 16, and a target starts as zeros.
constexpr size_t kPitch = 4 * sizeof(int);
constexpr size_t kBytes = 4 * kPitch;

/// The source's ints 1 and 2, at the target's 2 and 3.
const Ints kRun{0, 0, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
/// The source's 2 by 2 ints from (1, 2), at the target's (2, 1). The source is taken as two slices of two rows.
const Ints kSquare{0, 0, 0, 0, 0, 0, 10, 11, 0, 0, 14, 15, 0, 0, 0, 0};
constexpr ur_rect_offset_t kFrom{4, 0, 1};
constexpr ur_rect_offset_t kTo{8, 1, 0};
constexpr ur_rect_region_t kRegion{8, 2, 1};

struct Transfers : Ur {
  void SetUp() override {
    Ur::SetUp();
    from = make_buffer(from_host);
    to = make_buffer(to_host);
  }

  /// Records one command with `append`, which takes `arguments` after the command buffer, and runs it.
  void replay(auto append, auto... arguments) {
    const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
    const auto commands = made<ur_exp_command_buffer_handle_t>(urCommandBufferCreateExp, context, device, &desc);
    own(commands, urCommandBufferReleaseExp);
    ok(append(commands, arguments..., 0, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
    ok(urCommandBufferFinalizeExp(commands));
    ok(urEnqueueCommandBufferExp(queue, commands, NO_EVENTS));
    ok(urQueueFinish(queue));
  }

  /// What the target buffer holds, which is then cleared.
  Ints take_target() {
    const Ints values = read(queues.back(), to);
    ok(urEnqueueMemBufferWrite(queue, to, true, 0, kBytes, Ints(16).data(), NO_EVENTS));
    return values;
  }

  Ints from_host = counting(16, 1);
  Ints to_host = Ints(16);
  ur_mem_handle_t from = nullptr;
  ur_mem_handle_t to = nullptr;
};

TEST_F(Transfers, GoBetweenBuffers) {
  ok(urEnqueueMemBufferCopy(queue, from, to, 4, 8, 8, NO_EVENTS));
  EXPECT_EQ(take_target(), kRun);
  replay(urCommandBufferAppendMemBufferCopyExp, from, to, 4, 8, 8);
  EXPECT_EQ(take_target(), kRun);

  ok(urEnqueueMemBufferCopyRect(queue, from, to, kFrom, kTo, kRegion, kPitch, 2 * kPitch, kPitch, kBytes, NO_EVENTS));
  EXPECT_EQ(take_target(), kSquare);
  replay(urCommandBufferAppendMemBufferCopyRectExp, from, to, kFrom, kTo, kRegion, kPitch, 2 * kPitch, kPitch, kBytes);
  EXPECT_EQ(take_target(), kSquare);

  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueMemBufferCopy(queue, from, to, 0, 4, kBytes, NO_EVENTS));
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueMemBufferCopyRect(queue, from, to, kFrom, kTo, kRegion, 4, 0, 0, 0, NO_EVENTS));
  EXPECT_EQ(take_target(), Ints(16));
}

TEST_F(Transfers, RectanglesGoBetweenABufferAndTheHost) {
  ok(urEnqueueMemBufferReadRect(queue, from, true, kFrom, kTo, kRegion, kPitch, 2 * kPitch, kPitch, kBytes,
                                to_host.data(), NO_EVENTS));
  EXPECT_EQ(std::exchange(to_host, Ints(16)), kSquare);
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueMemBufferReadRect(queue, from, true, kFrom, {}, kRegion, kPitch, kBytes, 0, 0,
                                                          to_host.data(), NO_EVENTS));
  replay(urCommandBufferAppendMemBufferReadRectExp, from, kFrom, kTo, kRegion, kPitch, 2 * kPitch, kPitch, kBytes,
         to_host.data());
  EXPECT_EQ(to_host, kSquare);
  ok(urEnqueueMemBufferWriteRect(queue, to, true, kTo, kFrom, kRegion, kPitch, kBytes, kPitch, 2 * kPitch,
                                 from_host.data(), NO_EVENTS));
  EXPECT_EQ(take_target(), kSquare);
  replay(urCommandBufferAppendMemBufferWriteRectExp, to, kTo, kFrom, kRegion, kPitch, kBytes, kPitch, 2 * kPitch,
         from_host.data());
  EXPECT_EQ(take_target(), kSquare);
}

TEST_F(Transfers, RowsAndPatternsReachUsmAndBuffers) {
  int* const shared = make_shared<int>(16);
  const auto take_shared = [&] {
    const Ints values(shared, shared + 16);
    std::fill_n(shared, 16, 0);
    return values;
  };
  ok(urEnqueueUSMMemcpy2D(queue, true, shared + 6, kPitch, &from_host[9], kPitch, 8, 2, NO_EVENTS));
  EXPECT_EQ(take_shared(), kSquare);
  EXPECT_REFUSAL(INVALID_SIZE, urEnqueueUSMMemcpy2D(queue, true, shared, 4, from_host.data(), kPitch, 8, 2, NO_EVENTS));
  replay(urCommandBufferAppendUSMMemcpyExp, shared + 2, &from_host[1], 8);
  EXPECT_EQ(take_shared(), kRun);

  const Ints twice{0, 0, 2, 3, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  replay(urCommandBufferAppendUSMFillExp, shared + 2, &from_host[1], 8, 16);
  EXPECT_EQ(take_shared(), twice);
  replay(urCommandBufferAppendMemBufferFillExp, to, &from_host[1], 8, 8, 16);
  EXPECT_EQ(take_target(), twice);
}

TEST_F(Transfers, HintsKeepTheContentsAndStayWithinTheAllocation) {
  int* const shared = make_shared<int>(16);
  std::ranges::copy(from_host, shared);
  const ur_event_handle_t events[] = {
      made<ur_event_handle_t>(urEnqueueUSMAdvise, queue, shared, kBytes, UR_USM_ADVICE_FLAG_SET_READ_MOSTLY),
      made<ur_event_handle_t>(urEnqueueUSMPrefetch, queue, shared, kBytes, UR_USM_MIGRATION_FLAG_HOST_TO_DEVICE, 0,
                              nullptr)};
  ok(urEventWait(2, events));
  EXPECT_EQ(ask<ur_command_t>(urEventGetInfo, own(events[0], urEventRelease), UR_EVENT_INFO_COMMAND_TYPE),
            UR_COMMAND_USM_ADVISE);
  EXPECT_EQ(ask<ur_command_t>(urEventGetInfo, own(events[1], urEventRelease), UR_EVENT_INFO_COMMAND_TYPE),
            UR_COMMAND_USM_PREFETCH);
  replay(urCommandBufferAppendUSMAdviseExp, shared, kBytes, UR_USM_ADVICE_FLAG_CLEAR_READ_MOSTLY);
  replay(urCommandBufferAppendUSMPrefetchExp, shared, kBytes, UR_USM_MIGRATION_FLAG_DEVICE_TO_HOST);
  EXPECT_EQ(Ints(shared, shared + 16), from_host);

  for (const size_t size : {size_t{0}, kBytes + 1}) {
    EXPECT_REFUSAL(INVALID_SIZE, urEnqueueUSMAdvise(queue, shared, size, UR_USM_ADVICE_FLAG_DEFAULT, nullptr));
    EXPECT_REFUSAL(INVALID_SIZE,
                   urEnqueueUSMPrefetch(queue, shared, size, UR_USM_MIGRATION_FLAG_HOST_TO_DEVICE, NO_EVENTS));
  }
  EXPECT_REFUSAL(INVALID_ENUMERATION,
                 urEnqueueUSMPrefetch(queue, shared, kBytes, UR_USM_MIGRATION_FLAGS_MASK, NO_EVENTS));
}

TEST_F(Transfers, ACommandBufferKeepsItsDescriptionAndAHintOrdersItsNeighbours) {
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, true, false};
  const auto commands = made<ur_exp_command_buffer_handle_t>(urCommandBufferCreateExp, context, device, &desc);
  const auto kept = ask<ur_exp_command_buffer_desc_t>(
      urCommandBufferGetInfoExp, own(commands, urCommandBufferReleaseExp), UR_EXP_COMMAND_BUFFER_INFO_DESCRIPTOR);
  EXPECT_TRUE(kept.isUpdatable && !kept.isInOrder);

  constexpr size_t kLong = 4 << 20;
  auto* bytes = make_shared<char>(kLong);
  auto* last = make_shared<char>(1);
  ur_exp_command_buffer_sync_point_t point = 0;
  ok(urCommandBufferAppendUSMFillExp(commands, bytes, "x", 1, kLong, 0, nullptr, 0, nullptr, &point, nullptr, nullptr));
  ok(urCommandBufferAppendUSMAdviseExp(commands, last, 1, UR_USM_ADVICE_FLAG_DEFAULT, 1, &point, 0, nullptr, &point,
                                       nullptr, nullptr));
  ok(urCommandBufferAppendUSMPrefetchExp(commands, last, 1, UR_USM_MIGRATION_FLAG_HOST_TO_DEVICE, 1, &point, 0, nullptr,
                                         &point, nullptr, nullptr));
  ok(urCommandBufferAppendUSMMemcpyExp(commands, last, bytes + kLong - 1, 1, 1, &point, 0, nullptr, nullptr, nullptr,
                                       nullptr));
  ok(urCommandBufferFinalizeExp(commands));
  EXPECT_EQ(*last, 0);
  ok(urEnqueueCommandBufferExp(queue, commands, NO_EVENTS));
  ok(urQueueFinish(queue));
  EXPECT_EQ(*last, 'x');
}

/// A long fill, whose last byte shows whether something waited for it.
struct Ordering : Ur {
  static constexpr size_t kLong = 8 << 20;

  void SetUp() override {
    Ur::SetUp();
    bytes = static_cast<char*>(made<void*>(urUSMHostAlloc, context, nullptr, nullptr, kLong));
    bytes[kLong - 1] = 0;
  }

  ur_event_handle_t fill(ur_queue_handle_t on, char value) {
    return own(made<ur_event_handle_t>(urEnqueueUSMFill, on, bytes, 1, &value, kLong, 0, nullptr), urEventRelease);
  }

  char read_last(ur_queue_handle_t on) {
    char last = 0;
    ok(urEnqueueUSMMemcpy(on, true, &last, bytes + kLong - 1, 1, NO_EVENTS));
    return last;
  }

  char* bytes = nullptr;
};

TEST_F(Ordering, ABarrierHoldsLaterCommandsForEarlierOnesOrForItsEvents) {
  static constexpr ur_exp_enqueue_ext_properties_t kProperties{UR_STRUCTURE_TYPE_EXP_ENQUEUE_EXT_PROPERTIES};
  const auto extended =
      +[](ur_queue_handle_t on, uint32_t count, const ur_event_handle_t* list, ur_event_handle_t* event) {
        return urEnqueueEventsWaitWithBarrierExt(on, &kProperties, count, list, event);
      };
  ur_queue_handle_t unordered = make_queue(device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  char value = 'a';
  for (const auto barrier : {&urEnqueueEventsWaitWithBarrier, extended}) {
    fill(unordered, ++value);
    ok(barrier(unordered, NO_EVENTS));
    EXPECT_EQ(read_last(unordered), value);

    ur_event_handle_t elsewhere = fill(queues.back(), ++value);
    ok(barrier(unordered, 1, &elsewhere, nullptr));
    EXPECT_EQ(read_last(unordered), value);
    EXPECT_REFUSAL(INVALID_EVENT_WAIT_LIST, barrier(unordered, 1, nullptr, nullptr));
  }
}

TEST_F(Ordering, AWaitWithNoEventsEndsAfterAllEarlierCommands) {
  ur_queue_handle_t unordered = make_queue(device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  fill(unordered, 'x');
  const auto marker = own(made<ur_event_handle_t>(urEnqueueEventsWait, unordered, 0, nullptr), urEventRelease);
  ok(urEventWait(1, &marker));
  EXPECT_EQ(bytes[kLong - 1], 'x');
}

TEST_F(Ordering, TheHostWaitsForEveryEventOfAList) {
  const auto early = own(made<ur_event_handle_t>(urEnqueueEventsWait, make_queue(device), 0, nullptr), urEventRelease);
  const ur_event_handle_t events[] = {early, fill(queue, 'x')};
  ok(urEventWait(2, events));
  EXPECT_EQ(bytes[kLong - 1], 'x');
  EXPECT_REFUSAL(INVALID_VALUE, urEventWait(0, events));
}

TEST_F(Ordering, FlushedWorkFinishesWithNoWait) {
  ur_queue_handle_t batched = make_queue(device, UR_QUEUE_FLAG_SUBMISSION_BATCHED);
  ur_event_handle_t event = fill(batched, 'x');
  ok(urQueueFlush(batched));
  while (ask<ur_event_status_t>(urEventGetInfo, event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS) !=
         UR_EVENT_STATUS_COMPLETE)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_EQ(bytes[kLong - 1], 'x');
  EXPECT_REFUSAL(INVALID_NULL_HANDLE, urQueueFlush(nullptr));
}

}  // namespace
