// Draws part of the Mandelbrot set into mandelbrot.bmp, or into the file that the first argument names.
// Neighbouring threads leave the loop at different times, and the colours come from a filtered texture.

#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "check.h"

constexpr int kWidth = 1200;
constexpr int kHeight = 800;
constexpr int kMaxSteps = 600;
constexpr float kCentreX = -0.7453f;
constexpr float kCentreY = 0.1127f;
constexpr float kPixelSize = 0.016f / kWidth;

/// How many steps the point takes to escape, with a fraction that smooths the bands. Negative if it stays.
__device__ float escape_time(float2 point) {
  float2 z = point;
  for (int step = 1; step < kMaxSteps; ++step) {
    z = make_float2(z.x * z.x - z.y * z.y + point.x, 2 * z.x * z.y + point.y);
    const float square = z.x * z.x + z.y * z.y;
    if (square > 256) return step + 4 - log2f(log2f(square));
  }
  return -1;
}

/// Each pixel is the mean of four samples. BMP files store blue first, and the bottom row first.
__global__ void draw(hipTextureObject_t palette, uchar4* pixels) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= kWidth || row >= kHeight) return;

  float4 sum = make_float4(0, 0, 0, 0);
  for (int sample = 0; sample < 4; ++sample) {
    const float x = kCentreX + (column - kWidth * 0.5f + (sample & 1) * 0.5f) * kPixelSize;
    const float y = kCentreY + (row - kHeight * 0.5f + (sample >> 1) * 0.5f) * kPixelSize;
    const float time = escape_time(make_float2(x, y));
    if (time >= 0) sum += tex1D<float4>(palette, sqrtf(time) * 0.125f + 0.4f);
  }
  const float4 colour = sum * (255.0f / 4);
  pixels[row * kWidth + column] = make_uchar4(colour.z, colour.y, colour.x, 255);
}

/// A ring of colours: the texture blends between neighbours, and wraps round after the last.
hipTextureObject_t make_palette(hipArray_t* storage) {
  const uchar4 colours[] = {{8, 16, 72, 0}, {32, 110, 200, 0}, {235, 250, 255, 0}, {255, 176, 32, 0}, {110, 24, 40, 0}};
  const hipChannelFormatDesc format = hipCreateChannelDesc<uchar4>();
  CHECK(hipMallocArray(storage, &format, std::size(colours)));
  CHECK(hipMemcpy2DToArray(*storage, 0, 0, colours, sizeof colours, sizeof colours, 1, hipMemcpyHostToDevice));

  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = *storage;
  hipTextureDesc sampling{};
  sampling.addressMode[0] = hipAddressModeWrap;
  sampling.filterMode = hipFilterModeLinear;
  sampling.readMode = hipReadModeNormalizedFloat;
  sampling.normalizedCoords = 1;

  hipTextureObject_t palette;
  CHECK(hipCreateTextureObject(&palette, &resource, &sampling, nullptr));
  return palette;
}

bool write_bmp(const char* path, const uchar4* pixels) {
  constexpr uint32_t kPixelBytes = sizeof(uchar4) * kWidth * kHeight;
  constexpr uint32_t kHeaderBytes = 54, kInfoBytes = 40, kOnePlaneOf32Bits = 1 | 32 << 16;
  const uint32_t header[13] = {kHeaderBytes + kPixelBytes, 0, kHeaderBytes, kInfoBytes, kWidth, kHeight,
                               kOnePlaneOf32Bits};

  std::ofstream file(path, std::ios::binary);
  file << "BM";
  file.write(reinterpret_cast<const char*>(header), sizeof header);
  file.write(reinterpret_cast<const char*>(pixels), kPixelBytes);
  file.close();
  return file.good();
}

int main(int count, char** arguments) {
  const char* path = count > 1 ? arguments[1] : "mandelbrot.bmp";

  hipArray_t palette_storage;
  hipTextureObject_t palette = make_palette(&palette_storage);
  uchar4* pixels;
  CHECK(hipMallocManaged(&pixels, sizeof(uchar4) * kWidth * kHeight));

  const dim3 block(32, 8);
  const dim3 grid((kWidth + block.x - 1) / block.x, (kHeight + block.y - 1) / block.y);
  draw<<<grid, block>>>(palette, pixels);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());

  if (!write_bmp(path, pixels)) {
    std::perror(path);
    return 1;
  }
  int inside = 0;
  for (int index = 0; index < kWidth * kHeight; ++index) inside += pixels[index].x == 0;
  std::printf("Wrote %s: %d by %d pixels, %.0f%% of them inside the set\n", path, kWidth, kHeight,
              100.0 * inside / (kWidth * kHeight));

  CHECK(hipFree(pixels));
  CHECK(hipDestroyTextureObject(palette));
  CHECK(hipFreeArray(palette_storage));
}
