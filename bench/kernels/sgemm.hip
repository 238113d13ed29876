// The textbook matrix product: square tiles in shared memory, one result per thread.
#include "bench.h"

#define TILE 16

__global__ void sgemm(float* c, const float* a, const float* b, int n) {
  __shared__ float a_tile[TILE][TILE];
  __shared__ float b_tile[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x,
      row = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int base = 0; base < n; base += TILE) {
    a_tile[ty][tx] = a[row * n + base + tx];
    b_tile[ty][tx] = b[(base + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < TILE; ++k) sum += a_tile[ty][k] * b_tile[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

void benchmark() {
  const int n = scaled(720, TILE, 3);
  const auto a = random_values<float>(n * n, -1, 1), b = random_values<float>(n * n, -1, 1);
  Buffer<float> d_c(n * n), d_a(a), d_b(b);
  const dim3 grid(n / TILE, n / TILE), block(TILE, TILE);
  const double ms = measure([&] { LAUNCH(sgemm, grid, block, d_c.get(), d_a.get(), d_b.get(), n); });

  const auto c = d_c.read();
  for (int i : sample(n * n, 20'000)) {
    double want = 0;
    for (int k = 0; k < n; ++k) want += double(a[i / n * n + k]) * b[k * n + i % n];
    expect(i, c[i], want, 5e-4);
  }
  report(ms);
}
