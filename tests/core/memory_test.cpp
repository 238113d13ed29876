// The core's allocations, images and handles.
#include <set>

#include "core/image/image.h"
#include "core/memory/pool.h"
#include "fixtures.h"

namespace heddle {
namespace {

TEST(Handles, StaleAndMistypedOnesAreNotFound) {
  HandleTable<int> numbers;
  HandleTable<char> letters;
  const Handle first = numbers.insert(std::make_shared<int>(1));
  EXPECT_EQ(*numbers.find(first), 1);
  EXPECT_FALSE(letters.find(first));
  EXPECT_TRUE(numbers.erase(first));
  EXPECT_NE(numbers.insert(std::make_shared<int>(2)), first);
  EXPECT_FALSE(numbers.find(first));
  EXPECT_FALSE(numbers.erase(first));
}

TEST(Memory, AnyByteFindsItsAllocationUntilItIsReleased) {
  const auto memory = allocate(device(1), MemoryKind::managed, 1000);
  EXPECT_EQ(find_allocation(memory->address), memory);
  EXPECT_EQ(find_allocation(memory->address + 999), memory);
  EXPECT_FALSE(find_allocation(memory->address + 1000));
  synchronize_and_release(memory);
  EXPECT_FALSE(find_allocation(memory->address));
  EXPECT_FAILS(invalid_value, release(*memory));
}

TEST(Memory, EachDeviceCountsItsOwnLiveBytes) {
  const size_t before = device().available_bytes();
  const size_t other = device(1).available_bytes();
  {
    const Buffer most(before - 100);
    EXPECT_EQ(device().available_bytes(), 100u);
    EXPECT_EQ(device(1).available_bytes(), other);
    EXPECT_FAILS(out_of_memory, Buffer(101));
  }
  EXPECT_FAILS(out_of_memory, Buffer(SIZE_MAX));
  EXPECT_FAILS(out_of_memory, allocate(device(), MemoryKind::pinned, SIZE_MAX - 100, {.alignment = 4096}));
  EXPECT_EQ(device().available_bytes(), before);
}

TEST(Memory, AlignmentsAreHonoured) {
  for (const size_t size : {1, 300, 1 << 20, 5 << 20}) {
    for (const size_t alignment : {0, 512, 1 << 16}) {
      const auto memory = allocate(device(), MemoryKind::device, size, {.alignment = alignment});
      EXPECT_EQ(reinterpret_cast<uintptr_t>(memory->address) % std::max<size_t>(alignment, 256), 0u);
      memory->address[0] = memory->address[size - 1] = {};
      release(*memory);
    }
  }
  EXPECT_FAILS(invalid_value, allocate(device(), MemoryKind::device, 1, {.alignment = 48}));
}

TEST(Memory, RegisteredRangesMayTouchButNotOverlap) {
  char host[300];
  const auto middle = register_host_memory(device(), host + 100, 100);
  EXPECT_FAILS(already_registered, register_host_memory(device(), host, 101));
  EXPECT_FAILS(already_registered, register_host_memory(device(), host + 199, 2));
  EXPECT_FAILS(already_registered, register_host_memory(device(), host, 300));
  release(*register_host_memory(device(), host, 100));
  release(*register_host_memory(device(), host + 200, 100));
  release(*middle);
}

TEST(Memory, AFreeInOrderWaitsForItsQueue) {
  const auto queue = new_queue();
  const size_t before = device().available_bytes();
  Gate gate;
  queue->submit(gate.command());
  free_in_order(allocate(device(), MemoryKind::device, 4096), *queue);
  EXPECT_EQ(device().available_bytes(), before - 4096);
  gate.open();
  queue->synchronize();
  EXPECT_EQ(device().available_bytes(), before);
}

TEST(Memory, AFreeInOrderNeedsNoFurtherCallOnItsQueue) {
  const size_t before = device().available_bytes();
  std::shared_ptr<Fence> end;
  {
    const auto queue = new_queue();
    Gate gate;
    queue->submit(gate.command());
    free_in_order(allocate(device(), MemoryKind::device, before), *queue);
    end = queue->record();
  }
  end->wait();
  EXPECT_FAILS(success, Buffer{before});
}

TEST(Device, PeerAccessIsEnabledOnceAndEndsWithAReset) {
  EXPECT_FAILS(invalid_device, device(1).set_peer_access(device(1), true));
  EXPECT_FAILS(peer_not_enabled, device(1).set_peer_access(device(), false));
  device(1).set_peer_access(device(), true);
  EXPECT_FAILS(peer_already_enabled, device(1).set_peer_access(device(), true));
  EXPECT_FALSE(device().has_access(device(1)));
  const void* address = allocate(device(1), MemoryKind::device, 8)->address;
  device(1).reset();
  EXPECT_FALSE(device(1).has_access(device()));
  EXPECT_FALSE(find_allocation(address));
}

TEST(Image, MalformedShapesAreRefused) {
  EXPECT_FAILS(invalid_value, Image(device(), {.width = 0}));
  EXPECT_FAILS(invalid_value, Image(device(), {.width = 4, .depth = 4}));
  EXPECT_FAILS(invalid_value, Image(device(), {.width = 4, .height = 4, .depth = 4, .layers = 4}));
  EXPECT_FAILS(invalid_value, Image(device(), {.width = 4, .height = SIZE_MAX}));
}

TEST(Texture, HandlesAreNeverReissuedAndSourcesAreChecked) {
  const auto image = std::make_shared<Image>(device(), ImageShape{.width = 4});
  std::set<uint64_t> handles;
  for (int round = 0; round < 2000; ++round) ASSERT_TRUE(handles.insert(Texture::surface(image)->handle()).second);
  EXPECT_FAILS(invalid_value, Texture::over_image(image, {.linear_filter = true}));

  const Buffer memory(1024);
  EXPECT_FAILS(success, Texture::over_memory(device(), memory.data(), {.width = 200, .height = 4}, 256, {}));
  EXPECT_FAILS(invalid_value, Texture::over_memory(device(), memory.data(), {.width = 200, .height = 5}, 256, {}));
  EXPECT_FAILS(invalid_value, Texture::over_memory(device(), memory.data() + 1, {.width = 4}, 0, {}));
}

}  // namespace
}  // namespace heddle
