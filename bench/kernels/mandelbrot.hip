// Escape times: a loop whose trip count differs between neighbouring threads.
#include "bench.h"

#define MAX_STEPS 256

__global__ void mandelbrot(int* steps, float pixel, int n) {
  int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  float cx = -2.0f + column * pixel, cy = -1.25f + row * pixel, x = 0, y = 0;
  int count = 0;
  while (count < MAX_STEPS && x * x + y * y <= 4.0f) {
    float next = x * x - y * y + cx;
    y = 2.0f * x * y + cy;
    x = next;
    ++count;
  }
  steps[row * n + column] = count;
}

void benchmark() {
  const int n = scaled(1024, 16, 2);
  const float pixel = 2.5f / n;
  Buffer<int> d_steps(n * n);
  const dim3 grid(n / 16, n / 16), block(16, 16);
  const double ms = measure([&] { LAUNCH(mandelbrot, grid, block, d_steps.get(), pixel, n); });

  // Orbits near the boundary are chaotic, so rounding alone changes a few of the counts.
  const auto steps = d_steps.read();
  int differing = 0;
  for (int i : sample(n * n, 50'000)) {
    const int column = i % n, row = i / n;
    const double cx = -2.0 + column * double(pixel), cy = -1.25 + row * double(pixel);
    int count = 0;
    for (double x = 0, y = 0; count < MAX_STEPS && x * x + y * y <= 4; ++count) {
      const double next = x * x - y * y + cx;
      y = 2 * x * y + cy;
      x = next;
    }
    if (count < 10) expect(i, steps[i], count, 0.5);
    differing += steps[i] != count;
  }
  if (differing > 250) fail("wrong result at %d of 50000 pixels", differing);
  double total = 0;
  for (int count : steps) total += count;
  report(ms);
}
