// Seven-point Laplacian in double precision. Each thread marches along z with its column in registers.
#include "bench.h"

__global__ void laplacian(double* __restrict__ out, const double* __restrict__ in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, plane = n * n;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int i = plane + y * n + x;
  double below = in[i - plane], here = in[i];
  for (int z = 1; z < n - 1; ++z, i += plane) {
    double above = in[i + plane];
    out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + below + above - 6 * here;
    below = here;
    here = above;
  }
}

void benchmark() {
  const int n = scaled(184, 8, 3), plane = n * n;
  const auto in = random_values<double>(plane * n, -1, 1);
  Buffer<double> d_out(in), d_in(in);
  const dim3 grid(blocks_for(n, 32), blocks_for(n, 4)), block(32, 4);
  const double ms = measure([&] { LAUNCH(laplacian, grid, block, d_out.get(), d_in.get(), n); });

  auto want = in;
  for (int z = 1; z < n - 1; ++z)
    for (int y = 1; y < n - 1; ++y)
      for (int x = 1, i = z * plane + y * n + x; x < n - 1; ++x, ++i)
        want[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - plane] + in[i + plane] - 6 * in[i];
  expect_all(d_out.read(), want, 1e-13);
  report(ms);
}
