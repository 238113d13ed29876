// The core's in-order queues, events and fences.
#include <atomic>
#include <random>
#include <thread>

#include "core/fork.h"
#include "fixtures.h"

namespace heddle {
namespace {

TEST(Queue, TheDefaultQueueAndBlockingOnesWaitForEachOther) {
  Queue& standard = *device().default_queue();
  const auto first = new_queue(QueueKind::blocking);
  const auto second = new_queue(QueueKind::blocking);
  Gate gate;
  Trace trace;
  first->submit(gate.command());
  first->submit(trace.note(1));
  EXPECT_FALSE(standard.is_idle());
  EXPECT_TRUE(second->is_idle());
  standard.submit(trace.note(2));
  second->submit(trace.note(3));
  standard.submit(trace.note(4));
  first->submit(trace.note(5));
  gate.open();
  standard.synchronize();
  EXPECT_EQ(trace.values, (std::vector{1, 2, 3, 4, 5}));
}

TEST(Queue, MoreStalledQueuesThanWorkersHoldUpNoOther) {
  Gate gate;
  for (int count = 0; count < 6; ++count) new_queue()->submit(gate.command());
  device().default_queue()->submit(gate.command());
  const auto free = new_queue();
  Trace trace;
  free->submit(trace.note(1));
  free->synchronize();
  EXPECT_EQ(trace.values.size(), 1u);
  gate.open();
  device().synchronize();
}

TEST(Queue, TheDeviceStillWaitsForADestroyedOne) {
  Gate gate;
  Trace trace;
  auto queue = new_queue();
  queue->submit(gate.command());
  queue->submit(trace.note(1));
  queue.reset();
  const std::jthread opener([&] { gate.open(); });
  device().synchronize();
  EXPECT_EQ(trace.values.size(), 1u);
}

TEST(Queue, AHostCallNeverRunsOnTheWaitingThread) {
  const auto queue = new_queue();
  for (int round = 0; round < 100; ++round) {
    std::thread::id caller;
    queue->submit({HostCall{[&] { caller = std::this_thread::get_id(); }}});
    queue->synchronize();
    ASSERT_NE(caller, std::this_thread::get_id());
  }
}

TEST(Queue, AFullBacklogBlocksTheSubmitter) {
  constexpr int kCommands = 20'000;
  const auto queue = new_queue();
  Gate gate;
  queue->submit(gate.command());
  int done = 0;
  auto submitter = std::async(std::launch::async, [&] {
    for (int turn = 0; turn < kCommands; ++turn) queue->submit({HostCall{[&done, turn] { done += done == turn; }}});
  });
  EXPECT_EQ(submitter.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  gate.open();
  submitter.get();
  queue->synchronize();
  EXPECT_EQ(done, kCommands);
}

TEST(Queue, ACopyIsFinishedWithPageableMemoryAndReadsPinnedMemoryInTurn) {
  const auto queue = new_queue();
  const Buffer target(8);
  const Buffer pinned(4, MemoryKind::pinned);
  int pageable = 1;
  Gate gate;
  queue->submit(gate.command());
  queue->submit_copy(copy_command(target.data(), &pageable, 4));
  queue->submit_copy(copy_command(target.data() + 4, pinned.data(), 4));
  pageable = *pinned.data<int>() = 2;
  gate.open();
  std::array<int, 2> result{};
  queue->submit_copy(copy_command(result.data(), target.data(), 8));
  EXPECT_EQ(result, (std::array{1, 2}));
}

TEST(Queue, TheChildOfAForkHasWorkersToo) {
  const auto queue = new_queue();
  Trace trace;
  const auto count_calls = [&] {
    queue->submit(trace.note(1));
    queue->synchronize();
    return static_cast<int>(trace.values.size());
  };
  GTEST_FLAG_SET(death_test_style, "fast");
  // The fork races with the worker that ran the last call.
  for (int round = 0; round < 50; ++round) {
    const int calls = count_calls();
    ASSERT_EXIT((alarm(60), std::_Exit(count_calls() - calls)), testing::ExitedWithCode(1), "");
  }
}

TEST(Queue, TheChildOfAForkKnowsThatWorkWasUnderWay) {
  const auto queue = new_queue();
  std::promise<void> started;
  Gate gate;
  queue->submit({HostCall{[&, stall = std::get<HostCall>(gate.command().work).function] {
    started.set_value();
    stall();
  }}});
  started.get_future().wait();
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(std::_Exit(was_forked_during_a_call()), testing::ExitedWithCode(1), "");
  gate.open();
  queue->synchronize();
}

TEST(Event, AWaitMeansTheRecordBeforeIt) {
  const auto event = new_event();
  const auto first = new_queue();
  const auto second = new_queue(QueueKind::non_blocking, 1);
  EXPECT_TRUE(event->is_done());
  EXPECT_FAILS(invalid_handle, second->submit({Signal{event}}));
  Gate gate;
  Trace trace;
  first->submit(gate.command());
  first->submit(trace.note(1));
  first->submit({Signal{event}});
  EXPECT_FALSE(event->is_done());
  second->submit({Wait{event}});
  second->submit(trace.note(2));
  new_queue()->submit({Signal{event}});
  EXPECT_TRUE(event->is_done());
  gate.open();
  second->synchronize();
  EXPECT_EQ(trace.values, (std::vector{1, 2}));
}

TEST(Fence, ItsTimeIsWhenItWasReached) {
  const auto queue = new_queue();
  const auto start = queue->record(true);
  Gate gate;
  queue->submit(gate.command());
  const auto end = queue->record(true);
  std::promise<uint64_t> notified;
  on_completion(end, [&] { notified.set_value(device().now_ns()); });
  const uint64_t opened = device().now_ns();
  gate.open();
  const uint64_t notified_ns = notified.get_future().get();
  EXPECT_LE(start->time_ns(), opened);
  EXPECT_GE(end->time_ns(), opened);
  EXPECT_GE(notified_ns, end->time_ns());
}

TEST(Queue, ManyThreadsPassValuesBetweenQueuesOfEveryKind) {
  const auto common = new_queue(QueueKind::blocking);
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (int seed = 0; seed < 8; ++seed) {
    threads.emplace_back([&, seed] {
      std::mt19937 random(seed);
      const Buffer buffer(4);
      const auto event = new_event(seed % 2);
      for (int round = 0; round < 500; ++round) {
        const auto own = new_queue(random() % 2 ? QueueKind::blocking : QueueKind::non_blocking);
        Queue& other = random() % 2 ? *common : *device().default_queue();
        if (random() % 4 == 0) own->submit({HostCall{[] {}}});
        own->submit_copy(copy_command(buffer.data(), &round, 4));
        own->submit({Signal{event}});
        other.submit({Wait{event}});
        int result = -1;
        other.submit_copy(copy_command(&result, buffer.data(), 4));
        ASSERT_EQ(result, round);
      }
    });
  }
}

}  // namespace
}  // namespace heddle
