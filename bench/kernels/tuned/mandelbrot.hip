// Escape times: a loop whose trip count differs between neighbouring threads.
#include "bench.h"

#define MAX_STEPS 256

#if KERNELS
__global__ void mandelbrot(GLOBAL int* steps, float pixel, int n) {
  int column = GLOBAL_ID(x), row = GLOBAL_ID(y);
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
#endif

#if HOST
struct Escape {
  int steps;
  bool is_exact;  // If not, `steps` is a lower bound.
};

// Orbits near the set's boundary are chaotic, so the kernel's rounding can change their length. This follows the orbit
// in double precision with a bound on a float orbit's distance from it, and stops where the two might disagree.
Escape reference_escape(double cx, double cy) {
  constexpr double kRoundingPerStep = 4e-6;
  double x = 0, y = 0, error = 0;
  for (int step = 0; step < MAX_STEPS; ++step) {
    const double radius = std::sqrt(x * x + y * y);
    if (std::abs(radius - 2) <= error) return {step, false};
    if (radius > 2) return {step, true};
    error = (2 * radius + error) * error + kRoundingPerStep;
    const double next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  return {MAX_STEPS, true};
}

void benchmark() {
  const int n = scaled(1024, 16, 2);
  const float pixel = 2.5f / n;
  Buffer<int> d_steps(n * n);
  const dim3 grid(n / 16, n / 16), block(16, 16);
  const double ms = measure([&] { LAUNCH(mandelbrot, grid, block, d_steps.get(), pixel, n); });

  const auto steps = d_steps.read();
  for (int i : sample(n * n, 50'000)) {
    const int column = i % n, row = i / n;
    const Escape want = reference_escape(-2.0 + column * double(pixel), -1.25 + row * double(pixel));
    expect(i, steps[i], want.is_exact ? want.steps : std::clamp(steps[i], want.steps, MAX_STEPS));
  }
  double total = 0;
  for (int count : steps) total += count;
  report("mandelbrot", ms, 0, 8 * total);
}
#endif
