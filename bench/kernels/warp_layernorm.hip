// Layer normalisation with a block per row. It sums with shuffles, for any warp size.
#include "bench.h"

#define BLOCK 128

__device__ float block_sum(float value, float* scratch) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) value += __shfl_down(value, offset);
  if (threadIdx.x % warpSize == 0) scratch[threadIdx.x / warpSize] = value;
  __syncthreads();
  float sum = 0;
  for (int warp = 0; warp < BLOCK / warpSize; ++warp) sum += scratch[warp];
  return sum;
}

__global__ void layernorm(float* out, const float* in, const float* gain, int width) {
  __shared__ float sums[BLOCK];
  __shared__ float squares[BLOCK];
  int t = threadIdx.x, row = blockIdx.x * width;
  float sum = 0, square = 0;
  for (int j = t; j < width; j += BLOCK) {
    sum += in[row + j];
    square += in[row + j] * in[row + j];
  }
  float mean = block_sum(sum, sums) / width;
  float scale = rsqrtf(block_sum(square, squares) / width - mean * mean + 1e-5f);
  for (int j = t; j < width; j += BLOCK) out[row + j] = (in[row + j] - mean) * scale * gain[j];
}

void benchmark() {
  const int rows = scaled(16'000, 1), width = 384;
  const auto in = random_values<float>(rows * width, -1, 2), gain = random_values<float>(width, 0.5, 1.5);
  Buffer<float> d_out(in.size()), d_in(in), d_gain(gain);
  const double ms = measure([&] { LAUNCH(layernorm, rows, BLOCK, d_out.get(), d_in.get(), d_gain.get(), width); });

  const auto out = d_out.read();
  for (int row = 0; row < rows * width; row += width) {
    double mean = 0, variance = 0;
    for (int j = 0; j < width; ++j) mean += double(in[row + j]) / width;
    for (int j = 0; j < width; ++j) variance += (in[row + j] - mean) * (in[row + j] - mean) / width;
    const double scale = 1 / std::sqrt(variance + 1e-5);
    for (int j = 0; j < width; ++j) expect(row + j, out[row + j], (in[row + j] - mean) * scale * gain[j], 1e-5);
  }
  report(ms);
}
