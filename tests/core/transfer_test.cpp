// Copies and fills of 3D boxes, and the checks of their bounds.
#include <cstring>
#include <numeric>
#include <random>

#include "core/image/image.h"
#include "fixtures.h"

namespace heddle {
namespace {

void run(Command command) {
  device().default_queue()->submit(std::move(command));
  device().default_queue()->synchronize();
}

/// Mostly small, but often at an edge where 64-bit arithmetic wraps.
size_t awkward_size(std::mt19937_64& random, size_t usual) {
  if (random() % 8 != 0) return random() % usual;
  return (random() % 3 == 0 ? 0 : size_t{1} << random() % 64) + random() % 5 - 2;
}

/// Whether the box lies in the first `size` bytes, by arithmetic that cannot wrap.
bool fits(const Location& at, Extent extent, size_t size) {
  using Wide = unsigned _BitInt(256);
  if (extent.empty() || extent.width > at.row_pitch) return false;
  const Wide slice = Wide(extent.height - 1) * at.row_pitch + extent.width;
  if (extent.depth > 1 && slice > at.slice_pitch) return false;
  return (Wide(at.origin.z) + extent.depth - 1) * at.slice_pitch + Wide(at.origin.y) * at.row_pitch + at.origin.x +
             slice <=
         size;
}

TEST(Transfer, ABoxIsAcceptedExactlyWhenItFits) {
  const Buffer buffer(4000);
  std::mt19937_64 random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const auto size = [&](size_t usual) { return awkward_size(random, usual); };
    const Extent extent{size(20), size(8), size(6)};
    const Location at = Location::pitched(buffer.data(), std::max<size_t>(size(60), 1), std::max<size_t>(size(900), 1),
                                          {size(9), size(4), size(4)});
    const bool is_accepted = status_of([&] { make_place(at, extent); }) == Status::success;
    ASSERT_EQ(is_accepted, fits(at, extent, 4000)) << "round " << round;
    accepted += is_accepted;
  }
  EXPECT_GT(accepted, 1000);
}

TEST(Transfer, RefusalsNameTheirCause) {
  char host[64];
  EXPECT_FAILS(invalid_pitch, make_place(Location::pitched(host, 4), {5, 2}));
  EXPECT_FAILS(invalid_value, make_place(Location::linear(nullptr), {1}));
  EXPECT_FAILS(invalid_value, make_place(Location::linear(host), {SIZE_MAX / 2}));
  EXPECT_FAILS(invalid_value, make_fill(Location::linear(host), {7}, "ab"));
}

/// Copies or fills a random box, and compares all of the target with a model.
void check_random_box(std::mt19937_64& random, Extent largest) {
  const auto below = [&](size_t limit) { return random() % limit; };
  const std::string pattern = std::string("abcdefghijklm").substr(0, 1 + below(13));
  const Extent extent{(1 + below(largest.width) / pattern.size()) * pattern.size(), 1 + below(largest.height),
                      1 + below(largest.depth)};
  const auto random_layout = [&](std::string& bytes) {
    const size_t row_pitch = extent.width + below(2) * below(70);
    const size_t slice_pitch = row_pitch * extent.height + below(2) * below(100);
    const Offset origin{below(9), below(2), below(2)};
    bytes.resize((extent.depth + 2) * slice_pitch + row_pitch + 9);
    std::iota(bytes.begin(), bytes.end(), static_cast<char>(random()));
    return Location::pitched(bytes.data(), row_pitch, slice_pitch, origin);
  };
  std::string target;
  std::string source;
  const Location to = random_layout(target);
  const Location from = random_layout(source);
  const bool is_fill = below(2);

  std::string model = target;
  const auto row = [](const Location& at, size_t y, size_t z) {
    return (at.origin.z + z) * at.slice_pitch + (at.origin.y + y) * at.row_pitch + at.origin.x;
  };
  for (size_t z = 0; z < extent.depth; ++z) {
    for (size_t y = 0; y < extent.height; ++y) {
      for (size_t x = 0; x < extent.width; ++x) {
        model[row(to, y, z) + x] = is_fill ? pattern[x % pattern.size()] : source[row(from, y, z) + x];
      }
    }
  }
  run(is_fill ? Command{make_fill(to, extent, pattern)} : Command{make_copy(to, from, extent)});
  ASSERT_TRUE(target == model) << extent.width << " x " << extent.height << " x " << extent.depth;
}

TEST(Transfer, SmallBoxesChangeNoOtherByte) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 1000; ++round) check_random_box(random, {100, 6, 4});
}

TEST(Transfer, BoxesThatTheWorkersShareChangeNoOtherByte) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 8; ++round) check_random_box(random, {9000, 150, 3});
}

TEST(Transfer, AHugeMisalignedCopyIsExact) {
  std::vector<uint32_t> source(5 << 20);
  std::iota(source.begin(), source.end(), 0);
  const size_t size = source.size() * 4 - 7;
  std::string target(size + 4, '.');
  run(copy_command(target.data() + 3, source.data(), size));
  EXPECT_EQ(std::memcmp(target.data() + 3, source.data(), size), 0);
  EXPECT_EQ(target.substr(0, 3) + target.back(), "....");
}

TEST(Transfer, ImagesTakeTexelsOfAnySize) {
  const auto image = std::make_shared<Image>(device(1), ImageShape{.format = {.channels = 3}, .width = 2, .layers = 2});
  run({make_copy(Location::in_image(image), Location::linear("aaabbbcccddd"), image->shape().extent())});
  char column[7] = {};
  run({make_copy(Location::linear(column), Location::in_image(image, {3, 0, 0}), {3, 1, 2})});
  EXPECT_STREQ(column, "bbbddd");
  EXPECT_FAILS(invalid_value, make_place(Location::in_image(image, {1, 0, 0}), {3}));
  EXPECT_FAILS(invalid_value, make_place(Location::in_image(image, {0, 0, 1}), {3, 1, 2}));
  EXPECT_FAILS(invalid_value, make_place(Location::in_image(image, {0, SIZE_MAX, 0}), {3, 2}));
}

}  // namespace
}  // namespace heddle
