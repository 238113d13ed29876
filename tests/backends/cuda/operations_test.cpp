// How the CUDA back end turns a box into the driver's copies and fills. The test carries those out in host memory,
// under the driver's rules, so it needs no GPU.
#include "backends/cuda/operations.h"

#include <gtest/gtest.h>

#include <cstring>
#include <random>

namespace heddle::cuda {
namespace {

using Bytes = std::vector<std::byte>;

constexpr size_t kArenaBytes = 1 << 14;
constexpr size_t kMaxPitch = 64;
constexpr int kTrials = 3000;

std::byte* row_of(const cu::CopyEnd& end, size_t y, size_t z) {
  return static_cast<std::byte*>(end.type == cu::MemoryType::host ? end.host : end.device) +
         (z * end.height + y) * end.pitch;
}

void act_out(const cu::Copy& copy) {
  for (const cu::CopyEnd& end : {copy.from, copy.to}) {
    ASSERT_TRUE(end.pitch >= copy.width_bytes && end.height >= copy.height);
    ASSERT_TRUE(end.pitch <= kMaxPitch);
  }
  for (size_t z = 0; z < copy.depth; ++z)
    for (size_t y = 0; y < copy.height; ++y)
      std::memcpy(row_of(copy.to, y, z), row_of(copy.from, y, z), copy.width_bytes);
}

void act_out(const cu::Fill& fill) {
  const size_t element = fill.element_bytes;
  ASSERT_TRUE(element == 1 || element == 2 || element == 4);
  ASSERT_EQ((reinterpret_cast<uintptr_t>(fill.to) | fill.pitch) % element, 0U);
  ASSERT_TRUE(fill.pitch <= kMaxPitch || fill.height == 1);
  for (size_t y = 0; y < fill.height; ++y)
    for (size_t x = 0; x < fill.width; ++x)
      std::memcpy(static_cast<std::byte*>(fill.to) + y * fill.pitch + x * element, &fill.value, element);
}

class OperationsTest : public testing::Test {
 protected:
  size_t below(size_t limit) { return random_() % limit; }
  size_t padding() { return below(2) * below(40); }

  Bytes noise() {
    Bytes bytes(kArenaBytes);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random_());
    return bytes;
  }

  Place place_in(Bytes& arena, const Extent& extent) {
    const MemoryKind kinds[] = {MemoryKind::device, MemoryKind::managed, MemoryKind::pinned, MemoryKind::pageable};
    Place place{.address = &arena[padding()], .row_pitch = extent.width + padding(), .kind = kinds[below(4)]};
    // The last row of a slice need not be padded.
    place.slice_pitch = place.row_pitch * (extent.height - 1) + (below(4) == 0 ? extent.width : place.row_pitch) +
                        below(2) * below(3) * place.row_pitch + below(2) * padding();
    return place;
  }

  /// Runs the transfer, and compares all of `target` with what `byte_at(x, y, z)` says of the box.
  void check(const auto& transfer, auto byte_at) {
    Bytes expected = target;
    const Place& to = transfer.to;
    for (size_t z = 0; z < transfer.extent.depth; ++z)
      for (size_t y = 0; y < transfer.extent.height; ++y)
        for (size_t x = 0; x < transfer.extent.width; ++x)
          expected[to.address - target.data() + z * to.slice_pitch + y * to.row_pitch + x] = byte_at(x, y, z);
    if (is_host_work({transfer})) {
      run_on_host({transfer});
    } else {
      for (const Operation& operation : operations_for(transfer, kMaxPitch))
        std::visit([](const auto& part) { act_out(part); }, operation);
    }
    ASSERT_TRUE(target == expected);
  }

  std::mt19937 random_{1};
  Bytes source = noise();
  Bytes target = noise();
};

TEST_F(OperationsTest, ACopyChangesItsBoxAndNothingElse) {
  for (int trial = 0; trial < kTrials && !HasFailure(); ++trial) {
    const Extent extent{1 + below(50), 1 + below(5), 1 + below(4)};
    const Copy copy{place_in(target, extent), place_in(source, extent), extent};
    check(copy, [&](size_t x, size_t y, size_t z) {
      return copy.from.address[z * copy.from.slice_pitch + y * copy.from.row_pitch + x];
    });
  }
}

TEST_F(OperationsTest, AFillRepeatsAnyPatternAtAnyAlignment) {
  for (int trial = 0; trial < kTrials && !HasFailure(); ++trial) {
    std::string pattern(1 + below(8), '\0');
    for (char& letter : pattern) letter = static_cast<char>(trial + below(2));
    const Extent extent{pattern.size() * (1 + below(9)), 1 + below(5), 1 + below(4)};
    check(Fill{place_in(target, extent), extent, pattern},
          [&](size_t x, size_t, size_t) { return static_cast<std::byte>(pattern[x % pattern.size()]); });
  }
}

TEST_F(OperationsTest, APackedBoxIsOneOperation) {
  const Place place{.address = target.data(), .row_pitch = 128, .slice_pitch = 512, .kind = MemoryKind::device};
  EXPECT_EQ(operations_for(Copy{place, place, {128, 4, 8}}, kArenaBytes).size(), 1U);
  EXPECT_EQ(operations_for(Fill{place, {128, 4, 8}, std::string(16, 'x')}, kMaxPitch).size(), 1U);
}

TEST_F(OperationsTest, ALongPatternTakesFewOperations) {
  const size_t width = 12 << 10;
  const Place place{.address = target.data(), .row_pitch = width, .slice_pitch = width, .kind = MemoryKind::device};
  EXPECT_EQ(operations_for(Fill{place, {width}, "twelve bytes"}, kArenaBytes).size(), 3U + 10U);
}

}  // namespace
}  // namespace heddle::cuda
