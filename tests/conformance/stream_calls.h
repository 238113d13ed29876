// Tables of every call that copies, fills or launches in a stream, with what each must write. Two programs run these
// tables: one with the legacy default stream, and one with the per-thread stream, where each call links to its _spt
// variant.
#pragma once

#include <algorithm>

#include "answer.h"
#include "api/fixtures.h"

namespace conformance {
namespace {

// Each source and target is a square of 4 by 4 ints. A source holds 1 to 16, and a target starts as zeros.
constexpr size_t kInts = 16;
constexpr size_t kPitch = 4 * sizeof(int);
constexpr size_t kBytes = kInts * sizeof(int);

__device__ int source_variable[kInts];
__device__ int target_variable[kInts];

/// Each thread of each block copies one int.
__global__ void copy_ints(int* to, const int* from) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  to[index] = from[index];
}

struct PinnedSquare : Owned<void*, hipHostFree> {
  PinnedSquare() { REQUIRE_HIP(hipHostMalloc(out(), kBytes, hipHostMallocDefault)); }
  int* at(size_t index) const {
    void* start = *this;
    return static_cast<int*>(start) + index;
  }
};

/// A source and a target in each kind of memory, and descriptions of the copies between them.
struct Squares {
  Squares() {
    std::ranges::copy(ramp(kInts, 1), from_host.at(0));
    REQUIRE_HIP(hipMemcpyToSymbol(source_variable, from_host.at(0), kBytes));
    REQUIRE_HIP(hipMemcpy2DToArray(from_array, 0, 0, from, kPitch, kPitch, 4, hipMemcpyDeviceToDevice));
    REQUIRE_HIP(hipDeviceSynchronize());
  }

  /// Zeroes the targets, in the stream's order.
  void clear(hipStream_t stream) const {
    REQUIRE_HIP(hipMemsetAsync(to, 0, kBytes, stream));
    REQUIRE_HIP(hipMemcpyAsync(to_host, to, kBytes, hipMemcpyDeviceToHost, stream));
    REQUIRE_HIP(hipMemcpyToSymbolAsync(target_variable, to, kBytes, 0, hipMemcpyDeviceToDevice, stream));
    REQUIRE_HIP(hipMemcpy2DToArrayAsync(to_array, 0, 0, to, kPitch, kPitch, 4, hipMemcpyDeviceToDevice, stream));
  }

  /// Waits for the stream, and returns the element-wise sum of all targets. A call writes only one target, so the sum
  /// shows what it wrote.
  Ints written(hipStream_t stream) const {
    Ints parts(3 * kInts);
    REQUIRE_HIP(hipMemcpyAsync(&parts[0], to, kBytes, hipMemcpyDeviceToHost, stream));
    REQUIRE_HIP(hipMemcpyFromSymbolAsync(&parts[kInts], target_variable, kBytes, 0, hipMemcpyDeviceToHost, stream));
    REQUIRE_HIP(
        hipMemcpy2DFromArrayAsync(&parts[2 * kInts], kPitch, to_array, 0, 0, kPitch, 4, hipMemcpyDeviceToHost, stream));
    REQUIRE_HIP(hipStreamSynchronize(stream));
    return tabulate(kInts,
                    [&](size_t at) { return *to_host.at(at) + parts[at] + parts[kInts + at] + parts[2 * kInts + at]; });
  }

  // These describe the copy that gives kSquare.

  const hip_Memcpy2D* driver_2d() {
    copy_2d = {4,       2,  hipMemoryTypeHost, from_host, nullptr, nullptr, kPitch, 8, 1, hipMemoryTypeDevice,
               nullptr, to, nullptr,           kPitch,    8,       2};
    return &copy_2d;
  }

  const HIP_MEMCPY3D* driver_3d() {
    copy_3d = {4, 2, 0, 0, hipMemoryTypeArray,  nullptr, nullptr, from_array, 0,      0,
               8, 1, 0, 0, hipMemoryTypeDevice, nullptr, to,      nullptr,    kPitch, 4,
               8, 2, 1};
    return &copy_3d;
  }

  /// Two slices of one row each.
  const hipMemcpy3DParms* box() {
    box_copy = {nullptr,
                {4, 0, 2},
                {from, kPitch, kPitch, 1},
                nullptr,
                {8, 0, 1},
                {to, kPitch, kPitch, 1},
                {8, 1, 2},
                hipMemcpyDeviceToDevice};
    return &box_copy;
  }

  const hipMemcpy3DPeerParms* peer_box() {
    peer_copy = {nullptr, {4, 2, 0}, {from, kPitch, kPitch, 4}, 0, to_array, {2, 1, 0}, {}, 0, {2, 2, 1}};
    return &peer_copy;
  }

  const DeviceBuffer<int> from{ramp(kInts, 1)};
  const DeviceBuffer<int> to{kInts};
  const PinnedSquare from_host;
  const PinnedSquare to_host;
  const Array from_array{hipCreateChannelDesc<int>(), {4, 4, 0}};
  const Array to_array{hipCreateChannelDesc<int>(), {4, 4, 0}};

  // A launch of two blocks of one thread, or of one block of two, with these arguments gives kRun.
  const void* const kernel = reinterpret_cast<const void*>(copy_ints);
  const hipFunction_t function = ANSWER(hipFunction_t, hipGetFuncBySymbol(&answer, kernel));
  int* pointers[2] = {to + 2, from + 1};
  void* arguments[2] = {&pointers[0], &pointers[1]};

  hip_Memcpy2D copy_2d{};
  HIP_MEMCPY3D copy_3d{};
  hipMemcpy3DParms box_copy{};
  hipMemcpy3DPeerParms peer_copy{};
};

/// The target after the source's ints 1 and 2 were copied to its indices 2 and 3.
const Ints kRun{0, 0, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
/// The target after the source's 2 by 2 ints from (1, 2) were copied to its (2, 1).
const Ints kSquare{0, 0, 0, 0, 0, 0, 10, 11, 0, 0, 14, 15, 0, 0, 0, 0};

// The target after a fill, with `value`, of the places that kRun or kSquare covers. Fills with elements of 8, 16 and 32
// bits give the ints k8, k16 and k32.
Ints filled(Ints places, int value) {
  for (int& place : places) place = place == 0 ? 0 : value;
  return places;
}
constexpr int k8 = 0x12121212;
constexpr int k16 = 0x12341234;
constexpr int k32 = 0x12345678;

void write_run(void* target) { std::ranges::copy(kRun, static_cast<int*>(target)); }

hipError_t copy_batch(Squares& s, hipStream_t stream) {
  void* to[] = {s.to + 3, s.to + 2};
  void* from[] = {s.from + 2, s.from + 1};
  size_t bytes[] = {4, 4};
  size_t failed = 0;
  return hipMemcpyBatchAsync(to, from, bytes, 2, nullptr, nullptr, 0, &failed, stream);
}

hipError_t copy_box_batch(Squares& s, hipStream_t stream) {
  hipMemcpy3DBatchOp copy{{hipMemcpyOperandTypePointer, {{s.from + 9, kPitch, 0, {}}}},
                          {hipMemcpyOperandTypePointer, {{s.to + 6, kPitch, 0, {}}}},
                          {8, 2, 1},
                          hipMemcpySrcAccessOrderStream,
                          0};
  size_t failed = 0;
  return hipMemcpy3DBatchAsync(1, &copy, &failed, 0, stream);
}

hipError_t write_batch(Squares& s, hipStream_t stream) {
  hipStreamBatchMemOpParams operations[3]{};
  operations[0].writeValue = {hipStreamMemOpWriteValue32, s.to_host.at(2), {2}, 0, nullptr};
  operations[1].waitValue = {hipStreamMemOpWaitValue32, s.to_host.at(2), {2}, hipStreamWaitValueEq, nullptr};
  operations[2].writeValue = {hipStreamMemOpWriteValue32, s.to_host.at(3), {3}, 0, nullptr};
  return hipStreamBatchMemOp(stream, 3, operations, 0);
}

hipError_t launch_in_steps(Squares& s, hipStream_t stream) {
  REQUIRE_HIP(hipConfigureCall(2, 1, 0, stream));
  REQUIRE_HIP(hipSetupArgument(s.pointers, sizeof s.pointers, 0));
  return hipLaunchByPtr(s.kernel);
}

hipError_t launch_with_chevrons(Squares& s, hipStream_t stream) {
  (void)hipGetLastError();  // Clears the error of any earlier refusal.
  copy_ints<<<2, 1, 0, stream>>>(s.to + 2, s.from + 1);
  return hipGetLastError();
}

hipError_t launch_configured(Squares& s, hipStream_t stream) {
  const hipLaunchConfig_t config{2, 1, 0, stream, nullptr, 0};
  return hipLaunchKernelExC(&config, s.kernel, s.arguments);
}

hipError_t launch_configured_function(Squares& s, hipStream_t stream) {
  const HIP_LAUNCH_CONFIG config{2, 1, 1, 1, 1, 1, 0, stream, nullptr, 0};
  return hipDrvLaunchKernelEx(&config, s.function, s.arguments, nullptr);
}

struct StreamCall {
  const char* text;
  hipError_t (*make)(Squares&, hipStream_t);
  Ints expected;
};

#define CALL(expected, ...) \
  {#__VA_ARGS__, [](Squares& s, [[maybe_unused]] hipStream_t stream) { return __VA_ARGS__; }, expected}

/// These return at once, and a capture makes nodes of them.
const StreamCall kQueuedCalls[] = {
    CALL(kRun, hipMemcpyAsync(s.to + 2, s.from + 1, 8, hipMemcpyDefault, stream)),
    CALL(kRun, hipMemcpyHtoDAsync(s.to + 2, s.from_host.at(1), 8, stream)),
    CALL(kRun, hipMemcpyDtoHAsync(s.to_host.at(2), s.from + 1, 8, stream)),
    CALL(kRun, hipMemcpyDtoDAsync(s.to + 2, s.from + 1, 8, stream)),
    CALL(kRun, hipMemcpyPeerAsync(s.to + 2, 0, s.from + 1, 0, 8, stream)),
    CALL(kRun, hipMemcpyToSymbolAsync(target_variable, s.from_host.at(1), 8, 8, hipMemcpyHostToDevice, stream)),
    CALL(kRun, hipMemcpyFromSymbolAsync(s.to_host.at(2), source_variable, 8, 4, hipMemcpyDeviceToHost, stream)),
    CALL(kRun, hipMemcpyHtoAAsync(s.to_array, 8, s.from_host.at(1), 8, stream)),
    CALL(kRun, hipMemcpyAtoHAsync(s.to_host.at(2), s.from_array, 4, 8, stream)),
    CALL(kRun, copy_batch(s, stream)),
    CALL(kSquare, hipMemcpy2DAsync(s.to + 6, kPitch, s.from + 9, kPitch, 8, 2, hipMemcpyDefault, stream)),
    CALL(kSquare, hipMemcpy2DToArrayAsync(s.to_array, 8, 1, s.from + 9, kPitch, 8, 2, hipMemcpyDefault, stream)),
    CALL(kSquare, hipMemcpy2DFromArrayAsync(s.to + 6, kPitch, s.from_array, 4, 2, 8, 2, hipMemcpyDefault, stream)),
    CALL(kSquare, hipMemcpyParam2DAsync(s.driver_2d(), stream)),
    CALL(kSquare, hipDrvMemcpy3DAsync(s.driver_3d(), stream)),
    CALL(kSquare, hipMemcpy3DAsync(s.box(), stream)),
    CALL(kSquare, hipMemcpy3DPeerAsync(s.peer_box(), stream)),
    CALL(kSquare, copy_box_batch(s, stream)),

    CALL(filled(kRun, k8), hipMemsetAsync(s.to + 2, 0x3412, 8, stream)),
    CALL(filled(kRun, k8), hipMemsetD8Async(s.to + 2, 0x12, 8, stream)),
    CALL(filled(kRun, k16), hipMemsetD16Async(s.to + 2, 0x1234, 4, stream)),
    CALL(filled(kRun, k32), hipMemsetD32Async(s.to + 2, k32, 2, stream)),
    CALL(filled(kSquare, k8), hipMemset2DAsync(s.to + 6, kPitch, 0x3412, 8, 2, stream)),
    CALL(filled(kSquare, k8), hipMemsetD2D8Async(s.to + 6, kPitch, 0x12, 8, 2, stream)),
    CALL(filled(kSquare, k16), hipMemsetD2D16Async(s.to + 6, kPitch, 0x1234, 4, 2, stream)),
    CALL(filled(kSquare, k32), hipMemsetD2D32Async(s.to + 6, kPitch, k32, 2, 2, stream)),
    CALL(filled(kSquare, k8), hipMemset3DAsync({s.to + 6, kPitch, 8, 1}, 0x12, {8, 1, 2}, stream)),

    CALL((Ints{0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}), hipStreamWriteValue32(stream, s.to_host.at(2), 7, 0)),
    CALL(kRun, hipStreamWriteValue64(stream, s.to_host.at(2), 0x3'0000'0002, 0)),
    CALL(kRun, write_batch(s, stream)),
    CALL(kRun, hipLaunchHostFunc(stream, write_run, s.to_host)),

    CALL(kRun, launch_with_chevrons(s, stream)),
    CALL(kRun, launch_in_steps(s, stream)),
    CALL(kRun, launch_configured(s, stream)),
    CALL(kRun, launch_configured_function(s, stream)),
    CALL(kRun, hipLaunchKernel(s.kernel, 2, 1, s.arguments, 0, stream)),
    CALL(kRun, hipLaunchCooperativeKernel(s.kernel, 2, 1, s.arguments, 0, stream)),
    CALL(kRun, hipExtLaunchKernel(s.kernel, 2, 1, s.arguments, 0, stream, nullptr, nullptr, 0)),
    CALL(kRun, hipModuleLaunchKernel(s.function, 2, 1, 1, 1, 1, 1, 0, stream, s.arguments, nullptr)),
    CALL(kRun, hipModuleLaunchCooperativeKernel(s.function, 2, 1, 1, 1, 1, 1, 0, stream, s.arguments)),
    // These two count the grid in threads.
    CALL(kRun, hipExtModuleLaunchKernel(s.function, 2, 1, 1, 2, 1, 1, 0, stream, s.arguments, nullptr)),
    CALL(kRun, hipHccModuleLaunchKernel(s.function, 2, 1, 1, 2, 1, 1, 0, stream, s.arguments, nullptr)),
};

/// These work in the default stream, and cannot be captured.
const StreamCall kDefaultStreamCalls[] = {
    CALL(kRun, hipMemcpy(s.to + 2, s.from + 1, 8, hipMemcpyDefault)),
    CALL(kRun, hipMemcpyWithStream(s.to + 2, s.from + 1, 8, hipMemcpyDefault, nullptr)),
    CALL(kRun, hipMemcpyHtoD(s.to + 2, s.from_host.at(1), 8)),
    CALL(kRun, hipMemcpyDtoH(s.to_host.at(2), s.from + 1, 8)),
    CALL(kRun, hipMemcpyDtoD(s.to + 2, s.from + 1, 8)),
    CALL(kRun, hipMemcpyPeer(s.to + 2, 0, s.from + 1, 0, 8)),
    CALL(kRun, hipMemcpyToSymbol(target_variable, s.from_host.at(1), 8, 8)),
    CALL(kRun, hipMemcpyFromSymbol(s.to_host.at(2), source_variable, 8, 4)),
    CALL(kRun, hipMemcpyHtoA(s.to_array, 8, s.from_host.at(1), 8)),
    CALL(kRun, hipMemcpyAtoH(s.to_host.at(2), s.from_array, 4, 8)),
    CALL(kRun, hipMemcpyDtoA(s.to_array, 8, s.from + 1, 8)),
    CALL(kRun, hipMemcpyAtoD(s.to + 2, s.from_array, 4, 8)),
    CALL(kRun, hipMemcpyAtoA(s.to_array, 8, s.from_array, 4, 8)),
    CALL(kRun, hipMemcpyToArray(s.to_array, 8, 0, s.from + 1, 8, hipMemcpyDeviceToDevice)),
    CALL(kRun, hipMemcpyFromArray(s.to + 2, s.from_array, 4, 0, 8, hipMemcpyDeviceToDevice)),
    CALL(kSquare, hipMemcpy2D(s.to + 6, kPitch, s.from + 9, kPitch, 8, 2, hipMemcpyDefault)),
    CALL(kSquare, hipMemcpy2DToArray(s.to_array, 8, 1, s.from + 9, kPitch, 8, 2, hipMemcpyDefault)),
    CALL(kSquare, hipMemcpy2DFromArray(s.to + 6, kPitch, s.from_array, 4, 2, 8, 2, hipMemcpyDefault)),
    CALL(kSquare, hipMemcpy2DArrayToArray(s.to_array, 8, 1, s.from_array, 4, 2, 8, 2, hipMemcpyDefault)),
    CALL(kSquare, hipMemcpyParam2D(s.driver_2d())),
    CALL(kSquare, hipDrvMemcpy2DUnaligned(s.driver_2d())),
    CALL(kSquare, hipDrvMemcpy3D(s.driver_3d())),
    CALL(kSquare, hipMemcpy3D(s.box())),
    CALL(kSquare, hipMemcpy3DPeer(s.peer_box())),

    CALL(filled(kRun, k8), hipMemset(s.to + 2, 0x3412, 8)),
    CALL(filled(kRun, k8), hipMemsetD8(s.to + 2, 0x12, 8)),
    CALL(filled(kRun, k16), hipMemsetD16(s.to + 2, 0x1234, 4)),
    CALL(filled(kRun, k32), hipMemsetD32(s.to + 2, k32, 2)),
    CALL(filled(kSquare, k8), hipMemset2D(s.to + 6, kPitch, 0x3412, 8, 2)),
    CALL(filled(kSquare, k8), hipMemsetD2D8(s.to + 6, kPitch, 0x12, 8, 2)),
    CALL(filled(kSquare, k16), hipMemsetD2D16(s.to + 6, kPitch, 0x1234, 4, 2)),
    CALL(filled(kSquare, k32), hipMemsetD2D32(s.to + 6, kPitch, k32, 2, 2)),
    CALL(filled(kSquare, k8), hipMemset3D({s.to + 6, kPitch, 8, 1}, 0x12, {8, 1, 2})),

    CALL(kRun, hipStreamAddCallback(
                   nullptr, [](hipStream_t, hipError_t, void* to) { write_run(to); }, s.to_host, 0)),
};

#undef CALL

/// Makes each queued call with the handle `named` while the stream `captured` is being captured. `named` must refer to
/// that stream, so the work must happen only when the graph is launched.
void expect_capture_of_each_call(hipStream_t captured, hipStream_t named) {
  Squares squares;
  for (const auto& [text, make, expected] : kQueuedCalls) {
    SCOPED_TRACE(text);
    CapturedGraph graph;
    squares.clear(captured);
    ASSERT_HIP(hipStreamBeginCapture(captured, hipStreamCaptureModeGlobal));
    EXPECT_HIP(make(squares, named));
    ASSERT_HIP(hipStreamEndCapture(captured, graph.out()));
    EXPECT_EQ(squares.written(captured), Ints(kInts));
    EXPECT_HIP(hipGraphLaunch(Executable(graph), captured));
    EXPECT_EQ(squares.written(captured), expected);
  }
}

}  // namespace
}  // namespace conformance
