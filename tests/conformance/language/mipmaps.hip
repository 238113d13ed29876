// Mipmaps, cubemaps and texture references, and the 8-bit floating-point types.
#include <hip/hip_fp8.h>

#include "../api/fixtures.h"
#include "checks.h"

texture<uchar2, hipTextureType1D, hipReadModeNormalizedFloat> pairs;
texture<float, hipTextureType2D> plane;

namespace conformance {
namespace {

using TextureObject = Owned<hipTextureObject_t, hipDestroyTextureObject>;

/// Also clears the error, which the next launch would be blamed for.
void expect_invalid(hipError_t result) {
  EXPECT_HIP_ERROR(result, hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipGetLastError(), result);
}

/// Texel i of the array gets `first + i * step`.
void fill(hipArray_t array, float first, float step) {
  hipMemcpy3DParms copy{};
  REQUIRE_HIP(hipArrayGetInfo(nullptr, &copy.extent, nullptr, array));
  auto& [width, height, depth] = copy.extent;
  depth = std::max<size_t>(depth, 1);
  auto texels =
      tabulate(width * height * depth, [=](size_t index) { return first + step * static_cast<float>(index); });
  copy.srcPtr = {texels.data(), width * sizeof(float), width, height};
  copy.dstArray = array;
  copy.kind = hipMemcpyHostToDevice;
  REQUIRE_HIP(hipMemcpy3D(&copy));
}

TEST(Mipmaps, ChooseAndBlendLevels) {
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  Owned<hipMipmappedArray_t, hipFreeMipmappedArray> mipmap;
  ASSERT_HIP(hipMallocMipmappedArray(mipmap.out(), &format, {8, 4, 0}, 99));
  hipArray_t array = nullptr;
  for (unsigned level = 0; level < 4; ++level) {
    ASSERT_HIP(hipGetMipmappedArrayLevel(&array, mipmap, level));
    fill(array, 100.0F * static_cast<float>(level), 1);
  }
  expect_invalid(hipGetMipmappedArrayLevel(&array, mipmap, 4));

  const hipResourceDesc resource{hipResourceTypeMipmappedArray, {.mipmap = {mipmap}}};
  hipTextureDesc sampling{};
  TextureObject by_texel;
  TextureObject nearest;
  TextureObject blended;
  ASSERT_HIP(hipCreateTextureObject(by_texel.out(), &resource, &sampling, nullptr));
  check_on_device(1, 1, [texels = hipTextureObject_t{by_texel}] __device__(Checker check) {
    VERIFY(tex2DLod<float>(texels, 2.5F, 1.5F, 0) == 10 && tex2DGrad<float>(texels, 2.5F, 1.5F, {2, 0}, {0, 2}) == 106);
  });

  sampling.normalizedCoords = 1;
  ASSERT_HIP(hipCreateTextureObject(nearest.out(), &resource, &sampling, nullptr));
  sampling.mipmapFilterMode = hipFilterModeLinear;
  sampling.maxMipmapLevelClamp = 2;
  ASSERT_HIP(hipCreateTextureObject(blended.out(), &resource, &sampling, nullptr));
  check_on_device(1, 6,
                  [near = hipTextureObject_t{nearest}, blend = hipTextureObject_t{blended}] __device__(Checker check) {
                    const auto level = static_cast<float>(threadIdx.x);
                    VERIFY(tex2D<float>(near, 0.9F, 0.9F) == 31);
                    VERIFY(tex2DLod<float>(near, 0, 0, level - 0.4F) == 100 * fminf(level, 3));
                    VERIFY(tex2DLod<float>(blend, 0, 0, level + 0.25F) == fminf(100 * level + 25, 200));
                    VERIFY(tex2DGrad<float>(near, 0.9F, 0.9F, {0.125F, 0}, {0, 0.5F}) == 107);
                  });
}

TEST(Cubemaps, AreReadByDirection) {
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipArray_t refused = nullptr;
  expect_invalid(hipMalloc3DArray(&refused, &format, {2, 2, 12}, hipArrayCubemap));
  const Array cubes(format, {2, 2, 12}, hipArrayCubemap | hipArrayLayered);
  fill(cubes, 0, 1);
  const hipResourceDesc resource{hipResourceTypeArray, {{cubes}}};
  hipTextureDesc sampling{};
  sampling.addressMode[0] = hipAddressModeBorder;
  sampling.addressMode[1] = hipAddressModeWrap;
  TextureObject object;
  ASSERT_HIP(hipCreateTextureObject(object.out(), &resource, &sampling, nullptr));
  check_on_device(1, 6, [cube = hipTextureObject_t{object}] __device__(Checker check) {
    // Each points at the second texel of its face's first row.
    constexpr float kDirections[6][3] = {{2, 1, -1}, {-2, 1, 1}, {1, 2, -1}, {1, -2, 1}, {1, 1, 2}, {-1, 1, -2}};
    const auto [x, y, z] = kDirections[threadIdx.x];
    VERIFY(texCubemapLayered<float>(cube, x, y, z, 1) == static_cast<float>(24 + 4 * threadIdx.x + 1));
    VERIFY(texCubemapLayered<float>(cube, 1, -1, 1, 0) == 19);  // A corner.
  });
}

__device__ float corner(texture<float, hipTextureType2D> by_value) { return tex2D(by_value, 5, 5); }

TEST(TextureReferences, ReadWhatIsBound) {
  const DeviceBuffer<uchar2> bytes({{1, 1}, {2, 2}, {0, 255}});
  const Array array(hipCreateChannelDesc<float>(), {3, 2, 0});
  fill(array, 10, 1);
  size_t offset = 0;
  expect_invalid(hipBindTexture(nullptr, pairs, bytes + 2));
  ASSERT_HIP(hipBindTexture(&offset, pairs, bytes + 2));
  EXPECT_EQ(offset, 2 * sizeof(uchar2));
  ASSERT_HIP(hipBindTextureToArray(plane, array));
  ASSERT_HIP(hipTexRefSetFilterMode(&plane, hipFilterModeLinear));
  check_on_device(1, 1, [] __device__(Checker check) {
    VERIFY(tex1Dfetch(pairs, 2) == float2(0, 1));
    VERIFY(tex2D(plane, 1, 0.5F) == 10.5F && corner(plane) == 15);
  });

  hipArray_t bound = nullptr;
  EXPECT_HIP(hipTexRefGetArray(&bound, &plane));
  EXPECT_EQ(bound, array);
  EXPECT_HIP(hipUnbindTexture(pairs));
  EXPECT_HIP(hipUnbindTexture(plane));
  EXPECT_HIP_ERROR(hipTexRefGetArray(&bound, &plane), hipErrorInvalidValue);
}

template <class Fp8>
__device__ void check_fp8(Checker check, float largest, float smallest) {
  const auto value_of = [](unsigned code) {
    return static_cast<float>(__builtin_bit_cast(Fp8, static_cast<unsigned char>(code)));
  };
  VERIFY(value_of(1) == smallest && static_cast<float>(Fp8(check(-1e9F))) == -largest);
  VERIFY(isnan(static_cast<float>(Fp8(check(NAN)))));
  const unsigned code = threadIdx.x;
  const float value = value_of(code);
  if (isfinite(value)) VERIFY(Fp8(value).__x == code);
  if (!(fabsf(value) < largest) || code == 128) return;
  // A tie goes to the even code, and anything beyond it to the next.
  const double tie = (static_cast<double>(value) + value_of(code + 1)) / 2;
  VERIFY(Fp8(tie).__x == code + code % 2 && Fp8(tie * (1 + 0x1p-40)).__x == code + 1);
}

TEST(Fp8, RoundsToNearestAndSaturates) {
  check_on_device(1, 256, [] __device__(Checker check) {
    check_fp8<__hip_fp8_e4m3>(check, 448, 0x1p-9F);
    check_fp8<__hip_fp8_e5m2>(check, 57344, 0x1p-16F);
    check_fp8<__hip_fp8_e4m3_fnuz>(check, 240, 0x1p-10F);
    check_fp8<__hip_fp8_e5m2_fnuz>(check, 57344, 0x1p-17F);
  });
  EXPECT_EQ(__hip_cvt_float_to_fp8(-1e9F, __HIP_NOSAT, __HIP_E5M2), 0xfc);
  EXPECT_EQ(__hip_fp8x2_e4m3(float2(1, -2)).__x, 0xc038);
  EXPECT_TRUE(static_cast<float4>(__hip_fp8x4_e5m2_fnuz(float4(1, 2, -3, 0.5F))) == float4(1, 2, -3, 0.5F));
  EXPECT_EQ(static_cast<signed char>(__hip_fp8_e4m3(400)), 127);
}

}  // namespace
}  // namespace conformance
