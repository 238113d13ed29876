// Tasks, their queues, and storage that moves between devices.
#include <latch>
#include <numeric>
#include <random>

#include "core/memory/storage.h"
#include "core/queue/task_queue.h"
#include "fixtures.h"

namespace heddle {
namespace {

std::shared_ptr<TaskQueue> new_tasks(bool is_out_of_order, size_t index = 0) {
  return std::make_shared<TaskQueue>(device(index), TaskQueueOptions{.is_out_of_order = is_out_of_order});
}

TaskPointer submit(const std::shared_ptr<TaskQueue>& queue, Command command, const Tasks& after = {},
                   Barrier barrier = {}) {
  const auto task = std::make_shared<Task>(queue, DeviceWork{{std::move(command)}});
  for (const TaskPointer& earlier : after) task->depend_on(earlier);
  queue->submit(task, barrier);
  return task;
}

TEST(TaskQueue, OutOfOrderTasksWaitOnlyForTheirDependencies) {
  const auto queue = new_tasks(true);
  Gate gate;
  Trace trace;
  const TaskPointer held = submit(queue, gate.command());
  const TaskPointer follower = submit(queue, trace.note(2), {held});
  submit(queue, trace.note(1))->wait();
  EXPECT_FALSE(follower->is_complete() || queue->is_idle());
  gate.open();
  queue->synchronize();
  EXPECT_EQ(trace.values, (std::vector{1, 2}));
}

TEST(TaskQueue, ABarrierPartsAllBeforeItFromAllAfterIt) {
  const auto queue = new_tasks(true);
  std::atomic<int> before = 0;
  std::atomic<int> early = 0;
  Gate gate;
  const TaskPointer held = submit(queue, gate.command());
  for (int count = 0; count < 10; ++count) submit(queue, {HostCall{[&] { ++before; }}}, {count % 2 ? held : nullptr});
  submit(queue, {}, {}, {.follows_earlier = true, .precedes_later = true});
  for (int count = 0; count < 10; ++count) submit(queue, {HostCall{[&] { early += before != 10; }}});
  queue->submit(std::make_shared<Task>(queue, [&] { early += before != 10; }));
  gate.open();
  queue->synchronize();
  EXPECT_EQ(early, 0);
}

TEST(TaskQueue, HundredsOfHostTasksAndHostCallsMeet) {
  constexpr int kEach = 200;
  std::latch all(2 * kEach);
  const auto queue = new_tasks(true);
  for (int count = 0; count < kEach; ++count) {
    queue->submit(std::make_shared<Task>(queue, [&] { all.arrive_and_wait(); }));
    submit(queue, {HostCall{[&] { all.arrive_and_wait(); }}});
  }
  queue->synchronize();
  EXPECT_TRUE(all.try_wait());
}

TEST(TaskQueue, AHostTaskDoesNotWaitBehindOneThatNeedsLaterWork) {
  const auto queue = new_tasks(false);
  Gate first;
  Gate second;
  const TaskPointer early = submit(queue, first.command());
  const TaskPointer late = submit(queue, second.command());
  const auto last = std::make_shared<Task>(nullptr, [] {});
  const auto opener = std::make_shared<Task>(nullptr, [&] { second.open(); });
  last->depend_on(late);
  last->schedule();
  opener->depend_on(early);
  opener->schedule();
  first.open();
  last->wait();
  opener->wait();
  EXPECT_TRUE(queue->is_idle());
}

TEST(TaskQueue, CopiesOfPageableMemoryKeepTheirOrderAndDoNotBlock) {
  const auto queue = new_tasks(false);
  const Buffer from(sizeof(int));
  const Buffer to(sizeof(int));
  *from.data<int>() = 7;
  int between = 0;
  Gate gate;
  submit(queue, gate.command());
  submit(queue, copy_command(&between, from.data(), sizeof between));
  submit(queue, copy_command(to.data(), &between, sizeof between));
  EXPECT_EQ(between, 0);
  gate.open();
  queue->synchronize();
  EXPECT_EQ(*to.data<int>(), 7);
}

TEST(TaskQueue, RandomDependenciesHoldPastTheLimitOnStreams) {
  constexpr size_t kTasks = 3000;
  const std::array queues{new_tasks(true), new_tasks(true, 1), new_tasks(false)};
  std::mt19937 random(1);
  std::vector<std::atomic<bool>> has_run(kTasks);
  std::atomic<int> early = 0;
  Gate gate;
  Tasks tasks;
  const TaskPointer held = submit(queues[0], gate.command());
  for (size_t index = 0; index < kTasks; ++index) {
    std::vector<size_t> needed(index == 0 ? 0 : random() % 3);
    for (size_t& earlier : needed) earlier = random() % index;
    const auto body = [&, index, needed] {
      for (const size_t earlier : needed) early += !has_run[earlier];
      has_run[index] = true;
    };
    const auto& queue = queues[random() % queues.size()];
    tasks.push_back(random() % 50 == 0 ? std::make_shared<Task>(queue, body)
                                       : std::make_shared<Task>(queue, DeviceWork{{{HostCall{body}}}}));
    if (needed.empty()) tasks.back()->depend_on(held);
    for (const size_t earlier : needed) tasks.back()->depend_on(tasks[earlier]);
    queue->submit(tasks.back());
  }
  gate.open();
  for (const auto& queue : queues) queue->synchronize();
  EXPECT_EQ(early, 0);
  EXPECT_EQ(std::count(has_run.begin(), has_run.end(), true), kTasks);
}

TaskPointer use(const std::shared_ptr<TaskQueue>& queue, const StorageUse& how, Command command) {
  const auto task = std::make_shared<Task>(queue, DeviceWork{{std::move(command)}});
  declare_uses({&how, 1}, task);
  queue->submit(task);
  return task;
}

TEST(Storage, RandomUsesOnTwoDevicesAndTheHostSeeEachOthersWrites) {
  constexpr size_t kBytes = 16;
  const std::array queues{new_tasks(true), new_tasks(true, 1)};
  const auto storage = std::make_shared<Storage>(kBytes, Storage::Ordering::all);
  std::array<uint8_t, kBytes> home{};
  std::array<uint8_t, kBytes> model{};
  storage->start_at({reinterpret_cast<std::byte*>(home.data())});
  std::mt19937 random(1);
  std::atomic<int> stale = 0;
  for (int step = 0; step < 2000; ++step) {
    const size_t begin = random() % kBytes;
    const size_t where = random() % 9;
    Device* const place = where == 0 ? nullptr : &device(where % 2);
    const StorageUse how{storage, place, begin, begin + 1 + random() % (kBytes - begin), random() % 2 == 0};
    const auto body = [&stale, bytes = storage->address(place), begin, end = how.end, writes = how.writes, model] {
      for (size_t at = begin; at < end; ++at) {
        stale += bytes[at] != std::byte{model[at]};
        if (writes) bytes[at] = std::byte(model[at] + 1);
      }
    };
    for (size_t at = begin; at < how.end; ++at) model[at] += how.writes;
    if (place != nullptr) {
      use(queues[where % 2], how, {HostCall{body}});
      continue;
    }
    const auto hold = std::make_shared<Task>();
    declare_uses({&how, 1}, hold);
    hold->wait_for_dependencies();
    body();
    hold->release();
  }
  storage->wait_for_all_uses();
  EXPECT_EQ(stale, 0);
}

TEST(Storage, AcrossDevicesOnlyAnotherDevicesUsesWait) {
  const auto storage = std::make_shared<Storage>(2, Storage::Ordering::across_devices);
  const auto first = new_tasks(true);
  const StorageUse writing{storage, &device(0), 0, 2, true};
  Gate gate;
  const TaskPointer held = submit(first, gate.command());
  const auto late = std::make_shared<Task>(first, DeviceWork{{fill_command(storage->address(&device(0)), 1, "a")}});
  late->depend_on(held);
  declare_uses({&writing, 1}, late);
  first->submit(late);
  use(first, writing, fill_command(storage->address(&device(0)) + 1, 1, "b"))->wait();

  std::string seen = "..";
  const TaskPointer reader =
      use(new_tasks(true, 1), {storage, &device(1), 0, 2}, copy_command(seen.data(), storage->address(&device(1)), 2));
  EXPECT_FALSE(reader->is_complete());
  gate.open();
  reader->wait();
  EXPECT_EQ(seen, "ab");
}

TEST(Storage, ItsMemoryOutlivesItUntilItsTasksAreDone) {
  auto storage = std::make_shared<Storage>(64, Storage::Ordering::all);
  const std::byte* address = storage->address(&device());
  Gate gate;
  use(new_tasks(true), {storage, &device(), 0, 64, true}, gate.command());
  storage.reset();
  EXPECT_NE(find_allocation(address), nullptr);
  gate.open();
  while (find_allocation(address) != nullptr) std::this_thread::yield();
}

}  // namespace
}  // namespace heddle
