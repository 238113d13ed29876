// Copies and fills, arrays, and the texture and surface objects over them.
#include "fixtures.h"

namespace conformance {
namespace {

constexpr size_t kInt = sizeof(int);

__global__ void fetch_row(int* out, hipTextureObject_t texture) {
  out[threadIdx.x] = tex1Dfetch<int>(texture, threadIdx.x);
}

__global__ void fetch_column(int* out, hipTextureObject_t texture) {
  out[threadIdx.x] = tex2D<int>(texture, 1.5F, threadIdx.x + 0.5F);
}

__global__ void write_diagonal(hipSurfaceObject_t surface) { surf2Dwrite(9, surface, threadIdx.x * kInt, threadIdx.x); }

Ints read_array(hipArray_t array, size_t width, size_t height) {
  Ints values(width * height);
  REQUIRE_HIP(
      hipMemcpy2DFromArray(values.data(), width * kInt, array, 0, 0, width * kInt, height, hipMemcpyDeviceToHost));
  return values;
}

hipResourceDesc over(hipArray_t array) {
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

TEST(Copies, GoEveryWayInEverySpelling) {
  const Ints source = ramp(64);
  const DeviceBuffer<int> first(64);
  const DeviceBuffer<int> second(64);
  const Stream stream;
  Ints middle(64);
  Ints result(64);
  ASSERT_HIP(hipMemcpyHtoD(first, source.data(), first.bytes()));
  ASSERT_HIP(hipMemcpyDtoDAsync(second, first, first.bytes(), stream));
  ASSERT_HIP(hipMemcpyWithStream(middle.data(), second, first.bytes(), hipMemcpyDefault, stream));
  ASSERT_HIP(hipMemcpy(result.data(), middle.data(), first.bytes(), hipMemcpyHostToHost));
  EXPECT_EQ(result, source);
}

TEST(Copies, BadOnesChangeNothingAndEmptyOnesSucceed) {
  const DeviceBuffer<int> memory(ramp(4));
  Ints host(5, -1);
  EXPECT_HIP(hipMemcpy(nullptr, nullptr, 0, hipMemcpyHostToDevice));
  EXPECT_HIP(hipMemcpy2D(nullptr, 0, nullptr, 0, 4, 0, hipMemcpyHostToDevice));
  EXPECT_HIP_ERROR(hipMemcpy(memory, nullptr, kInt, hipMemcpyHostToDevice), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemcpy(memory, host.data(), 5 * kInt, hipMemcpyHostToDevice), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemcpy(memory + 1, host.data(), SIZE_MAX - 2, hipMemcpyHostToDevice), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemcpy(memory, host.data(), kInt, static_cast<hipMemcpyKind>(7)), hipErrorInvalidMemcpyDirection);
  EXPECT_HIP_ERROR(hipMemcpy(&host[0], &host[1], kInt, hipMemcpyHostToDevice), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemcpy2D(memory, 4, host.data(), 8, 8, 2, hipMemcpyHostToDevice), hipErrorInvalidPitchValue);
  EXPECT_EQ(memory.read(), ramp(4));
}

TEST(Copies, AreDoneWithPageableMemoryOnReturn) {
  const Stream stream;
  const DeviceBuffer<int> memory(1 << 16);
  for (const size_t count : {size_t{4}, memory.size()}) {
    Ints host = ramp(count, 1);
    ASSERT_HIP(hipMemcpyAsync(memory, host.data(), count * kInt, hipMemcpyHostToDevice, stream));
    host.assign(count, 0);
    ASSERT_HIP(hipMemcpyAsync(host.data(), memory, count * kInt, hipMemcpyDeviceToHost, stream));
    EXPECT_EQ(host, ramp(count, 1));
  }
}

TEST(Copies, TouchPinnedMemoryInStreamOrder) {
  const Stream stream;
  const DeviceBuffer<int> memory(1);
  const PinnedInt pinned;
  Gate gate(stream);
  ASSERT_HIP(hipMemcpyAsync(memory, pinned, kInt, hipMemcpyHostToDevice, stream));
  pinned.value() = 3;
  gate.open();
  EXPECT_EQ(memory.read(), Ints{3});
}

TEST(Copies, PlainOnesWithinTheDeviceReturnEarly) {
  const DeviceBuffer<int> first(2);
  const DeviceBuffer<int> second(2);
  Gate gate(nullptr);
  ASSERT_HIP(hipMemsetD32(first, 8, 2));
  ASSERT_HIP(hipMemcpy(second, first, first.bytes(), hipMemcpyDeviceToDevice));
  EXPECT_HIP_ERROR(hipStreamQuery(nullptr), hipErrorNotReady);
  gate.open();
  EXPECT_EQ(second.read(), (Ints{8, 8}));
}

TEST(Copies, RectanglesTakeAnyPitch) {
  const std::string source = "abc--def--";
  const DeviceBuffer<char> memory(std::vector<char>(7, '.'));
  ASSERT_HIP(hipMemcpy2D(memory + 1, 3, source.data(), 5, 2, 2, hipMemcpyHostToDevice));
  EXPECT_EQ(std::string(memory.read().data(), 7), ".ab.de.");

  std::string result = "______";
  hip_Memcpy2D copy{};
  copy.srcMemoryType = hipMemoryTypeDevice;
  copy.srcDevice = memory;
  copy.srcPitch = 3;
  copy.srcXInBytes = 2;
  copy.dstMemoryType = hipMemoryTypeHost;
  copy.dstHost = result.data();
  copy.dstPitch = 2;
  copy.dstY = 1;
  copy.WidthInBytes = 1;
  copy.Height = 2;
  ASSERT_HIP(hipMemcpyParam2D(&copy));
  EXPECT_EQ(result, "__b_e_");
}

TEST(Copies, BoxesCountTexelsInArraysAndBytesElsewhere) {
  Ints source = ramp(4 * 3 * 2);
  const Array array(hipCreateChannelDesc<int>(), make_hipExtent(5, 5, 5));
  hipMemcpy3DParms in{};
  in.srcPtr = make_hipPitchedPtr(source.data(), 4 * kInt, 4, 3);
  in.srcPos = make_hipPos(kInt, 1, 0);
  in.dstArray = array;
  in.dstPos = make_hipPos(3, 2, 1);
  in.extent = make_hipExtent(2, 2, 2);
  in.kind = hipMemcpyHostToDevice;
  ASSERT_HIP(hipMemcpy3D(&in));

  const DeviceBuffer<int> result(8);
  HIP_MEMCPY3D out{};
  out.srcMemoryType = hipMemoryTypeArray;
  out.srcArray = array;
  out.srcXInBytes = 3 * kInt;
  out.srcY = 2;
  out.srcZ = 1;
  out.dstMemoryType = hipMemoryTypeDevice;
  out.dstDevice = result;
  out.WidthInBytes = 2 * kInt;
  out.Height = out.Depth = 2;
  ASSERT_HIP(hipDrvMemcpy3D(&out));
  EXPECT_EQ(result.read(), (Ints{5, 6, 9, 10, 17, 18, 21, 22}));

  in.dstPos.x = 4;
  EXPECT_HIP_ERROR(hipMemcpy3D(&in), hipErrorInvalidValue);
  in.dstPos.x = SIZE_MAX / kInt + 1;
  EXPECT_HIP_ERROR(hipMemcpy3D(&in), hipErrorInvalidValue);
}

TEST(Copies, ALinearRunWrapsOverAnArraysRows) {
  const Array array(hipCreateChannelDesc<int>(), make_hipExtent(3, 4, 0));
  const Ints zeros(12);
  ASSERT_HIP(hipMemcpyToArray(array, 0, 0, zeros.data(), 12 * kInt, hipMemcpyHostToDevice));
  ASSERT_HIP(hipMemcpyToArray(array, 2 * kInt, 0, ramp(8, 1).data(), 8 * kInt, hipMemcpyHostToDevice));
  EXPECT_HIP_ERROR(hipMemcpyToArray(array, kInt, 0, zeros.data(), 12 * kInt, hipMemcpyHostToDevice),
                   hipErrorInvalidValue);
  EXPECT_EQ(read_array(array, 3, 4), (Ints{0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0}));
}

TEST(Copies, GoBetweenArrays) {
  const Array first(hipCreateChannelDesc<int>(), make_hipExtent(4, 0, 0));
  const Array second(hipCreateChannelDesc<int>(), make_hipExtent(4, 0, 0));
  ASSERT_HIP(hipMemcpyHtoA(first, 0, ramp(4, 1).data(), 4 * kInt));
  ASSERT_HIP(hipMemcpyAtoA(second, 0, first, 2 * kInt, 2 * kInt));
  ASSERT_HIP(hipMemcpy2DArrayToArray(second, 2 * kInt, 0, first, 0, 0, 2 * kInt, 1, hipMemcpyDeviceToDevice));
  Ints result(4);
  ASSERT_HIP(hipMemcpyAtoH(result.data(), second, 0, 4 * kInt));
  EXPECT_EQ(result, (Ints{3, 4, 1, 2}));
}

TEST(Fills, WriteElementsOfEachSize) {
  const DeviceBuffer<int> memory(4);
  ASSERT_HIP(hipMemset(memory, 0x1234, 3));
  ASSERT_HIP(hipMemsetD16(memory + 1, 0x1234, 2));
  ASSERT_HIP(hipMemsetD32Async(memory + 2, 0x12345678, 1));
  EXPECT_EQ(memory.read(), (Ints{0x343434, 0x12341234, 0x12345678, 0}));
}

TEST(Fills, LeaveThePaddingAlone) {
  const DeviceBuffer<int> memory(12);
  ASSERT_HIP(hipMemsetD2D32(memory, 3 * kInt, 7, 2, 2));
  ASSERT_HIP(hipMemset3D(make_hipPitchedPtr(memory + 2, 3 * kInt, 1, 2), 1, make_hipExtent(1, 1, 2)));
  EXPECT_EQ(memory.read(), (Ints{7, 7, 1, 7, 7, 0, 0, 0, 1, 0, 0, 0}));
}

TEST(Fills, StayInKnownMemory) {
  const DeviceBuffer<int> memory(4);
  int local = 0;
  EXPECT_HIP(hipMemset(nullptr, 1, 0));
  EXPECT_HIP_ERROR(hipMemset(&local, 1, kInt), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemsetD32(memory, 1, 5), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemsetD32(memory, 1, SIZE_MAX / kInt + 2), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipMemset2D(memory, 4, 1, 8, 2), hipErrorInvalidValue);
  EXPECT_EQ(memory.read(), Ints(4));
}

TEST(Arrays, DescribeThemselvesInBothSpellings) {
  const Array array(hipCreateChannelDesc<short2>(), make_hipExtent(8, 0, 3), hipArrayLayered);
  HIP_ARRAY3D_DESCRIPTOR description{};
  ASSERT_HIP(hipArray3DGetDescriptor(&description, array));
  EXPECT_EQ(description.Format, HIP_AD_FORMAT_SIGNED_INT16);
  EXPECT_EQ(description.NumChannels, 2U);

  Owned<hipArray_t, hipArrayDestroy> twin;
  hipChannelFormatDesc format{};
  hipExtent extent{};
  unsigned flags = 0;
  ASSERT_HIP(hipArray3DCreate(twin.out(), &description));
  ASSERT_HIP(hipArrayGetInfo(&format, &extent, &flags, twin));
  EXPECT_EQ((Ints{format.x, format.y, format.z, format.f}), (Ints{16, 16, 0, hipChannelFormatKindSigned}));
  EXPECT_EQ((std::vector{extent.width, extent.height, extent.depth}), (std::vector<size_t>{8, 0, 3}));
  EXPECT_EQ(flags, unsigned{hipArrayLayered});
}

TEST(Arrays, RefuseBadFormatsShapesAndFrees) {
  hipArray_t array = nullptr;
  for (const hipChannelFormatDesc format : {hipCreateChannelDesc<float3>(), hipCreateChannelDesc<double>(),
                                            hipCreateChannelDesc(8, 16, 0, 0, hipChannelFormatKindSigned),
                                            hipCreateChannelDesc(8, 0, 0, 0, hipChannelFormatKindFloat)})
    EXPECT_HIP_ERROR(hipMallocArray(&array, &format, 4, 4), hipErrorInvalidValue);
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  for (const hipExtent extent : {hipExtent{0, 4, 0}, hipExtent{4, 0, 4}, hipExtent{SIZE_MAX, 1, 0}})
    EXPECT_HIP_ERROR(hipMalloc3DArray(&array, &format, extent, 0), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipFreeArray(nullptr), hipErrorInvalidValue);
  ASSERT_HIP(hipMallocArray(&array, &format, 4));
  EXPECT_HIP(hipFreeArray(array));
  EXPECT_HIP_ERROR(hipFreeArray(array), hipErrorContextIsDestroyed);
}

TEST(TextureObjects, ReadLinearMemoryAndAreLookedUp) {
  const DeviceBuffer<int> texels(ramp(8, 10));
  const DeviceBuffer<int> result(8);
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {texels, hipCreateChannelDesc<int>(), texels.bytes()};
  const hipTextureDesc sampling{};
  hipTextureObject_t texture = nullptr;
  ASSERT_HIP(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
  fetch_row<<<1, 8>>>(result, texture);
  EXPECT_HIP_ERROR(hipDestroySurfaceObject(reinterpret_cast<hipSurfaceObject_t>(texture)), hipErrorInvalidValue);
  ASSERT_HIP(hipDestroyTextureObject(texture));
  EXPECT_EQ(result.read(), ramp(8, 10));
  EXPECT_HIP_ERROR(hipDestroyTextureObject(texture), hipErrorInvalidValue);
  resource.res.linear.sizeInBytes += kInt;
  EXPECT_HIP_ERROR(hipCreateTextureObject(&texture, &resource, &sampling, nullptr), hipErrorInvalidValue);
}

TEST(TextureObjects, TakeTheDriversSpelling) {
  const Array array(hipCreateChannelDesc<int>(), make_hipExtent(2, 3, 0));
  ASSERT_HIP(hipMemcpy2DToArray(array, 0, 0, ramp(6).data(), 2 * kInt, 2 * kInt, 3, hipMemcpyHostToDevice));
  HIP_RESOURCE_DESC resource{};
  resource.resType = HIP_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  HIP_TEXTURE_DESC sampling{};
  sampling.addressMode[1] = HIP_TR_ADDRESS_MODE_BORDER;
  sampling.flags = HIP_TRSF_READ_AS_INTEGER;
  Owned<hipTextureObject_t, hipTexObjectDestroy> texture;
  ASSERT_HIP(hipTexObjectCreate(texture.out(), &resource, &sampling, nullptr));
  const DeviceBuffer<int> result(4);
  fetch_column<<<1, 4>>>(result, texture);
  EXPECT_EQ(result.read(), (Ints{1, 3, 5, 0}));

  hipTextureDesc kept{};
  ASSERT_HIP(hipGetTextureObjectTextureDesc(&kept, texture));
  EXPECT_EQ(kept.addressMode[1], hipAddressModeBorder);
  EXPECT_EQ(kept.readMode, hipReadModeElementType);
}

TEST(SurfaceObjects, WriteTheirArray) {
  const Array array(hipCreateChannelDesc<int>(), make_hipExtent(2, 2, 0), hipArraySurfaceLoadStore);
  ASSERT_HIP(hipMemcpy2DToArray(array, 0, 0, ramp(4).data(), 2 * kInt, 2 * kInt, 2, hipMemcpyHostToDevice));
  const hipResourceDesc resource = over(array);
  Owned<hipSurfaceObject_t, hipDestroySurfaceObject> surface;
  ASSERT_HIP(hipCreateSurfaceObject(surface.out(), &resource));
  write_diagonal<<<1, 2>>>(surface);
  EXPECT_EQ(read_array(array, 2, 2), (Ints{9, 1, 2, 9}));
}

}  // namespace
}  // namespace conformance
