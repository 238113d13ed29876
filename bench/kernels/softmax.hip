// Softmax with a block per row: three passes over the row and two reductions.
#include "bench.h"

#define BLOCK 128

__global__ void softmax(float* out, const float* in, int width) {
  __shared__ float scratch[BLOCK];
  int t = threadIdx.x, row = blockIdx.x * width;

  float peak = -INFINITY;
  for (int j = t; j < width; j += BLOCK) peak = fmaxf(peak, in[row + j]);
  scratch[t] = peak;
  __syncthreads();
  for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
    if (t < stride) scratch[t] = fmaxf(scratch[t], scratch[t + stride]);
    __syncthreads();
  }
  peak = scratch[0];
  __syncthreads();

  float sum = 0;
  for (int j = t; j < width; j += BLOCK) {
    float weight = expf(in[row + j] - peak);
    out[row + j] = weight;
    sum += weight;
  }
  scratch[t] = sum;
  __syncthreads();
  for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
    if (t < stride) scratch[t] += scratch[t + stride];
    __syncthreads();
  }

  float inverse = 1.0f / scratch[0];
  for (int j = t; j < width; j += BLOCK) out[row + j] *= inverse;
}

void benchmark() {
  const int rows = scaled(6000, 1), width = 1000;
  const auto in = random_values<float>(rows * width, -5, 5);
  Buffer<float> d_out(in.size()), d_in(in);
  const double ms = measure([&] { LAUNCH(softmax, rows, BLOCK, d_out.get(), d_in.get(), width); });

  const auto out = d_out.read();
  for (int row : sample(rows, 1000)) {
    double sum = 0;
    for (int i = row * width; i < (row + 1) * width; ++i) sum += std::exp(double(in[i]));
    for (int i = row * width; i < (row + 1) * width; ++i) expect(i, out[i] * sum / std::exp(double(in[i])), 1, 1e-5);
  }
  report(ms);
}
