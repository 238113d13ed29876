// Stream triad over arrays larger than any cache: memory bandwidth alone.
#include "bench.h"

__global__ void triad(float* a, const float* b, const float* c, float s, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + s * c[i];
}

void benchmark() {
  const int n = scaled(1 << 24, 256) - 100;
  const auto b = random_values<float>(n, -1, 1), c = random_values<float>(n, -1, 1);
  Buffer<float> d_a(n), d_b(b), d_c(c);
  const double ms = measure([&] { LAUNCH(triad, blocks_for(n, 256), 256, d_a.get(), d_b.get(), d_c.get(), 3.0f, n); });

  const auto a = d_a.read();
  for (int i = 0; i < n; ++i) expect(i, a[i], b[i] + 3.0 * c[i], 1e-6);
  report(ms);
}
