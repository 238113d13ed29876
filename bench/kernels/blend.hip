// Lays one RGBA image over another and tints it: structs of bytes, a struct argument, conversions.
#include "bench.h"

__device__ unsigned char channel(float top, float bottom, float alpha, float gain) {
  return (unsigned char)fminf((bottom + alpha * (top - bottom)) * gain + 0.5f, 255.0f);
}

__global__ void blend(uchar4* out, const uchar4* top, const uchar4* bottom, float4 gain, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  uchar4 a = top[y * width + x], b = bottom[y * width + x];
  float alpha = a.w * gain.w;
  out[y * width + x] = make_uchar4(channel(a.x, b.x, alpha, gain.x), channel(a.y, b.y, alpha, gain.y),
                                   channel(a.z, b.z, alpha, gain.z), b.w);
}

std::vector<uchar4> random_image(int pixels) {
  const auto bytes = random_values<unsigned char>(4 * size_t(pixels), 0, 256);
  std::vector<uchar4> image(pixels);
  std::memcpy(static_cast<void*>(image.data()), bytes.data(), bytes.size());
  return image;
}

void benchmark() {
  const int width = scaled(3840, 1, 2), height = scaled(2160, 1, 2), n = width * height;
  const auto top = random_image(n), bottom = random_image(n);
  const float4 gain = {1.2f, 1.0f, 0.8f, 1.0f / 255};
  Buffer<uchar4> d_out(n), d_top(top), d_bottom(bottom);
  const dim3 grid(blocks_for(width, 16), blocks_for(height, 16)), block(16, 16);
  const double ms =
      measure([&] { LAUNCH(blend, grid, block, d_out.get(), d_top.get(), d_bottom.get(), gain, width, height); });

  const auto out = d_out.read();
  for (int i = 0; i < n; ++i) {
    auto check = [&](int got, int a, int b, double tint) {
      expect(i, got - std::min((b + top[i].w / 255.0 * (a - b)) * tint, 255.0), 0, 0.501);
    };
    check(out[i].x, top[i].x, bottom[i].x, gain.x);
    check(out[i].y, top[i].y, bottom[i].y, gain.y);
    check(out[i].z, top[i].z, bottom[i].z, gain.z);
    expect(i, out[i].w, bottom[i].w);
  }
  report(ms);
}
