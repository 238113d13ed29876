// Work that crosses from one GPU to another, and between a GPU and a CPU device.
#include <cstdlib>

#include "kernels.h"

using namespace fake_cuda;

namespace {

constexpr size_t kCount = 24 * 5 * 3;

/// An object that is created on the given device, which stays the current one afterwards.
template <class T>
T on(int device, const auto&... arguments) {
  REQUIRE_HIP(hipSetDevice(device));
  return T(arguments...);
}

/// Runs the test on each kind of pair, in both directions.
void for_each_pair(void (*test)(int first, int second)) {
  for (const std::string pair : {"peers", "strangers", "GPU and CPU"}) {
    for (const int first : {0, 1}) {
      EXPECT_TRUE(passes_in_child([&] {
        machine().has_peer_access = pair == "peers";
        if (pair == "GPU and CPU") {
          machine().gpus.pop_back();
          setenv("HEDDLE_DEVICES", "cuda,cpu", 1);
        }
        define_append_digit();
        test(first, 1 - first);
      })) << pair
          << ", from device " << first;
    }
  }
}

hipPitchedPtr as_box(int* data) { return {data, 24 * sizeof(int), 24, 5}; }

}  // namespace

TEST(TwoDevices, CopiesCrossOnEitherDevicesStream) {
  for_each_pair([](int first, int second) {
    const auto source = on<DeviceBuffer<int>>(first, ramp(kCount));
    for (const int runner : {first, second}) {
      const auto target = on<DeviceBuffer<int>>(second, kCount);
      const auto stream = on<Stream>(runner);
      ASSERT_HIP(hipMemcpyPeerAsync(target, second, source, first, source.bytes(), stream));
      ASSERT_HIP(hipStreamSynchronize(stream));
      EXPECT_EQ(target.read(), ramp(kCount));
    }
  });
}

TEST(TwoDevices, BoxesCrossThroughArrays) {
  for_each_pair([](int first, int second) {
    const auto source = on<DeviceBuffer<int>>(first, ramp(kCount));
    const hipExtent extent{24, 5, 3};
    const auto near = on<Array>(first, hipCreateChannelDesc<int>(), extent);
    const auto far = on<Array>(second, hipCreateChannelDesc<int>(), extent);
    const auto target = on<DeviceBuffer<int>>(second, kCount);
    const auto stream = on<Stream>(first);
    Ints seen(kCount);
    hipMemcpy3DParms copies[4] = {};
    copies[0].srcPtr = as_box(source);
    copies[0].dstArray = copies[1].srcArray = copies[3].srcArray = far;
    copies[1].dstArray = copies[2].srcArray = near;
    copies[2].dstPtr = as_box(target);
    copies[3].dstPtr = as_box(seen.data());
    for (hipMemcpy3DParms& copy : copies) {
      copy.extent = extent;
      copy.kind = hipMemcpyDefault;
      ASSERT_HIP(hipMemcpy3DAsync(&copy, stream));
    }
    ASSERT_HIP(hipStreamSynchronize(stream));
    EXPECT_EQ(target.read(), ramp(kCount));
    EXPECT_EQ(seen, ramp(kCount));
  });
}

TEST(TwoDevices, AStreamFillsTheOtherDevicesMemory) {
  for_each_pair([](int first, int second) {
    const auto target = on<DeviceBuffer<int>>(second, kCount);
    const auto stream = on<Stream>(first);
    ASSERT_HIP(hipMemsetD32Async(target.data(), 7, kCount, stream));
    ASSERT_HIP(hipStreamSynchronize(stream));
    EXPECT_EQ(target.read(), Ints(kCount, 7));
  });
}

TEST(TwoDevices, EventsOrderTheirStreams) {
  for_each_pair([](int first, int second) {
    const auto near = on<DeviceBuffer<int>>(first, 1);
    const auto producer = on<Stream>(first);
    const auto produced = on<Event>(first);
    const auto far = on<DeviceBuffer<int>>(second, 1);
    const auto consumer = on<Stream>(second);
    for (int digit = 1; digit <= 4; ++digit) append_digit<<<1, 1, 0, producer>>>(near.data(), digit);
    ASSERT_HIP(hipEventRecord(produced, producer));
    ASSERT_HIP(hipStreamWaitEvent(consumer, produced, 0));
    ASSERT_HIP(hipMemcpyAsync(far, near, sizeof(int), hipMemcpyDefault, consumer));
    append_digit<<<1, 1, 0, consumer>>>(far.data(), 5);
    ASSERT_HIP(hipStreamSynchronize(consumer));
    EXPECT_EQ(far.read(), Ints{12345});
  });
}

TEST(TwoDevices, OneGraphRunsOnBoth) {
  for_each_pair([](int first, int second) {
    const auto near = on<DeviceBuffer<int>>(first, 1);
    const auto origin = on<Stream>(first);
    const auto forked = on<Event>(first);
    const auto far = on<DeviceBuffer<int>>(second, 2);
    const auto branch = on<Stream>(second);
    const auto joined = on<Event>(second);
    ASSERT_HIP(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
    append_digit<<<1, 1, 0, origin>>>(near.data(), 1);
    ASSERT_HIP(hipMemsetD32Async(far + 1, 7, 1, origin));
    ASSERT_HIP(hipEventRecord(forked, origin));
    ASSERT_HIP(hipStreamWaitEvent(branch, forked, 0));
    ASSERT_HIP(hipMemcpyAsync(far, near, sizeof(int), hipMemcpyDefault, branch));
    append_digit<<<1, 1, 0, branch>>>(far.data(), 2);
    ASSERT_HIP(hipEventRecord(joined, branch));
    ASSERT_HIP(hipStreamWaitEvent(origin, joined, 0));
    ASSERT_HIP(hipMemcpyAsync(near, far, sizeof(int), hipMemcpyDefault, origin));
    CapturedGraph graph;
    ASSERT_HIP(hipStreamEndCapture(origin, graph.out()));

    const Executable executable(graph);
    for (const hipStream_t stream : {hipStream_t{origin}, hipStream_t{branch}})
      ASSERT_HIP(hipGraphLaunch(executable, stream));
    ASSERT_HIP(hipStreamSynchronize(branch));
    EXPECT_EQ(near.read(), Ints{1212});
    EXPECT_EQ(far.read(), (Ints{1212, 7}));
  });
}

TEST(TwoDevices, AGraphCopiesBetweenTheirArrays) {
  for_each_pair([](int first, int second) {
    const hipExtent extent{24, 5, 3};
    const auto far = on<Array>(second, hipCreateChannelDesc<int>(), extent);
    const auto near = on<Array>(first, hipCreateChannelDesc<int>(), extent);
    const DeviceBuffer<int> source(ramp(kCount));
    const DeviceBuffer<int> target(kCount);
    hipMemcpy3DParms copies[3] = {};
    copies[0].srcPtr = as_box(source);
    copies[0].dstArray = copies[1].srcArray = far;
    copies[1].dstArray = copies[2].srcArray = near;
    copies[2].dstPtr = as_box(target);
    const Graph graph;
    hipGraphNode_t last = nullptr;
    for (hipMemcpy3DParms& copy : copies) {
      copy.extent = extent;
      copy.kind = hipMemcpyDefault;
      const hipGraphNode_t earlier = last;
      ASSERT_HIP(
          hipGraphAddMemcpyNode(&last, graph, earlier != nullptr ? &earlier : nullptr, earlier != nullptr, &copy));
    }
    Executable(graph).run();
    EXPECT_EQ(target.read(), ramp(kCount));
  });
}

PROCESS_TEST(TwoGpus, AStreamWaitsForTheOtherGpusKernelAndTheCallerDoesNot) {
  HeldKernel held("linger");
  const auto producer = on<Stream>(0);
  const auto produced = on<Event>(0);
  const auto consumer = on<Stream>(1);
  linger<<<1, 1, 0, producer>>>();
  ASSERT_HIP(hipEventRecord(produced, producer));
  ASSERT_HIP(hipStreamWaitEvent(consumer, produced, 0));
  EXPECT_HIP_ERROR(hipStreamQuery(consumer), hipErrorNotReady);
  held.release();
  EXPECT_HIP(hipStreamSynchronize(consumer));
  ASSERT_EQ(launches().size(), 1U);
  EXPECT_EQ(launches()[0].gpu, 0);
}

PROCESS_TEST(TwoGpus, AKernelReachesAPeersMemoryOnceAccessIsEnabled) {
  define_append_digit();
  const auto far = on<DeviceBuffer<int>>(1, 1);
  ASSERT_HIP(hipSetDevice(0));
  ASSERT_HIP(hipDeviceEnablePeerAccess(1, 0));
  append_digit<<<1, 1>>>(far.data(), 7);
  finish_kernels();
  EXPECT_EQ(far.read(), Ints{7});
  EXPECT_HIP(hipDeviceDisablePeerAccess(1));
  EXPECT_EQ(call_count("cuCtxDisablePeerAccess"), 1U);
}

PROCESS_TEST(TwoGpus, EachGetsCodeForItsOwnArchitecture) {
  machine().gpus = {Gpu(90), Gpu(70)};
  define_append_digit();
  for (const int device : {0, 1}) {
    const auto number = on<DeviceBuffer<int>>(device, 1);
    append_digit<<<dim3(2, 3), 1, 40>>>(number.data(), 7);
    EXPECT_EQ(number.read(), Ints{7});
    EXPECT_EQ(launches().back().gpu, device);
    EXPECT_EQ(launches().back().grid, (std::array{2U, 3U, 1U}));
    EXPECT_EQ(launches().back().shared_bytes, 40U);
  }
}

PROCESS_TEST(TwoGpus, AFaultOnOneEndsWaitsOnTheOther) {
  HeldKernel held("linger");
  hipStream_t streams[2] = {};
  hipEvent_t event = nullptr;
  for (const int device : {1, 0}) {
    ASSERT_HIP(hipSetDevice(device));
    ASSERT_HIP(hipStreamCreate(&streams[device]));
  }
  ASSERT_HIP(hipEventCreate(&event));
  linger<<<1, 1, 0, streams[0]>>>();
  ASSERT_HIP(hipEventRecord(event, streams[0]));
  ASSERT_HIP(hipStreamWaitEvent(streams[1], event, 0));
  held.release(cu::Result::illegal_address);
  EXPECT_HIP_ERROR(hipStreamSynchronize(streams[0]), hipErrorIllegalAddress);
  EXPECT_HIP_ERROR(hipStreamSynchronize(streams[1]), hipErrorIllegalAddress);
}
