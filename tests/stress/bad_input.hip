// Handles and sizes that make no sense give error codes, and the device goes on working. CUDA leaves most of these
// calls undefined.
#include <random>

#include "stress.h"

namespace conformance {
namespace {

__global__ void mark(int* flag) { *flag = 1; }

/// One object of each kind.
struct Objects {
  Objects() {
    for (hipGraphNode_t& node : nodes) REQUIRE_HIP(hipGraphAddEmptyNode(&node, graph, nullptr, 0));
    REQUIRE_HIP(hipGraphInstantiate(executable.out(), graph, nullptr, nullptr, 0));
  }

  std::vector<void*> handles() const {
    return {hipStream_t{stream}, hipEvent_t{event}, hipGraph_t{graph}, hipGraphExec_t{executable}};
  }

  const Stream stream;
  const Event event;
  const Graph graph;
  hipGraphNode_t nodes[3] = {};
  Owned<hipGraphExec_t, hipGraphExecDestroy> executable;
};

/// Passes `value` as every kind of handle, except the kind that it really is.
void expect_refusals(void* value, const Objects& live, int* flag) {
  if (auto* const stream = static_cast<hipStream_t>(value); stream != live.stream) {
    mark<<<1, 1, 0, stream>>>(flag);
    EXPECT_REFUSED(hipPeekAtLastError());
    EXPECT_REFUSED(hipMemsetAsync(flag, 1, sizeof(int), stream));
    EXPECT_REFUSED(hipStreamDestroy(stream));
  }
  if (auto* const event = static_cast<hipEvent_t>(value); event != live.event) {
    EXPECT_REFUSED(hipStreamWaitEvent(live.stream, event, 0));
    EXPECT_REFUSED(hipEventDestroy(event));
  }
  if (value != live.graph) EXPECT_REFUSED(hipGraphDestroy(static_cast<hipGraph_t>(value)));
  if (value != live.executable) EXPECT_REFUSED(hipGraphLaunch(static_cast<hipGraphExec_t>(value), live.stream));
  if (value != flag) EXPECT_REFUSED(hipFree(value));
  EXPECT_REFUSED(hipFreeArray(static_cast<hipArray_t>(value)));

  // A good edge and then a bad one: neither may be added.
  const hipGraphNode_t from[] = {live.nodes[0], static_cast<hipGraphNode_t>(value)};
  const hipGraphNode_t to[] = {live.nodes[1], live.nodes[2]};
  EXPECT_HIP_ERROR(hipGraphAddDependencies(live.graph, from, to, 2), hipErrorInvalidValue);
}

/// Two good edges, and then one that repeats an edge, joins a node to itself or closes a cycle.
void expect_bad_edges_to_be_refused(const Objects& live) {
  const auto [a, b, c] = live.nodes;
  for (const auto [tail, head] : {std::pair{a, b}, {b, c}, {b, b}, {b, a}, {c, a}}) {
    const hipGraphNode_t from[] = {a, b, tail};
    const hipGraphNode_t to[] = {b, c, head};
    EXPECT_HIP_ERROR(hipGraphAddDependencies(live.graph, from, to, 3), hipErrorInvalidValue);
  }
}

TEST(BadHandles, StaleMadeUpAndMistypedOnesAreRefused) {
  const DeviceBuffer<int> flag(2);
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    std::vector<void*> values;
    {
      const Objects stale;
      values = stale.handles();
      values.push_back(stale.nodes[0]);
    }
    // These are likely to get the memory that the stale objects had, but must never get their handles.
    const Objects live;
    for (void* handle : live.handles()) {
      EXPECT_EQ(std::ranges::count(values, handle), 0);
      values.push_back(handle);
    }
    values.insert(values.end(), {flag.data(), flag + 1, &round});
    for (const uintptr_t bits : {random(), random() >> 17, UINTPTR_MAX})
      values.push_back(reinterpret_cast<void*>(bits));

    for (void* value : values) expect_refusals(value, live, flag);
    expect_bad_edges_to_be_refused(live);
    EXPECT_EQ(edge_count(live.graph), 0U);
    EXPECT_EQ(flag.read(), Ints(2));
  }
  (void)hipGetLastError();
}

// Most of these sums and products wrap round to a size that would fit.
TEST(BadSizes, ThoseThatOverflowAreRefusedAndWriteNothing) {
  const DeviceBuffer<char> memory(4096);
  void* out = nullptr;
  size_t pitch = 0;
  hipPitchedPtr volume{};
  EXPECT_REFUSED(hipMalloc(&out, SIZE_MAX));
  EXPECT_REFUSED(hipHostMalloc(&out, SIZE_MAX - 100));
  EXPECT_REFUSED(hipMallocPitch(&out, &pitch, SIZE_MAX - 1, 1));
  EXPECT_REFUSED(hipMallocPitch(&out, &pitch, 1024, (size_t{1} << 54) + 1));
  EXPECT_REFUSED(hipMalloc3D(&volume, make_hipExtent(1024, size_t{1} << 32, (1 << 22) + 1)));
  EXPECT_REFUSED(hipMemset(memory + 16, 1, SIZE_MAX - 7));
  EXPECT_REFUSED(hipMemcpy(memory + 16, memory + 2048, SIZE_MAX - 7, hipMemcpyDeviceToDevice));
  EXPECT_REFUSED(hipMemset2D(memory, 16, 1, 16, (size_t{1} << 60) + 1));
  EXPECT_REFUSED(hipMemcpy2D(memory, size_t{1} << 63, memory + 2048, 16, 16, 3, hipMemcpyDeviceToDevice));

  hipMemcpy3DParms copy{};
  copy.srcPtr = make_hipPitchedPtr(memory + 2048, 16, 16, 4);
  copy.dstPtr = make_hipPitchedPtr(memory + 64, 16, 16, 4);
  copy.extent = make_hipExtent(8, 2, 2);
  copy.kind = hipMemcpyDeviceToDevice;
  for (const hipPos position : {hipPos{SIZE_MAX, 0, 0}, hipPos{0, SIZE_MAX, 0}, hipPos{0, 0, size_t{1} << 58}}) {
    copy.dstPos = position;
    EXPECT_REFUSED(hipMemcpy3D(&copy));
  }
  EXPECT_EQ(memory.read(), std::vector<char>(4096));
}

/// Allocates eighths of the device's memory until that fails, frees them, and returns how many it got.
size_t exhaust_memory() {
  size_t available = 0;
  size_t total = 0;
  REQUIRE_HIP(hipMemGetInfo(&available, &total));
  std::vector<void*> pieces;
  for (void* piece = nullptr; pieces.size() <= 8 && hipMalloc(&piece, total / 8) == hipSuccess;)
    pieces.push_back(piece);
  EXPECT_LE(pieces.size(), 8U) << "the device gave more memory than it has";
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorOutOfMemory);
  for (void* piece : pieces) EXPECT_HIP(hipFree(piece));
  return pieces.size();
}

TEST(BadSizes, RunningOutOfMemoryAgainAndAgainLosesNone) {
  const DeviceBuffer<int> flag(1);
  const size_t eighths = exhaust_memory();
  EXPECT_GT(eighths, 1U);
  for (int round = 0; round < 5; ++round) EXPECT_GE(exhaust_memory() + 1, eighths);
  mark<<<1, 1>>>(flag);
  finish_kernels();
  EXPECT_EQ(flag.read(), Ints{1});
}

}  // namespace
}  // namespace conformance
