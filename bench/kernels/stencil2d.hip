// Jacobi sweeps over a grid that fits in a CPU's cache: a launch per sweep, an early return at the edge.
#include "bench.h"

__global__ void jacobi(float* out, const float* in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int i = y * n + x;
  out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

void benchmark() {
  const int n = scaled(1000, 1, 2), sweeps = 20;
  auto field = random_values<float>(n * n, -1, 1);
  Buffer<float> d_even(field), d_odd(field);
  const dim3 grid(blocks_for(n, 32), blocks_for(n, 8)), block(32, 8);
  const double ms = measure(
      [&] {
        for (int sweep = 0; sweep < sweeps; sweep += 2) {
          LAUNCH(jacobi, grid, block, d_odd.get(), d_even.get(), n);
          LAUNCH(jacobi, grid, block, d_even.get(), d_odd.get(), n);
        }
      },
      [&] { d_even.write(field); });

  auto next = field;
  for (int sweep = 0; sweep < sweeps; ++sweep, field.swap(next))
    for (int y = 1; y < n - 1; ++y)
      for (int i = y * n + 1; i < y * n + n - 1; ++i)
        next[i] = 0.2f * (field[i] + field[i - 1] + field[i + 1] + field[i - n] + field[i + n]);
  expect_all(d_even.read(), field, 1e-5);
  report(ms);
}
