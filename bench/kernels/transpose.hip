// Transpose through a padded shared tile, which is written by rows and read by columns.
#include "bench.h"

#define TILE 32
#define ROWS 8

__global__ void transpose(float* out, const float* in, int n) {
  __shared__ float tile[TILE][TILE + 1];
  int tx = threadIdx.x, ty = threadIdx.y, x0 = blockIdx.x * TILE, y0 = blockIdx.y * TILE;
  for (int j = 0; j < TILE; j += ROWS) tile[ty + j][tx] = in[(y0 + ty + j) * n + x0 + tx];
  __syncthreads();
  for (int j = 0; j < TILE; j += ROWS) out[(x0 + ty + j) * n + y0 + tx] = tile[tx][ty + j];
}

void benchmark() {
  const int n = scaled(3360, TILE, 2);
  const auto in = random_values<float>(n * n, -1, 1);
  Buffer<float> d_out(n * n), d_in(in);
  const dim3 grid(n / TILE, n / TILE), block(TILE, ROWS);
  const double ms = measure([&] { LAUNCH(transpose, grid, block, d_out.get(), d_in.get(), n); });

  const auto out = d_out.read();
  for (int y = 0; y < n; ++y)
    for (int x = 0; x < n; ++x) expect(y * n + x, out[y * n + x], in[x * n + y]);
  report(ms);
}
