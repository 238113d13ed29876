// The parts of ROCm's interface that exist so that programs build: other names for calls, hints, and refused requests.
#include <hip/hip_gl_interop.h>
#include <unistd.h>

#include "answer.h"
#include "fixtures.h"

namespace conformance {
namespace {

TEST(RocmInterface, VersionedNamesDescribeTheSameDevice) {
  hipDeviceProp_tR0600 properties{};
  ASSERT_HIP(hipGetDevicePropertiesR0600(&properties, 0));
  EXPECT_STREQ(properties.gcnArchName, device_properties().gcnArchName);
  EXPECT_EQ(ANSWER(int, hipChooseDeviceR0600(&answer, &properties)),
            ANSWER(int, hipChooseDevice(&answer, &properties)));
}

TEST(RocmInterface, PerThreadVariantsCanBeCalledByName) {
  const DeviceBuffer<int> number(1);
  ASSERT_HIP(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeThreadLocal));
  EXPECT_HIP(hipMemsetAsync_spt(number.data(), 1, sizeof(int), nullptr));
  hipGraph_t graph = nullptr;
  ASSERT_HIP(hipStreamEndCapture_spt(nullptr, &graph));
  EXPECT_EQ(ANSWER(size_t, hipGraphGetNodes(graph, nullptr, &answer)), 1U);
  EXPECT_HIP(hipGraphDestroy(graph));
}

TEST(RocmInterface, StreamsKeepTheirMemoryDomain) {
  const Stream stream;
  hipStreamAttrValue value{.memSyncDomain = hipLaunchMemSyncDomainRemote};
  ASSERT_HIP(hipStreamSetAttribute(stream, hipStreamAttributeMemSyncDomain, &value));
  value.memSyncDomainMap = {1, 2};
  ASSERT_HIP(hipStreamSetAttribute(stream, hipStreamAttributeMemSyncDomainMap, &value));
  value.cooperative = 7;
  EXPECT_INVALID_VALUE(hipStreamSetAttribute(stream, hipStreamAttributeMemSyncDomain, &value));

  ASSERT_HIP(hipStreamGetAttribute(stream, hipStreamAttributeMemSyncDomain, &value));
  EXPECT_EQ(value.memSyncDomain, hipLaunchMemSyncDomainRemote);
  ASSERT_HIP(hipStreamGetAttribute(stream, hipStreamAttributeMemSyncDomainMap, &value));
  EXPECT_EQ(value.memSyncDomainMap.remote, 2);
}

TEST(RocmInterface, PinnedMemoryHasNoAdviceToRead) {
  const PinnedInt pinned;
  int value = 0;
  EXPECT_INVALID_VALUE(hipMemRangeGetAttribute(&value, sizeof value, hipMemRangeAttributeReadMostly, pinned, 4));
  EXPECT_HIP(hipMemRangeGetAttribute(&value, sizeof value, hipMemRangeAttributeCoherencyMode, pinned, 4));
}

TEST(RocmInterface, ANullResultIsReportedBeforeAnUnknownSymbol) {
  const void* const unknown = nullptr;
  EXPECT_INVALID_VALUE(hipGetSymbolAddress(nullptr, unknown));
  EXPECT_INVALID_VALUE(hipGetSymbolSize(nullptr, unknown));
}

TEST(RocmInterface, AnImportedPoolHasTheExportersAccessRights) {
  SKIP_UNLESS(device_count() > 1 && ANSWER(int, hipDeviceCanAccessPeer(&answer, 1, 0)) != 0, "needs a peer");
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.handleTypes = hipMemHandleTypePosixFileDescriptor;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemPool_t pool = ANSWER(hipMemPool_t, hipMemPoolCreate(&answer, &properties));
  for (const hipMemAccessFlags flags : {hipMemAccessFlagsProtNone, hipMemAccessFlagsProtReadWrite}) {
    hipMemAccessDesc access{{hipMemLocationTypeDevice, 1}, flags};
    ASSERT_HIP(hipMemPoolSetAccess(pool, &access, 1));
    const intptr_t descriptor =
        ANSWER(int, hipMemPoolExportToShareableHandle(&answer, pool, properties.handleTypes, 0));
    hipMemPool_t imported = nullptr;
    ASSERT_HIP(
        hipMemPoolImportFromShareableHandle(&imported, std::bit_cast<void*>(descriptor), properties.handleTypes, 0));
    EXPECT_EQ(ANSWER(hipMemAccessFlags, hipMemPoolGetAccess(&answer, imported, &access.location)), flags);
    EXPECT_HIP(hipMemPoolDestroy(imported));
    close(static_cast<int>(descriptor));
  }
  EXPECT_HIP(hipMemPoolDestroy(pool));
}

TEST(RocmInterface, GraphicsResourcesAreRefused) {
  hipGraphicsResource_t resource = nullptr;
  unsigned count = 0;
  int descriptor = -1;
  EXPECT_HIP_ERROR(hipGLGetDevices(&count, &descriptor, 1, hipGLDeviceListAll), hipErrorNotSupported);
  EXPECT_HIP_ERROR(hipGraphicsGLRegisterBuffer(&resource, 1, hipGraphicsRegisterFlagsNone), hipErrorNotSupported);
  EXPECT_HIP_ERROR(hipGraphicsGLRegisterImage(&resource, 1, 1, hipGraphicsRegisterFlagsNone), hipErrorNotSupported);
  const DeviceBuffer<int> memory(1);
  EXPECT_HIP_ERROR(hipMemGetHandleForAddressRange(&descriptor, memory.data(), 4, hipMemRangeHandleTypeDmaBufFd, 0),
                   hipErrorNotSupported);

  void* address = nullptr;
  size_t bytes = 0;
  hipArray_t array = nullptr;
  EXPECT_INVALID_VALUE(hipGraphicsMapResources(1, &resource));
  EXPECT_INVALID_VALUE(hipGraphicsResourceGetMappedPointer(&address, &bytes, resource));
  EXPECT_INVALID_VALUE(hipGraphicsSubResourceGetMappedArray(&array, resource, 0, 0));
  EXPECT_INVALID_VALUE(hipGraphicsUnmapResources(1, &resource));
  EXPECT_INVALID_VALUE(hipGraphicsUnregisterResource(resource));
}

TEST(RocmInterface, SemaphoreNodesAreRefused) {
  const Graph graph;
  hipGraphNode_t node = nullptr;
  hipExternalSemaphoreSignalNodeParams signal{};
  hipExternalSemaphoreWaitNodeParams wait{};
  EXPECT_INVALID_VALUE(hipGraphAddExternalSemaphoresSignalNode(&node, graph, nullptr, 0, &signal));
  EXPECT_INVALID_VALUE(hipGraphAddExternalSemaphoresWaitNode(&node, graph, nullptr, 0, &wait));
  EXPECT_EQ(ANSWER(size_t, hipGraphGetNodes(graph, nullptr, &answer)), 0U);

  ASSERT_HIP(hipGraphAddEmptyNode(&node, graph, nullptr, 0));
  const Executable executable(graph);
  EXPECT_INVALID_VALUE(hipGraphExternalSemaphoresSignalNodeGetParams(node, &signal));
  EXPECT_INVALID_VALUE(hipGraphExternalSemaphoresSignalNodeSetParams(node, &signal));
  EXPECT_INVALID_VALUE(hipGraphExecExternalSemaphoresSignalNodeSetParams(executable, node, &signal));
  EXPECT_INVALID_VALUE(hipGraphExternalSemaphoresWaitNodeGetParams(node, &wait));
  EXPECT_INVALID_VALUE(hipGraphExternalSemaphoresWaitNodeSetParams(node, &wait));
  EXPECT_INVALID_VALUE(hipGraphExecExternalSemaphoresWaitNodeSetParams(executable, node, &wait));
}

}  // namespace
}  // namespace conformance
