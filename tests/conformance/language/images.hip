// Sampling textures, and reading and writing surfaces.
#include <hip/hip_fp16.h>

#include <random>

#include "checks.h"

namespace conformance {
namespace {

constexpr hipTextureAddressMode kAddressModes[] = {hipAddressModeClamp, hipAddressModeBorder, hipAddressModeWrap,
                                                   hipAddressModeMirror};

/// An array holding `texels`. A dimension that it lacks is 0 in `extent`.
template <class T>
class Image {
 public:
  Image(const std::vector<T>& texels, hipExtent extent, unsigned flags = 0,
        hipChannelFormatDesc format = hipCreateChannelDesc<T>()) {
    REQUIRE_HIP(hipMalloc3DArray(&array_, &format, extent, flags));
    hipMemcpy3DParms copy{};
    copy.extent = {extent.width, std::max<size_t>(extent.height, 1), std::max<size_t>(extent.depth, 1)};
    copy.srcPtr = {const_cast<T*>(texels.data()), extent.width * sizeof(T), extent.width, copy.extent.height};
    copy.dstArray = array_;
    copy.kind = hipMemcpyHostToDevice;
    REQUIRE_HIP(hipMemcpy3D(&copy));
  }
  Image(const Image&) = delete;
  ~Image() { EXPECT_HIP(hipFreeArray(array_)); }

  operator hipResourceDesc() const {
    hipResourceDesc resource{};
    resource.resType = hipResourceTypeArray;
    resource.res.array.array = array_;
    return resource;
  }

 private:
  hipArray_t array_ = nullptr;
};

struct Texture {
  Texture(const hipResourceDesc& resource, const hipTextureDesc& how) {
    REQUIRE_HIP(hipCreateTextureObject(&handle, &resource, &how, nullptr));
  }
  Texture(const Texture&) = delete;
  ~Texture() { EXPECT_HIP(hipDestroyTextureObject(handle)); }
  hipTextureObject_t handle = nullptr;
};

struct Surface {
  explicit Surface(const hipResourceDesc& resource) { REQUIRE_HIP(hipCreateSurfaceObject(&handle, &resource)); }
  Surface(const Surface&) = delete;
  ~Surface() { EXPECT_HIP(hipDestroySurfaceObject(handle)); }
  hipSurfaceObject_t handle = nullptr;
};

hipTextureDesc clamped(hipTextureReadMode read = hipReadModeElementType,
                       hipTextureFilterMode filter = hipFilterModePoint) {
  hipTextureDesc how{};
  std::fill_n(how.addressMode, 3, hipAddressModeClamp);
  how.readMode = read;
  how.filterMode = filter;
  return how;
}

struct Shape {
  int dimensions;
  bool layered;
  int size[3];  // The last counts the layers, if there are any.

  hipExtent extent() const {
    return make_hipExtent(size[0], dimensions >= 2 ? size[1] : 0, dimensions == 3 || layered ? size[2] : 0);
  }
};
constexpr Shape kShapes[] = {
    {1, false, {8, 1, 1}}, {2, false, {8, 4, 1}}, {3, false, {8, 4, 2}}, {1, true, {8, 1, 3}}, {2, true, {8, 4, 3}}};

/// Returns the index of the texel that an address mode selects, or -1 for the border.
int addressed(int i, int size, hipTextureAddressMode mode) {
  const int folded = (i + 100 * size) % (2 * size);
  if (mode == hipAddressModeWrap) return folded % size;
  if (mode == hipAddressModeMirror) return folded < size ? folded : 2 * size - 1 - folded;
  if (mode == hipAddressModeClamp) return std::clamp(i, 0, size - 1);
  return i >= 0 && i < size ? i : -1;
}

/// `at` counts texels, and its last element is the layer.
float expected_sample(const Shape& shape, const std::vector<float>& texels, const hipTextureDesc& how, float4 at) {
  const bool linear = how.filterMode == hipFilterModeLinear;
  float sum = 0;
  for (int corner = 0; corner < (linear ? 1 << shape.dimensions : 1); ++corner) {
    int index[3] = {0, 0, shape.layered ? std::min<int>(at.w, shape.size[2] - 1) : 0};
    float weight = 1;
    for (int axis = 0; axis < shape.dimensions; ++axis) {
      const float x = at[axis] - (linear ? 0.5F : 0);
      const int next = corner >> axis & 1;
      if (linear) weight *= next ? x - std::floor(x) : 1 - (x - std::floor(x));
      index[axis] = addressed(std::floor(x) + next, shape.size[axis], how.addressMode[axis]);
    }
    if (std::min({index[0], index[1], index[2]}) < 0) continue;
    sum += weight * texels[index[0] + shape.size[0] * (index[1] + shape.size[1] * index[2])];
  }
  return sum;
}

TEST(Textures, EveryShapeFollowsEveryAddressModeAndFilter) {
  std::mt19937 random(1);
  // Coordinates that end in .25 or .75 are never on a texel's edge, and their weights need no rounding.
  const auto coordinate = [&](int size) { return (random() % (10 * size) - 4.0F * size) / 2 + 0.25F; };
  const auto places =
      tabulate(500, [&](int) { return float4{coordinate(8), coordinate(4), coordinate(2), random() % 4}; });
  for (const Shape& shape : kShapes) {
    const auto texels =
        tabulate(shape.size[0] * shape.size[1] * shape.size[2], [&](int) { return random() % 200 - 99.0F; });
    const Image image(texels, shape.extent(), shape.layered ? hipArrayLayered : 0);
    for (int variant = 0; variant < 12; ++variant) {
      SCOPED_TRACE(testing::Message() << "shape " << &shape - kShapes << ", variant " << variant);
      hipTextureDesc how = clamped(hipReadModeElementType, variant % 2 ? hipFilterModeLinear : hipFilterModePoint);
      how.normalizedCoords = variant >= 4;
      for (int axis = 0; axis < 3; ++axis)
        how.addressMode[axis] = kAddressModes[(variant / 2 + axis) % (how.normalizedCoords ? 4 : 2)];
      const Texture texture(image, how);
      const float4 scale = how.normalizedCoords ? float4(shape.size[0], shape.size[1], shape.size[2], 1) : float4(1);
      const auto results = map_on_device<float>(places, [shape, scale, t = texture.handle] __device__(float4 p) {
        p /= scale;
        if (shape.dimensions == 3) return tex3D<float>(t, p.x, p.y, p.z);
        if (shape.dimensions == 2)
          return shape.layered ? tex2DLayered<float>(t, p.x, p.y, p.w) : tex2D<float>(t, p.x, p.y);
        return shape.layered ? tex1DLayered<float>(t, p.x, p.w) : tex1D<float>(t, p.x);
      });
      for (size_t i = 0; i < places.size(); ++i)
        ASSERT_NEAR(results[i], expected_sample(shape, texels, how, places[i]), 1e-3) << i;
    }
  }
}

TEST(Textures, AnEdgeBelongsToTheNextTexelBeforeMirroring) {
  SKIP_UNLESS(device_properties().isLargeBar, "this is AMD's rule, and a GPU's texture units have their own");
  const Image<float> image({0, 1, 2, 3}, {4, 0, 0});
  hipTextureDesc how = clamped();
  how.normalizedCoords = 1;
  how.addressMode[0] = hipAddressModeMirror;
  const Texture texture(image, how);
  EXPECT_EQ(map_on_device<float>(tabulate(24, [](int i) { return (i - 12) / 4.0F; }),
                                 [t = texture.handle] __device__(float x) { return tex1D<float>(t, x); }),
            tabulate(24, [](int i) { return static_cast<float>(addressed(i - 12, 4, hipAddressModeMirror)); }));
}

TEST(Textures, WeightsHaveEightBits) {
  const Image<float> image({0, 256}, {2, 0, 0});
  const Texture texture(image, clamped(hipReadModeElementType, hipFilterModeLinear));
  check_on_device(1, 256, [t = texture.handle] __device__(Checker check) {
    VERIFY(tex1D<float>(t, 0.5F + (threadIdx.x + 0.25F) / 256) == threadIdx.x);
  });
}

/// Reads texel 1 of two as `Result`.
template <class Result, class T>
Result read_back(T texel, hipTextureDesc how = clamped(), hipChannelFormatDesc format = hipCreateChannelDesc<T>()) {
  const Image<T> image({T{}, texel}, {2, 1, 0}, 0, format);
  const Texture texture(image, how);
  return map_on_device<Result>(std::vector{texture.handle}, [] __device__(hipTextureObject_t t) {
    Result result;
    tex2D(&result, t, 1.5F, 0.5F);
    return result;
  })[0];
}

TEST(Textures, ElementsComeBackAsStored) {
  EXPECT_EQ(read_back<int4>(char4(-128, 127, -1, 5)), int4(-128, 127, -1, 5));
  EXPECT_EQ(read_back<int4>(short4(-32768, 1, -2, 300)), int4(-32768, 1, -2, 300));
  EXPECT_EQ(read_back<int4>(int4(INT32_MIN, 1, -2, 1 << 30)), int4(INT32_MIN, 1, -2, 1 << 30));
  EXPECT_EQ(read_back<ushort2>(uchar2(255, 1)), ushort2(255, 1));
  EXPECT_EQ(read_back<ushort2>(ushort2(65535, 2)), ushort2(65535, 2));
  EXPECT_EQ(read_back<float2>(float2(1e-30F, -INFINITY)), float2(1e-30F, -INFINITY));
  EXPECT_EQ(read_back<float2>(make_half2(-1.5F, 0x1p-20F), clamped(), hipCreateChannelDescHalf2()),
            float2(-1.5F, 0x1p-20F));
}

TEST(Textures, NormalizedReadsScaleIntegers) {
  hipTextureDesc how = clamped(hipReadModeNormalizedFloat);
  const auto expect_near = [](float4 got, float4 want, float tolerance) {
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(got[i], want[i], tolerance) << i;
  };
  expect_near(read_back<float4>(uchar4(0, 51, 255, 1), how), {0, 0.2, 1, 1 / 255.0}, 1e-6);
  expect_near(read_back<float4>(char4(-128, -127, 127, 1), how), {-1, -1, 1, 1 / 127.0}, 1e-4);
  expect_near(read_back<float4>(ushort4(0, 13107, 65535, 1), how), {0, 0.2, 1, 1 / 65535.0}, 1e-6);
  expect_near(read_back<float4>(short4(-32768, 0, 32767, -1), how), {-1, 0, 1, -1 / 32767.0}, 1e-6);
  how.sRGB = 1;
  expect_near(read_back<float4>(uchar4(10, 128, 255, 51), how), {0.003035, 0.215861, 1, 0.2}, 1e-3);
}

TEST(Textures, LinearAndPitchedMemoryCanBeRead) {
  const size_t pitch = 512;
  DeviceBuffer<uint2> memory(tabulate(3 * pitch / sizeof(uint2), [](unsigned i) { return uint2(i + 1, ~i); }));
  hipResourceDesc linear{};
  linear.resType = hipResourceTypeLinear;
  linear.res.linear = {memory, hipCreateChannelDesc<uint2>(), 100 * sizeof(uint2)};
  hipResourceDesc pitched{};
  pitched.resType = hipResourceTypePitch2D;
  pitched.res.pitch2D = {memory, hipCreateChannelDesc<uint2>(), 10, 3, pitch};
  const Texture row(linear, clamped());
  const Texture rows(pitched, clamped());
  check_on_device(1, 120, [row = row.handle, rows = rows.handle] __device__(Checker check) {
    const int i = static_cast<int>(threadIdx.x) - 10;
    VERIFY(tex1Dfetch<uint2>(row, i) == (i >= 0 && i < 100 ? uint2(i + 1, ~i) : uint2(0)));
    VERIFY(tex2D<uint2>(rows, i, 2).x == 129U + max(0, min(i, 9)));
  });
}

TEST(Textures, GatherReturnsOneChannelOfFourTexels) {
  const Image image(tabulate(16, [](int i) { return uchar4(i, 20 + i, 40 + i, 60 + i); }), {4, 4, 0},
                    hipArrayTextureGather);
  const Texture texture(image, clamped());
  check_on_device(1, 4, [t = texture.handle] __device__(Checker check) {
    VERIFY(tex2Dgather<uchar4>(t, 1.75F, 2.25F, threadIdx.x) == uchar4(9, 10, 6, 5) + 20 * threadIdx.x);
  });
}

template <class T>
__device__ T exchange_texel(const Shape& shape, hipSurfaceObject_t surface, T value) {
  const int x = threadIdx.x * sizeof(T), y = blockIdx.y, z = blockIdx.z;
  T old;
  if (shape.dimensions == 3) {
    surf3Dread(&old, surface, x, y, z), surf3Dwrite(value, surface, x, y, z);
  } else if (shape.dimensions == 2 && shape.layered) {
    surf2DLayeredread(&old, surface, x, y, z), surf2DLayeredwrite(value, surface, x, y, z);
  } else if (shape.dimensions == 2) {
    surf2Dread(&old, surface, x, y), surf2Dwrite(value, surface, x, y);
  } else if (shape.layered) {
    surf1DLayeredread(&old, surface, x, z), surf1DLayeredwrite(value, surface, x, z);
  } else {
    surf1Dread(&old, surface, x), surf1Dwrite(value, surface, x);
  }
  return old;
}

template <class T>
class Surfaces : public testing::Test {};
using SurfaceElements = testing::Types<unsigned char, short1, float4>;
TYPED_TEST_SUITE(Surfaces, SurfaceElements);

TYPED_TEST(Surfaces, WritesReachTheNextKernelAndStayInside) {
  using T = TypeParam;
  for (const Shape& shape : kShapes) {
    SCOPED_TRACE(&shape - kShapes);
    const Image image(tabulate(shape.size[0] * shape.size[1] * shape.size[2], [](int i) { return T(i + 1); }),
                      shape.extent(), hipArraySurfaceLoadStore | (shape.layered ? hipArrayLayered : 0));
    const Surface surface(image);
    for (int round = 1; round <= 2; ++round) {
      // Two threads of each row are beyond its end.
      check_on_device(dim3(1, shape.size[1], shape.size[2]), 10,
                      [shape, round, s = surface.handle] __device__(Checker check) {
                        const int i = threadIdx.x + 8 * (blockIdx.y + gridDim.y * blockIdx.z);
                        VERIFY(exchange_texel(shape, s, T(i + round + 1)) == T(threadIdx.x < 8 ? i + round : 0));
                      });
    }
  }
}

}  // namespace
}  // namespace conformance
