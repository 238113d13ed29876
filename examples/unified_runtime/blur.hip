// The kernel of blur.c. Build it with: hipcc --genco blur.hip -o blur.co
#include <heddle/work_item.h>

// An image argument becomes a surface object. A sampler argument becomes a texture object over the preceding image.
extern "C" __global__ void blur(float* result, unsigned width, hipSurfaceObject_t, hipTextureObject_t sampled) {
  const size_t x = heddle::global_id(0);
  const size_t y = heddle::global_id(1);
  // At a texel's corner, linear filtering gives the mean of the four texels that meet there.
  result[y * width + x] = tex2D<float>(sampled, static_cast<float>(x), static_cast<float>(y));
}
