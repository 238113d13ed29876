// A particle-in-cell step: records of eight floats updated in place, and a field read between grid points.
#include "bench.h"

#define CELLS 256

typedef struct {
  float x, y, vx, vy, charge, mass, age, spare;
} Particle;

// A macro, so that the kernel and the host's reference share it in all three languages.
#define PUSH(p, field)                                                                                                 \
  {                                                                                                                    \
    int cx = (int)(p).x, cy = (int)(p).y, at = cy * (CELLS + 1) + cx;                                                  \
    float fx = (p).x - cx, fy = (p).y - cy, pull = (p).charge / (p).mass;                                              \
    (p).vx += pull *                                                                                                   \
              ((1 - fy) * ((field)[at + 1] - (field)[at]) + fy * ((field)[at + CELLS + 2] - (field)[at + CELLS + 1])); \
    (p).vy += pull *                                                                                                   \
              ((1 - fx) * ((field)[at + CELLS + 1] - (field)[at]) + fx * ((field)[at + CELLS + 2] - (field)[at + 1])); \
    (p).x += 0.1f * (p).vx, (p).y += 0.1f * (p).vy, (p).age += 1;                                                      \
  }

#if KERNELS
__global__ void push(GLOBAL Particle* particles, GLOBAL const float* field, int n) {
  int i = GLOBAL_ID(x);
  if (i >= n) return;
  Particle p = particles[i];
  PUSH(p, field)
  particles[i] = p;
}
#endif

#if HOST
void benchmark() {
  const int n = scaled(1'000'000, 1) + 9;
  const auto field = random_values<float>((CELLS + 1) * (CELLS + 1), 0, 1),
             r = random_values<float>(4 * size_t(n), 0, 1);
  std::vector<Particle> particles(n);
  for (size_t i = 0; i < particles.size(); ++i)
    particles[i] = {r[4 * i] * (CELLS - 1), r[4 * i + 1] * (CELLS - 1), r[4 * i + 2], r[4 * i + 3], 1, 2, 0, 0};
  Buffer<Particle> d_particles(n);
  Buffer<float> d_field(field);
  const double ms = measure([&] { LAUNCH(push, blocks_for(n, 256), 256, d_particles.get(), d_field.get(), n); },
                            [&] { d_particles.write(particles); });

  const auto out = d_particles.read();
  for (int i : sample(n, 100'000)) {
    Particle p = particles[i];
    PUSH(p, field)
    expect(i, out[i].x, p.x, 1e-5), expect(i, out[i].y, p.y, 1e-5), expect(i, out[i].vx, p.vx, 1e-5);
    expect(i, out[i].vy, p.vy, 1e-5), expect(i, out[i].age, 1), expect(i, out[i].mass, 2);
  }
  report("particle_push", ms, 64.0 * n);
}
#endif
