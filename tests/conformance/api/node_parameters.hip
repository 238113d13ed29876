// Reading and changing each kind of node, in a graph and in an executable made from it.
#include <functional>

#include "answer.h"
#include "fixtures.h"

namespace conformance {
namespace {

using Node = hipGraphNode_t;

__device__ int node_variable[2];

hipCtx_t context() { return ANSWER(hipCtx_t, hipCtxGetCurrent(&answer)); }

hipMemAllocNodeParams allocation_of(size_t bytes) {
  hipMemAllocNodeParams parameters{};
  parameters.poolProps.allocType = hipMemAllocationTypePinned;
  parameters.poolProps.location = {hipMemLocationTypeDevice, 0};
  parameters.bytesize = bytes;
  return parameters;
}

/// Four ints to read, {1, 2, 3, 4}, and one for a node to write. Each test makes nodes that write the one at an index.
class NodeChanges : public testing::Test {
 protected:
  using Add = std::function<hipError_t(Node*, hipGraph_t, int index)>;
  using Set = std::function<hipError_t(Node, int index)>;
  using SetInExecutable = std::function<hipError_t(hipGraphExec_t, Node, int index)>;

  /// A change to the graph reaches only later executables, and a change to an executable reaches only that one.
  /// `set` is null where only executables can change. Returns the node, which is left in `graph`.
  Node expect_changes(const Add& add, const Set& set, const SetInExecutable& set_in_executable) {
    const Node node = ANSWER(Node, add(&answer, graph, 0));
    const Executable earlier(graph);
    if (set) EXPECT_HIP(set(node, 1));
    const Executable later(graph);
    EXPECT_EQ(outcome(earlier), 1);
    EXPECT_EQ(outcome(later), set ? 2 : 1);

    EXPECT_HIP(set_in_executable(earlier, node, 2));
    EXPECT_EQ(outcome(earlier), 3);
    EXPECT_EQ(outcome(Executable(graph)), set ? 2 : 1);

    // A node of another kind, and one that the executable does not have.
    if (set) EXPECT_INVALID_VALUE(set(ANSWER(Node, hipGraphAddEmptyNode(&answer, graph, nullptr, 0)), 3));
    const Graph other;
    EXPECT_INVALID_VALUE(set_in_executable(earlier, ANSWER(Node, add(&answer, other, 0)), 3));
    EXPECT_EQ(outcome(earlier), 3);
    return node;
  }

  int outcome(const Executable& executable) const {
    REQUIRE_HIP(hipMemset(target, 0, sizeof(int)));
    executable.run();
    return ANSWER(int, hipMemcpyDtoH(&answer, target, sizeof answer));
  }

  const hipMemcpy3DParms* box(int index) {
    box_ = {nullptr, {index * sizeof(int), 0, 0}, {from, 16, 16, 1}, nullptr,
            {},      {target, 4, 4, 1},           {4, 1, 1},         hipMemcpyDeviceToDevice};
    return &box_;
  }

  const HIP_MEMCPY3D* driver_box(int index) {
    driver_box_ = {index * sizeof(int),
                   0,
                   0,
                   0,
                   hipMemoryTypeDevice,
                   nullptr,
                   from,
                   nullptr,
                   16,
                   1,
                   0,
                   0,
                   0,
                   0,
                   hipMemoryTypeDevice,
                   nullptr,
                   target,
                   nullptr,
                   4,
                   1,
                   4,
                   1,
                   1};
    return &driver_box_;
  }

  const hipMemsetParams* fill(int index) {
    fill_ = {target, sizeof(int), 1, 0, static_cast<unsigned>(index + 1), 1};
    return &fill_;
  }

  const DeviceBuffer<int> from{ramp(4, 1)};
  const DeviceBuffer<int> to{1};
  const PinnedInt pinned;
  void* target = to;
  const Graph graph;

 private:
  hipMemcpy3DParms box_{};
  HIP_MEMCPY3D driver_box_{};
  hipMemsetParams fill_{};
};

// The three spellings of a call, whose last arguments may use `index`.
#define ADD(function, ...) \
  [&](Node* node, hipGraph_t in, int index) { return function(node, in, nullptr, 0, __VA_ARGS__); }
#define SET(function, ...) [&](Node node, int index) { return function(node, __VA_ARGS__); }
#define SET_IN_EXECUTABLE(function, ...) \
  [&](hipGraphExec_t executable, Node node, int index) { return function(executable, node, __VA_ARGS__); }
#define EXPECT_CHANGES(add, set, set_in_executable, ...) \
  expect_changes(ADD(add, __VA_ARGS__), SET(set, __VA_ARGS__), SET_IN_EXECUTABLE(set_in_executable, __VA_ARGS__))

TEST_F(NodeChanges, OfALinearCopy) {
  EXPECT_CHANGES(hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D, hipGraphExecMemcpyNodeSetParams1D, target,
                 from + index, 4, hipMemcpyDeviceToDevice);
}

TEST_F(NodeChanges, OfABox) {
  const Node node =
      EXPECT_CHANGES(hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams, hipGraphExecMemcpyNodeSetParams, box(index));
  EXPECT_EQ(ANSWER(hipMemcpy3DParms, hipGraphMemcpyNodeGetParams(node, &answer)).srcPos.x, 4U);
}

TEST_F(NodeChanges, OfTheDriversBox) {
  const Node node = expect_changes(ADD(hipDrvGraphAddMemcpyNode, driver_box(index), context()),
                                   SET(hipDrvGraphMemcpyNodeSetParams, driver_box(index)),
                                   SET_IN_EXECUTABLE(hipDrvGraphExecMemcpyNodeSetParams, driver_box(index), context()));
  EXPECT_EQ(ANSWER(HIP_MEMCPY3D, hipDrvGraphMemcpyNodeGetParams(node, &answer)).srcXInBytes, 4U);
}

TEST_F(NodeChanges, OfACopyToAVariable) {
  target = static_cast<int*>(ANSWER(void*, hipGetSymbolAddress(&answer, node_variable))) + 1;
  EXPECT_CHANGES(hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
                 hipGraphExecMemcpyNodeSetParamsToSymbol, node_variable, from + index, 4, 4, hipMemcpyDeviceToDevice);
}

__device__ int node_numbers[4] = {1, 2, 3, 4};

TEST_F(NodeChanges, OfACopyFromAVariable) {
  EXPECT_CHANGES(hipGraphAddMemcpyNodeFromSymbol, hipGraphMemcpyNodeSetParamsFromSymbol,
                 hipGraphExecMemcpyNodeSetParamsFromSymbol, target, node_numbers, 4, index * sizeof(int),
                 hipMemcpyDeviceToDevice);
}

TEST_F(NodeChanges, OfAFill) {
  const Node node =
      EXPECT_CHANGES(hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams, hipGraphExecMemsetNodeSetParams, fill(index));
  EXPECT_EQ(ANSWER(hipMemsetParams, hipGraphMemsetNodeGetParams(node, &answer)).value, 2U);
}

TEST_F(NodeChanges, OfTheDriversFill) {
  expect_changes(ADD(hipDrvGraphAddMemsetNode, fill(index), context()), nullptr,
                 SET_IN_EXECUTABLE(hipDrvGraphExecMemsetNodeSetParams, fill(index), context()));
}

template <int value>
void store_on_host(void* address) {
  *static_cast<int*>(address) = value;
}

TEST_F(NodeChanges, OfAHostFunction) {
  target = pinned;
  const hipHostNodeParams calls[] = {
      {store_on_host<1>, target}, {store_on_host<2>, target}, {store_on_host<3>, target}, {store_on_host<4>, target}};
  const Node node =
      EXPECT_CHANGES(hipGraphAddHostNode, hipGraphHostNodeSetParams, hipGraphExecHostNodeSetParams, &calls[index]);
  const auto kept = ANSWER(hipHostNodeParams, hipGraphHostNodeGetParams(node, &answer));
  EXPECT_TRUE(kept.fn == calls[1].fn && kept.userData == target);
}

TEST_F(NodeChanges, OfABatchOfWords) {
  target = pinned;
  hipStreamBatchMemOpParams write{};
  const hipBatchMemOpNodeParams parameters{context(), 1, &write, 0};
  const auto batch = [&](int index) {
    write.writeValue = {hipStreamMemOpWriteValue32, target, {static_cast<uint32_t>(index + 1)}, 0, nullptr};
    return &parameters;
  };
  const Node node = EXPECT_CHANGES(hipGraphAddBatchMemOpNode, hipGraphBatchMemOpNodeSetParams,
                                   hipGraphExecBatchMemOpNodeSetParams, batch(index));
  const auto kept = ANSWER(hipBatchMemOpNodeParams, hipGraphBatchMemOpNodeGetParams(node, &answer));
  ASSERT_EQ(kept.count, 1U);
  EXPECT_EQ(kept.paramArray->writeValue.value, 2U);
  EXPECT_EQ(kept.ctx, context());
}

TEST_F(NodeChanges, OfAChildGraph) {
  const Graph children[4];
  for (int index = 0; index < 4; ++index)
    ANSWER(Node, hipGraphAddMemsetNode(&answer, children[index], nullptr, 0, fill(index)));
  expect_changes(ADD(hipGraphAddChildGraphNode, children[index]), nullptr,
                 SET_IN_EXECUTABLE(hipGraphExecChildGraphNodeSetParams, children[index]));
}

TEST_F(NodeChanges, OfAKernelThroughTheCallsForAnyKind) {
  int digit = 0;
  void* arguments[] = {&target, &digit};
  hipGraphNodeParams parameters{};
  parameters.type = hipGraphNodeTypeKernel;
  parameters.kernel = {1, nullptr, reinterpret_cast<void*>(append_digit<int>), 1, arguments, 0};
  const auto launch = [&](int index) {
    digit = index + 1;
    return &parameters;
  };
  EXPECT_CHANGES(hipGraphAddNode, hipGraphNodeSetParams, hipGraphExecNodeSetParams, launch(index));
}

TEST_F(NodeChanges, AKernelsAttributesAreCopied) {
  int digit = 1;
  void* arguments[] = {&target, &digit};
  const hipKernelNodeParams launch{1, nullptr, reinterpret_cast<void*>(append_digit<int>), 1, arguments, 0};
  const Node source = ANSWER(Node, hipGraphAddKernelNode(&answer, graph, nullptr, 0, &launch));
  digit = 2;
  const Node copy = ANSWER(Node, hipGraphAddKernelNode(&answer, graph, &source, 1, &launch));
  hipKernelNodeAttrValue value{};
  value.cooperative = 1;
  ASSERT_HIP(hipGraphKernelNodeSetAttribute(source, hipKernelNodeAttributeCooperative, &value));
  ASSERT_HIP(hipGraphKernelNodeCopyAttributes(source, copy));
  EXPECT_EQ(
      ANSWER(hipKernelNodeAttrValue, hipGraphKernelNodeGetAttribute(copy, hipKernelNodeAttributeCooperative, &answer))
          .cooperative,
      1);
  EXPECT_EQ(outcome(Executable(graph)), 12);
  EXPECT_INVALID_VALUE(hipGraphKernelNodeCopyAttributes(source, nullptr));
}

TEST_F(NodeChanges, ADisabledNodeSaysSoAndDoesNothing) {
  const Node empty = ANSWER(Node, hipGraphAddEmptyNode(&answer, graph, nullptr, 0));
  const Node node = ANSWER(Node, hipGraphAddMemsetNode(&answer, graph, &empty, 1, fill(0)));
  const Executable executable(graph);
  for (const unsigned is_enabled : {0, 1}) {
    ASSERT_HIP(hipGraphNodeSetEnabled(executable, node, is_enabled));
    EXPECT_EQ(ANSWER(unsigned, hipGraphNodeGetEnabled(executable, node, &answer)), is_enabled);
    EXPECT_EQ(outcome(executable), static_cast<int>(is_enabled));
  }
  unsigned is_enabled = 0;
  EXPECT_INVALID_VALUE(hipGraphNodeGetEnabled(executable, empty, &is_enabled));

  size_t count = 2;
  Node before[2] = {};
  EXPECT_HIP(hipGraphNodeGetDependencies(node, before, &count));
  EXPECT_TRUE(count == 1 && before[0] == empty);
  EXPECT_EQ(ANSWER(size_t, hipGraphNodeGetDependencies(empty, nullptr, &answer)), 0U);
}

TEST_F(NodeChanges, AnExecutableKeepsItsFlagsAndAnUploadRunsNothing) {
  Node node = ANSWER(Node, hipGraphAddMemsetNode(&answer, graph, nullptr, 0, fill(6)));
  const Stream stream;
  Owned<hipGraphExec_t, hipGraphExecDestroy> executable;
  hipGraphInstantiateParams parameters{node, hipGraphInstantiateFlagAutoFreeOnLaunch, hipGraphInstantiateError,
                                       nullptr};
  ASSERT_HIP(hipGraphInstantiateWithParams(executable.out(), graph, &parameters));
  EXPECT_TRUE(parameters.result_out == hipGraphInstantiateSuccess && parameters.errNode_out == nullptr);
  EXPECT_EQ(ANSWER(unsigned long long, hipGraphExecGetFlags(executable, &answer)), parameters.flags);
  EXPECT_EQ(ANSWER(unsigned long long, hipGraphExecGetFlags(Executable(graph), &answer)), 0U);

  EXPECT_HIP(hipGraphUpload(executable, stream));
  EXPECT_EQ(to.read(), Ints{0});
  EXPECT_HIP(hipGraphLaunch(executable, stream));
  EXPECT_EQ(to.read(), Ints{7});
  EXPECT_INVALID_VALUE(hipGraphUpload(nullptr, stream));

  hipGraphExec_t refused = nullptr;
  parameters.flags = 1 << 10;
  EXPECT_INVALID_VALUE(hipGraphInstantiateWithParams(&refused, graph, &parameters));
  EXPECT_EQ(parameters.result_out, hipGraphInstantiateError);
}

TEST_F(NodeChanges, AGraphThatFreesOnLaunchRunsAgainUntilItIsDestroyed) {
  hipMemAllocNodeParams wanted = allocation_of(64);
  const Node allocation = ANSWER(Node, hipGraphAddMemAllocNode(&answer, graph, nullptr, 0, &wanted));
  target = wanted.dptr;
  ANSWER(Node, hipGraphAddMemsetNode(&answer, graph, &allocation, 1, fill(6)));
  const auto executable =
      ANSWER(hipGraphExec_t, hipGraphInstantiateWithFlags(&answer, graph, hipGraphInstantiateFlagAutoFreeOnLaunch));
  EXPECT_HIP(hipGraphLaunch(executable, nullptr));
  EXPECT_HIP(hipGraphLaunch(executable, nullptr));
  EXPECT_EQ(ANSWER(int, hipMemcpyDtoH(&answer, target, sizeof answer)), 7);
  EXPECT_HIP(hipFree(target));
  EXPECT_HIP(hipGraphExecDestroy(executable));
  EXPECT_INVALID_VALUE(hipGraphLaunch(executable, nullptr));
}

uint64_t graph_bytes(hipGraphMemAttributeType attribute) {
  return ANSWER(uint64_t, hipDeviceGetGraphMemAttribute(0, attribute, &answer));
}

TEST_F(NodeChanges, FreeNodesEndAnAllocationAndATrimReturnsIt) {
  for (const auto add_free_node : {hipGraphAddMemFreeNode, hipDrvGraphAddMemFreeNode}) {
    const Graph owner;
    hipMemAllocNodeParams wanted = allocation_of(64);
    const Node allocation = ANSWER(Node, hipGraphAddMemAllocNode(&answer, owner, nullptr, 0, &wanted));
    Node last = ANSWER(
        Node, hipGraphAddMemcpyNode1D(&answer, owner, &allocation, 1, wanted.dptr, from + 3, 4, hipMemcpyDefault));
    last = ANSWER(Node, hipGraphAddMemcpyNode1D(&answer, owner, &last, 1, to, wanted.dptr, 4, hipMemcpyDefault));
    Node release = nullptr;
    EXPECT_INVALID_VALUE(add_free_node(&release, owner, &last, 1, to));
    ASSERT_HIP(add_free_node(&release, owner, &last, 1, wanted.dptr));

    const auto kept = ANSWER(hipMemAllocNodeParams, hipGraphMemAllocNodeGetParams(allocation, &answer));
    EXPECT_TRUE(kept.bytesize == 64 && kept.dptr == wanted.dptr);
    EXPECT_EQ(ANSWER(void*, hipGraphMemFreeNodeGetParams(release, &answer)), wanted.dptr);
    EXPECT_INVALID_VALUE(hipGraphMemAllocNodeGetParams(release, &wanted));

    const Executable executable(owner);
    EXPECT_EQ(outcome(executable), 4);
    EXPECT_EQ(outcome(executable), 4);  // The launch would be refused if the memory were still in use.
  }

  ASSERT_HIP(hipDeviceGraphMemTrim(0));
  EXPECT_EQ(graph_bytes(hipGraphMemAttrReservedMemCurrent), 0U);
  EXPECT_GE(graph_bytes(hipGraphMemAttrUsedMemHigh), 64U);
  uint64_t zero = 0;
  EXPECT_HIP(hipDeviceSetGraphMemAttribute(0, hipGraphMemAttrUsedMemHigh, &zero));
  EXPECT_EQ(graph_bytes(hipGraphMemAttrUsedMemHigh), 0U);
  EXPECT_INVALID_VALUE(hipDeviceSetGraphMemAttribute(0, hipGraphMemAttrUsedMemCurrent, &zero));
  EXPECT_HIP_ERROR(hipDeviceGraphMemTrim(device_count()), hipErrorInvalidDevice);
}

TEST(UserObjects, GoWithTheProgramsLastReference) {
  int destroyed = 0;
  const auto object = ANSWER(
      hipUserObject_t, hipUserObjectCreate(&answer, &destroyed, store_on_host<1>, 1, hipUserObjectNoDestructorSync));
  EXPECT_HIP(hipUserObjectRetain(object, 2));
  EXPECT_INVALID_VALUE(hipUserObjectRetain(object, 0));
  EXPECT_HIP(hipUserObjectRelease(object, 2));
  EXPECT_EQ(destroyed, 0);
  EXPECT_HIP(hipUserObjectRelease(object));
  EXPECT_EQ(destroyed, 1);
}

}  // namespace
}  // namespace conformance
