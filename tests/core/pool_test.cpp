// Stream-ordered memory pools: when a freed block may be reused, and how much memory a pool holds.
#include "core/memory/pool.h"

#include <thread>

#include "fixtures.h"

namespace heddle {
namespace {

constexpr size_t kMiB = 1 << 20;

/// Allocates and frees on one queue, and returns the address.
const void* pass_through(MemoryPool& pool, size_t size, Queue& queue) {
  const auto memory = pool.allocate(size, queue);
  free_in_order(memory, queue);
  return memory->address;
}

class Pools : public testing::Test {
 protected:
  ~Pools() override {
    gate.open();
    device().synchronize();
  }

  /// A size of more than half the device's memory, so that two such blocks do not fit.
  static size_t most() { return device().info().memory_bytes / 10 * 6; }

  const std::shared_ptr<MemoryPool> pool = std::make_shared<MemoryPool>(device());
  const std::shared_ptr<Queue> held = new_queue();
  const std::shared_ptr<Queue> other = new_queue();
  Gate gate;

 private:
  void SetUp() override { held->submit(gate.command()); }
};

TEST(Pool, OnlyTheFreeingQueueReusesMemoryThatIsStillPending) {
  const auto pool = std::make_shared<MemoryPool>(device());
  const auto queue = new_queue();
  const auto other = new_queue();
  Gate gate;
  queue->submit(gate.command());
  const auto first = pool->allocate(4096, *queue);
  free_in_order(first, *queue);
  EXPECT_FAILS(invalid_value, free_in_order(first, *queue));
  const auto elsewhere = pool->allocate(4096, *other);
  const auto again = pool->allocate(4000, *queue);
  EXPECT_NE(elsewhere->address, first->address);
  EXPECT_EQ(again->address, first->address);
  EXPECT_EQ(pool->usage().used, 8096u);

  pool->set_release_threshold(4096);
  free_in_order(elsewhere, *other);
  free_in_order(again, *queue);
  gate.open();
  device().synchronize();
  EXPECT_EQ(pool->usage().used, 0u);
  EXPECT_EQ(pool->usage().reserved, 4096u);
  EXPECT_EQ(pool->usage().peak_reserved, 8192u);
}

TEST_F(Pools, FindAFinishedBlockAmongManyPendingOnes) {
  const auto finished = pool->allocate(4096, *other);
  std::vector<std::shared_ptr<Queue>> queues(100);
  std::vector<std::shared_ptr<const Allocation>> blocks(3000);
  for (auto& block : blocks) block = pool->allocate(4096, *other);
  for (auto& queue : queues) (queue = new_queue())->wait(held->record());
  free_in_order(finished, *other);
  for (size_t index = 0; index < blocks.size(); ++index) free_in_order(blocks[index], *queues[index % queues.size()]);

  for (auto& block : blocks) block = nullptr;
  const auto is_finished = [&](const auto& block) { return block && block->address == finished->address; };
  for (size_t index = 0; index < queues.size() / 4; ++index) blocks[index] = pool->allocate(4096, *new_queue());
  EXPECT_TRUE(std::ranges::any_of(blocks, is_finished));
  for (const auto& block : blocks) {
    if (block) free_in_order(block, *other);
  }
}

TEST_F(Pools, FollowEventsThatComeAfterTheFree) {
  const auto early = new_event();
  const auto late = new_event();
  held->submit({Signal{early}});
  const void* address = pass_through(*pool, 4096, *held);
  held->submit({Signal{late}});
  const auto given_after = [&](const std::shared_ptr<Event>& event) {
    const auto queue = new_queue();
    queue->submit({Wait{event}});
    return pass_through(*pool, 4096, *queue);
  };
  EXPECT_NE(given_after(early), address);
  pool->allow(Reuse::after_events, false);
  EXPECT_NE(given_after(late), address);
  pool->allow(Reuse::after_events, true);
  EXPECT_EQ(given_after(late), address);
}

TEST_F(Pools, WithoutOpportunisticReuseWaitForASynchronisation) {
  pool->allow(Reuse::opportunistic, false);
  pool->set_release_threshold(SIZE_MAX);
  const void* address = pass_through(*pool, 4096, *other);
  EXPECT_NE(pass_through(*pool, 4096, *held), address);
  other->synchronize();
  EXPECT_EQ(pass_through(*pool, 4096, *new_queue()), address);
}

TEST_F(Pools, FollowSizesThatDrift) {
  for (size_t size = kMiB; size < 100 * kMiB; size += kMiB) pass_through(*pool, size, *other);
  for (size_t size = 100 * kMiB; size != 0; size -= kMiB) pass_through(*pool, size, *other);
  EXPECT_LE(pool->usage().peak_reserved, 200 * kMiB);
}

TEST_F(Pools, KeepTwoSizesThatTakeTurns) {
  for (int round = 0; round < 3; ++round) {
    pass_through(*pool, 8 * kMiB, *other);
    pass_through(*pool, 2 * kMiB, *other);
    EXPECT_EQ(pool->usage().reserved, 10 * kMiB);
  }
}

TEST_F(Pools, LetAProducerRunAheadOfAConsumerThatWaitsForIt) {
  for (int round = 0; round < 40; ++round) free_in_order(pool->allocate(8 * kMiB, *other), *held);
  EXPECT_TRUE(other->is_idle());
  EXPECT_EQ(pool->usage().reserved, 320 * kMiB);
}

TEST_F(Pools, SlowAProducerToItsConsumersPace) {
  for (int round = 0; round < 400; ++round) {
    const auto memory = pool->allocate(4 * kMiB, *held);
    other->submit({HostCall{[] { std::this_thread::sleep_for(std::chrono::microseconds(200)); }}});
    free_in_order(memory, *other);
  }
  // The peak is normally 132 MiB, but it doubles whenever a busy machine stalls the consumer.
  EXPECT_LT(pool->usage().peak_reserved, 1200 * kMiB);
}

TEST_F(Pools, GiveWhatIsUnusedToOthersWithoutWaitingForUnrelatedWork) {
  const auto second = std::make_shared<MemoryPool>(device());
  pool->set_release_threshold(SIZE_MAX);
  second->set_release_threshold(SIZE_MAX);
  pass_through(*pool, most(), *other);
  pass_through(*second, most(), *other);
  EXPECT_EQ(pool->usage().reserved, 0U);
  EXPECT_FAILS(success, Buffer{most()});
  EXPECT_EQ(second->usage().reserved, 0U);
}

TEST_F(Pools, OnAFullDeviceMakeAQueueWaitForAnothersFree) {
  const void* address = pass_through(*pool, most(), *held);
  EXPECT_FAILS(out_of_memory, pool->allocate(2 * most(), *other));
  EXPECT_EQ(pass_through(*pool, most(), *other), address);
  EXPECT_FALSE(other->is_idle());
}

TEST_F(Pools, OnAFullDeviceWaitForAFreeThatMakesRoom) {
  other->submit({HostCall{[] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }}});
  pass_through(*pool, most(), *other);
  EXPECT_FAILS(success, Buffer{most()});
}

TEST_F(Pools, OnAFullDeviceGiveUpOnAFreeThatNeverComes) {
  pass_through(*pool, most(), *held);
  EXPECT_FAILS(out_of_memory, Buffer{most()});
}

}  // namespace
}  // namespace heddle
