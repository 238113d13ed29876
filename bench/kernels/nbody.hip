// All-pairs gravity: bodies staged through shared memory, and a reciprocal square root per pair.
#include "bench.h"

#define BLOCK 256
#define SOFTENING 0.01f

__global__ void accelerate(float4* acceleration, const float4* bodies, int n) {
  __shared__ float4 tile[BLOCK];
  int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x;
  float4 self = bodies[i];
  float ax = 0, ay = 0, az = 0;
  for (int base = 0; base < n; base += BLOCK) {
    tile[t] = bodies[base + t];
    __syncthreads();
    for (int j = 0; j < BLOCK; ++j) {
      float4 other = tile[j];
      float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + SOFTENING);
      float pull = other.w * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    __syncthreads();
  }
  acceleration[i] = make_float4(ax, ay, az, 0.0f);
}

void benchmark() {
  const int n = scaled(6144, 2 * BLOCK, 2);
  const auto v = random_values<float>(4 * n, 0, 1);
  std::vector<float4> bodies(n);
  for (int i = 0; i < n; ++i) bodies[i] = {v[4 * i], v[4 * i + 1], v[4 * i + 2], v[4 * i + 3] / n};
  Buffer<float4> d_acceleration(n), d_bodies(bodies);
  const double ms = measure([&] { LAUNCH(accelerate, n / BLOCK, BLOCK, d_acceleration.get(), d_bodies.get(), n); });

  const auto got = d_acceleration.read();
  for (int i : sample(n, 500)) {
    double ax = 0, ay = 0, az = 0;
    for (const float4& other : bodies) {
      const double dx = other.x - bodies[i].x, dy = other.y - bodies[i].y, dz = other.z - bodies[i].z;
      const double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
      const double pull = other.w / (squared * std::sqrt(squared));
      ax += dx * pull, ay += dy * pull, az += dz * pull;
    }
    expect(i, got[i].x, ax, 2e-5);
    expect(i, got[i].y, ay, 2e-5);
    expect(i, got[i].z, az, 2e-5);
  }
  report(ms);
}
