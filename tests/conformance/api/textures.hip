// Arrays and texture objects through the driver-style API, mipmaps, and texture references.
#include "answer.h"
#include "fixtures.h"

namespace conformance {
namespace {

using Floats = std::vector<float>;
using Sizes = std::vector<size_t>;

texture<float, hipTextureType1D> row_reference;
texture<float, hipTextureType2D> plane_reference;

__global__ void fetch_one(float* out, int index) { *out = tex1Dfetch(row_reference, index); }
__global__ void sample_one(float* out, float x, float y) { *out = tex2D(plane_reference, x, y); }
__global__ void sample_level(float* out, float level) { *out = tex2DLod(plane_reference, 0.5F, 0.5F, level); }

template <class... Arguments>
float result_of(void (*kernel)(float*, Arguments...), std::type_identity_t<Arguments>... arguments) {
  const DeviceBuffer<float> result(Floats{-1});
  kernel<<<1, 1>>>(result, arguments...);
  return result.read()[0];
}

void upload(hipArray_t array, size_t width, const Floats& texels) {
  const size_t pitch = width * sizeof(float);
  REQUIRE_HIP(hipMemcpy2DToArray(array, 0, 0, texels.data(), pitch, pitch, texels.size() / width, hipMemcpyDefault));
}

/// 4 by 4 texels of 10, then 2 by 2 of 20, then one of 30.
struct Mipmap : Owned<hipMipmappedArray_t, hipMipmappedArrayDestroy> {
  Mipmap() {
    const HIP_ARRAY3D_DESCRIPTOR description{4, 4, 0, HIP_AD_FORMAT_FLOAT, 1, 0};
    REQUIRE_HIP(hipMipmappedArrayCreate(out(), &description, 3));
    for (unsigned index = 0; index < 3; ++index) {
      const size_t width = 4 >> index;
      upload(level(index), width, Floats(width * width, 10.0F * static_cast<float>(index + 1)));
    }
  }
  hipArray_t level(unsigned index) const {
    return ANSWER(hipArray_t, hipMipmappedArrayGetLevel(&answer, *this, index));
  }
};

TEST(DriverArrays, HaveTheirDescriptionAndHoldTexels) {
  const HIP_ARRAY_DESCRIPTOR wanted{2, 3, HIP_AD_FORMAT_UNSIGNED_INT16, 2};
  Owned<hipArray_t, hipArrayDestroy> array;
  ASSERT_HIP(hipArrayCreate(array.out(), &wanted));
  const auto kept = ANSWER(HIP_ARRAY_DESCRIPTOR, hipArrayGetDescriptor(&answer, array));
  EXPECT_EQ((Sizes{kept.Width, kept.Height, kept.Format, kept.NumChannels}), (Sizes{2, 3, wanted.Format, 2}));
  const auto format = ANSWER(hipChannelFormatDesc, hipGetChannelDesc(&answer, array));
  EXPECT_EQ((Ints{format.x, format.y, format.z, format.w, format.f}),
            (Ints{16, 16, 0, 0, hipChannelFormatKindUnsigned}));

  ASSERT_HIP(hipMemcpy2DToArray(array, 0, 0, ramp(6).data(), 8, 8, 3, hipMemcpyHostToDevice));
  EXPECT_EQ(ANSWER(int, hipMemcpyFromArray(&answer, array, 4, 2, 4, hipMemcpyDeviceToHost)), 5);

  hipArray_t refused = nullptr;
  const HIP_ARRAY_DESCRIPTOR three_channels{2, 3, HIP_AD_FORMAT_FLOAT, 3};
  EXPECT_INVALID_VALUE(hipArrayCreate(&refused, &three_channels));
  EXPECT_INVALID_VALUE(hipArrayGetDescriptor(nullptr, array));
  EXPECT_INVALID_VALUE(hipGetChannelDesc(nullptr, array));
}

TEST(DriverArrays, AMipmapsLevelsHalveAndGoWithIt) {
  hipArray_t level = nullptr;
  HIP_ARRAY_DESCRIPTOR description{};
  {
    const Mipmap mipmap;
    EXPECT_INVALID_VALUE(hipMipmappedArrayGetLevel(&level, mipmap, 3));
    level = mipmap.level(1);
    ASSERT_HIP(hipArrayGetDescriptor(&description, level));
    EXPECT_EQ((Sizes{description.Width, description.Height}), (Sizes{2, 2}));
    EXPECT_EQ(ANSWER(float, hipMemcpyFromArray(&answer, level, 4, 1, 4, hipMemcpyDeviceToHost)), 20);
  }
  EXPECT_HIP_ERROR(hipArrayGetDescriptor(&description, level), hipErrorInvalidHandle);
}

TEST(TextureObjects, DescribeThemselvesInBothSpellings) {
  const Mipmap mipmap;
  const hipResourceDesc resource{hipResourceTypeMipmappedArray, {.mipmap = {mipmap}}};
  const hipResourceViewDesc view{hipResViewFormatFloat1, 4, 4, 0, 1, 2, 0, 0};
  hipTextureDesc sampling{};
  sampling.addressMode[1] = hipAddressModeMirror;
  sampling.filterMode = hipFilterModeLinear;
  sampling.normalizedCoords = 1;
  sampling.maxMipmapLevelClamp = 1;
  const auto texture = ANSWER(hipTextureObject_t, hipCreateTextureObject(&answer, &resource, &sampling, &view));

  const auto own = ANSWER(hipResourceDesc, hipGetTextureObjectResourceDesc(&answer, texture));
  const auto drivers = ANSWER(HIP_RESOURCE_DESC, hipTexObjectGetResourceDesc(&answer, texture));
  EXPECT_TRUE(own.resType == hipResourceTypeMipmappedArray && own.res.mipmap.mipmap == mipmap);
  EXPECT_TRUE(drivers.resType == HIP_RESOURCE_TYPE_MIPMAPPED_ARRAY && drivers.res.mipmap.hMipmappedArray == mipmap);

  const auto fields = [](const auto& of) {
    return Sizes{of.format, of.width, of.firstMipmapLevel, of.lastMipmapLevel};
  };
  EXPECT_EQ(fields(ANSWER(hipResourceViewDesc, hipGetTextureObjectResourceViewDesc(&answer, texture))), fields(view));
  EXPECT_EQ(fields(ANSWER(HIP_RESOURCE_VIEW_DESC, hipTexObjectGetResourceViewDesc(&answer, texture))),
            (Sizes{HIP_RES_VIEW_FORMAT_FLOAT_1X32, 4, 1, 2}));

  auto kept = ANSWER(HIP_TEXTURE_DESC, hipTexObjectGetTextureDesc(&answer, texture));
  EXPECT_EQ((Sizes{kept.addressMode[1], kept.filterMode, kept.flags}),
            (Sizes{HIP_TR_ADDRESS_MODE_MIRROR, HIP_TR_FILTER_MODE_LINEAR,
                   HIP_TRSF_READ_AS_INTEGER | HIP_TRSF_NORMALIZED_COORDINATES}));
  EXPECT_EQ(kept.maxMipmapLevelClamp, 1);
  ASSERT_HIP(hipDestroyTextureObject(texture));
  EXPECT_INVALID_VALUE(hipTexObjectGetTextureDesc(&kept, texture));
}

/// Each test starts with references as a program declares them. Every sample is exact with 8 bits of fraction.
class TextureReferences : public testing::Test {
 protected:
  void SetUp() override { upload(array, 2, {1, 2, 3, 4}); }
  void TearDown() override {
    EXPECT_HIP(hipUnbindTexture(row_reference));
    EXPECT_HIP(hipUnbindTexture(plane_reference));
    static_cast<textureReference&>(plane_reference) = declared_;
  }

  textureReference* const plane = &plane_reference;
  const Array array{hipCreateChannelDesc<float>(), {2, 2, 0}};
  const Mipmap mipmap;

 private:
  const textureReference declared_ = plane_reference;
};

TEST_F(TextureReferences, OverLinearMemoryTellHowFarTheyAreFromAlignment) {
  const size_t aligned = device_properties().textureAlignment / sizeof(float);
  const DeviceBuffer<float> memory(tabulate(3 * aligned, [](size_t index) { return static_cast<float>(index); }));
  const auto* reference = ANSWER(const textureReference*, hipGetTextureReference(&answer, &row_reference));
  ASSERT_EQ(reference, &row_reference);

  const size_t offset = ANSWER(size_t, hipBindTexture(&answer, row_reference, memory + aligned + 1, 16));
  EXPECT_EQ(offset, sizeof(float));
  EXPECT_EQ(ANSWER(size_t, hipGetTextureAlignmentOffset(&answer, reference)), offset);
  EXPECT_EQ(result_of(fetch_one, 1 + 2), static_cast<float>(aligned + 1 + 2));

  ASSERT_HIP(hipBindTexture(nullptr, row_reference, memory));
  EXPECT_EQ(ANSWER(void*, hipTexRefGetAddress(&answer, reference)), memory.data());
  void* address = nullptr;
  ASSERT_HIP(hipUnbindTexture(reference));
  EXPECT_INVALID_VALUE(hipTexRefGetAddress(&address, reference));
  EXPECT_HIP_ERROR(hipGetTextureReference(&reference, &address), hipErrorInvalidSymbol);
}

TEST_F(TextureReferences, OverPitchedMemoryInBothSpellings) {
  Owned<void*, hipFree> memory;
  const size_t pitch = ANSWER(size_t, hipMallocPitch(memory.out(), &answer, 8, 3));
  ASSERT_HIP(hipMemcpy2D(memory, pitch, Floats{1, 2, 3, 4, 5, 6}.data(), 8, 8, 3, hipMemcpyHostToDevice));
  EXPECT_EQ(ANSWER(size_t, hipBindTexture2D(&answer, plane_reference, memory, 2, 3, pitch)), 0U);
  EXPECT_EQ(result_of(sample_one, 1.5, 2.5), 6);

  const HIP_ARRAY_DESCRIPTOR two_rows{2, 2, HIP_AD_FORMAT_FLOAT, 1};
  ASSERT_HIP(hipTexRefSetAddress2D(plane, &two_rows, memory, pitch));
  EXPECT_EQ(result_of(sample_one, 1.5, 2.5), 4);  // Clamped to the last row.
  EXPECT_INVALID_VALUE(hipTexRefSetAddress2D(plane, &two_rows, memory, 4));
}

TEST_F(TextureReferences, TheirSettingsAreKeptAndChangeTheSamples) {
  ASSERT_HIP(hipTexRefSetArray(plane, array, HIP_TRSA_OVERRIDE_FORMAT));
  EXPECT_EQ(ANSWER(hipArray_t, hipTexRefGetArray(&answer, plane)), array);
  EXPECT_EQ(result_of(sample_one, 2.5, 0.5), 2);

  Floats border{9, 8, 7, 6};
  ASSERT_HIP(hipTexRefSetBorderColor(plane, border.data()));
  ASSERT_HIP(hipTexRefSetAddressMode(plane, 0, hipAddressModeBorder));
  EXPECT_EQ(result_of(sample_one, 2.5, 0.5), 9);
  EXPECT_EQ(result_of(sample_one, 0.5, 2.5), 3);

  constexpr unsigned kFlags = HIP_TRSF_READ_AS_INTEGER | HIP_TRSF_NORMALIZED_COORDINATES;
  ASSERT_HIP(hipTexRefSetFlags(plane, kFlags));
  EXPECT_EQ(result_of(sample_one, 0.75, 0.75), 4);
  ASSERT_HIP(hipTexRefSetFilterMode(plane, hipFilterModeLinear));
  EXPECT_EQ(result_of(sample_one, 0.5, 0.5), 2.5);
  ASSERT_HIP(hipTexRefSetMaxAnisotropy(plane, 4));

  EXPECT_INVALID_VALUE(hipTexRefSetAddressMode(plane, 3, hipAddressModeWrap));
  EXPECT_INVALID_VALUE(hipTexRefSetArray(plane, nullptr, HIP_TRSA_OVERRIDE_FORMAT));
  EXPECT_INVALID_VALUE(hipTexRefSetFlags(nullptr, 0));
  Floats kept_border(4);
  {
    // Rebinding waits for the device, which a capture forbids.
    const Stream stream;
    hipGraph_t graph = nullptr;
    ASSERT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    EXPECT_HIP_ERROR(hipTexRefSetBorderColor(plane, kept_border.data()), hipErrorStreamCaptureUnsupported);
    EXPECT_HIP_ERROR(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
  }
  EXPECT_HIP(hipTexRefGetBorderColor(kept_border.data(), plane));
  EXPECT_EQ(kept_border, border);
  EXPECT_EQ(ANSWER(hipTextureAddressMode, hipTexRefGetAddressMode(&answer, plane, 0)), hipAddressModeBorder);
  EXPECT_EQ(ANSWER(hipTextureAddressMode, hipTexRefGetAddressMode(&answer, plane, 1)), hipAddressModeClamp);
  EXPECT_EQ(ANSWER(hipTextureFilterMode, hipTexRefGetFilterMode(&answer, plane)), hipFilterModeLinear);
  EXPECT_EQ(ANSWER(unsigned, hipTexRefGetFlags(&answer, plane)), kFlags);
  EXPECT_EQ(ANSWER(int, hipTexRefGetMaxAnisotropy(&answer, plane)), 4);
}

TEST_F(TextureReferences, KeepTheirFormatUntilAnArrayOverridesIt) {
  const auto format = [&] {
    int channels = 0;
    const auto type = ANSWER(hipArray_Format, hipTexRefGetFormat(&answer, &channels, plane));
    return std::pair(type, channels);
  };
  EXPECT_EQ(format(), std::pair(HIP_AD_FORMAT_FLOAT, 1));
  for (const bool is_mipmap : {false, true}) {
    ASSERT_HIP(hipTexRefSetFormat(plane, HIP_AD_FORMAT_SIGNED_INT8, 4));
    EXPECT_EQ(format(), std::pair(HIP_AD_FORMAT_SIGNED_INT8, 4));
    ASSERT_HIP(is_mipmap ? hipTexRefSetMipmappedArray(plane, mipmap, HIP_TRSA_OVERRIDE_FORMAT)
                         : hipTexRefSetArray(plane, array, HIP_TRSA_OVERRIDE_FORMAT));
    EXPECT_EQ(format(), std::pair(HIP_AD_FORMAT_FLOAT, 1));
  }
}

TEST_F(TextureReferences, OverAMipmapChooseAndBlendLevels) {
  plane->normalized = 1;
  ASSERT_HIP(hipTexRefSetMipmapLevelClamp(plane, 0, 2));
  ASSERT_HIP(hipBindTextureToMipmappedArray(plane_reference, mipmap));
  EXPECT_EQ(result_of(sample_level, 2), 30);
  EXPECT_EQ(result_of(sample_level, 0.25), 10);

  ASSERT_HIP(hipTexRefSetMipmapFilterMode(plane, hipFilterModeLinear));
  EXPECT_EQ(result_of(sample_level, 0.25), 12.5);
  ASSERT_HIP(hipTexRefSetMipmapLevelBias(plane, 1));
  EXPECT_EQ(result_of(sample_level, 0.25), 22.5);
  ASSERT_HIP(hipTexRefSetMipmapLevelClamp(plane, 0.5, 1));
  EXPECT_EQ(result_of(sample_level, 2), 20);

  float highest = 0;
  EXPECT_EQ(ANSWER(float, hipTexRefGetMipmapLevelClamp(&answer, &highest, plane)), 0.5);
  EXPECT_EQ(highest, 1);
  EXPECT_EQ(ANSWER(float, hipTexRefGetMipmapLevelBias(&answer, plane)), 1);
  EXPECT_EQ(ANSWER(hipTextureFilterMode, hipTexRefGetMipmapFilterMode(&answer, plane)), hipFilterModeLinear);

  hipMipmappedArray_t bound = nullptr;
  ASSERT_HIP(hipBindTextureToArray(plane_reference, array));
  EXPECT_INVALID_VALUE(hipTexRefGetMipMappedArray(&bound, plane));
  ASSERT_HIP(hipTexRefSetMipmappedArray(plane, mipmap, HIP_TRSA_OVERRIDE_FORMAT));
  EXPECT_EQ(ANSWER(hipMipmappedArray_t, hipTexRefGetMipMappedArray(&answer, plane)), mipmap);
  EXPECT_EQ(result_of(sample_level, 2), 20);
}

}  // namespace
}  // namespace conformance
