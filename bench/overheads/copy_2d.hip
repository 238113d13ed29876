// A pitched device-to-device copy. Its limit is one thread's memcpy of as many contiguous bytes.
#include "bench.h"

void benchmark() {
  const size_t width = 1000, from_pitch = 1024, to_pitch = 1152, height = scaled(16'000, 1);
  const size_t bytes = width * height * sizeof(int);
  const auto from = random_values<int>(from_pitch * height, 0, 1e9);
  Buffer<int> d_to(to_pitch * height), d_from(from);
  const double ms = measure([&] {
    copy_2d(d_to.get(), to_pitch * sizeof(int), d_from.get(), from_pitch * sizeof(int), width * sizeof(int), height);
  });

  auto to = d_to.read();
  for (size_t y = 0; y < height; ++y)
    for (size_t x = 0; x < to_pitch; ++x)
      expect(y * to_pitch + x, to[y * to_pitch + x], x < width ? from[y * from_pitch + x] : -1);

  const double memcpy_ms = median_ms([&] { std::memcpy(to.data(), from.data(), bytes); }, [] {});
  if (std::memcmp(to.data(), from.data(), bytes) != 0) fail("memcpy of %zu bytes gave a wrong result", bytes);
  report("copy_2d", ms, 0, 0, memcpy_ms);
}
