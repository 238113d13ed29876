// Graphs that are built node by node.
#include <unistd.h>

#include <fstream>
#include <iterator>
#include <utility>

#include "fixtures.h"

namespace conformance {
namespace {

using Nodes = std::vector<hipGraphNode_t>;

__device__ int graph_variable[2];

/// A launch of append_digit.
struct DigitCall : hipKernelNodeParams {
  DigitCall(int* into, int value) : hipKernelNodeParams{}, number(into), digit(value) {
    func = reinterpret_cast<void*>(append_digit<int>);
    kernelParams = arguments;
  }

  int* number;
  int digit;
  void* arguments[2] = {&number, &digit};
};

hipGraphNode_t add_digit(hipGraph_t graph, int* number, int digit, const Nodes& after = {}) {
  const DigitCall call(number, digit);
  hipGraphNode_t node = nullptr;
  REQUIRE_HIP(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &call));
  return node;
}

hipGraphNode_t add_empty(hipGraph_t graph, const Nodes& after = {}) {
  hipGraphNode_t node = nullptr;
  REQUIRE_HIP(hipGraphAddEmptyNode(&node, graph, after.data(), after.size()));
  return node;
}

TEST(Graphs, RunEveryKindOfNodeInOrder) {
  const DeviceBuffer<int> number(1);
  const Event event;
  int result = 0;
  const Graph child;
  add_digit(child, number, 3);

  const Graph graph;
  const hipMemsetParams fill{number, sizeof(int), 1, 0, 1, 1};
  const hipHostNodeParams negate{[](void* data) { *static_cast<int*>(data) *= -1; }, &result};
  Nodes nodes(8);
  ASSERT_HIP(hipGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &fill));
  nodes[1] = add_digit(graph, number, 2, {nodes[0]});
  ASSERT_HIP(hipGraphAddChildGraphNode(&nodes[2], graph, &nodes[1], 1, child));
  nodes[3] = add_empty(graph, {nodes[2]});
  ASSERT_HIP(hipGraphAddEventRecordNode(&nodes[4], graph, &nodes[3], 1, event));
  ASSERT_HIP(hipGraphAddEventWaitNode(&nodes[5], graph, &nodes[4], 1, event));
  ASSERT_HIP(
      hipGraphAddMemcpyNode1D(&nodes[6], graph, &nodes[5], 1, &result, number, sizeof(int), hipMemcpyDeviceToHost));
  ASSERT_HIP(hipGraphAddHostNode(&nodes[7], graph, &nodes[6], 1, &negate));
  EXPECT_EQ(tabulate(nodes.size(), [&](size_t index) { return node_type(nodes[index]); }),
            (std::vector{hipGraphNodeTypeMemset, hipGraphNodeTypeKernel, hipGraphNodeTypeGraph, hipGraphNodeTypeEmpty,
                         hipGraphNodeTypeEventRecord, hipGraphNodeTypeWaitEvent, hipGraphNodeTypeMemcpy,
                         hipGraphNodeTypeHost}));

  const Executable executable(graph);
  for (int round = 0; round < 2; ++round) {
    executable.run();
    EXPECT_EQ(std::exchange(result, 0), -123);
  }
}

TEST(Graphs, ListTheirShapeIntoAnyRoom) {
  const Graph graph;
  const hipGraphNode_t root = add_empty(graph);
  const hipGraphNode_t left = add_empty(graph, {root});
  const hipGraphNode_t right = add_empty(graph, {root});
  Nodes list(3, root);
  size_t count = list.size();
  ASSERT_HIP(hipGraphNodeGetDependentNodes(root, list.data(), &count));
  EXPECT_EQ(count, 2U);
  EXPECT_EQ(list, (Nodes{left, right, nullptr}));
  count = 1;
  ASSERT_HIP(hipGraphGetNodes(graph, list.data(), &count));
  EXPECT_EQ(list, (Nodes{root, right, nullptr}));

  ASSERT_HIP(hipGraphDestroyNode(root));
  ASSERT_HIP(hipGraphGetRootNodes(graph, nullptr, &count));
  EXPECT_EQ(count, 2U);
  EXPECT_EQ(edge_count(graph), 0U);
  EXPECT_HIP_ERROR(hipGraphDestroyNode(root), hipErrorInvalidValue);
}

TEST(Graphs, TakeAllOfAListOfEdgesOrNone) {
  const Graph graph;
  const Graph other;
  const hipGraphNode_t first = add_empty(graph);
  const hipGraphNode_t second = add_empty(graph);
  for (const auto& [tail, head] :
       {std::pair{first, second}, {second, first}, {first, first}, {first, add_empty(other)}}) {
    const hipGraphNode_t from[] = {first, tail};
    const hipGraphNode_t to[] = {second, head};
    EXPECT_HIP_ERROR(hipGraphAddDependencies(graph, from, to, 2), hipErrorInvalidValue);
  }
  EXPECT_HIP(hipGraphAddDependencies(graph, nullptr, nullptr, 0));
  EXPECT_HIP_ERROR(hipGraphRemoveDependencies(graph, &first, &second, 1), hipErrorInvalidValue);
  EXPECT_EQ(edge_count(graph), 0U);
}

TEST(Graphs, ACycleIsFoundAtInstantiation) {
  const Graph graph;
  const hipGraphNode_t first = add_empty(graph);
  const hipGraphNode_t second = add_empty(graph, {first});
  ASSERT_HIP(hipGraphAddDependencies(graph, &second, &first, 1));
  hipGraphExec_t executable = nullptr;
  char log[200] = "";
  EXPECT_HIP_ERROR(hipGraphInstantiate(&executable, graph, nullptr, log, sizeof log), hipErrorInvalidValue);
  EXPECT_NE(std::string(log).find("cycle"), std::string::npos) << log;
}

TEST(Graphs, ACloneIsIndependent) {
  const DeviceBuffer<int> number(1);
  const Graph graph;
  const hipGraphNode_t original = add_digit(graph, number, 1);
  CapturedGraph clone;
  hipGraphNode_t twin = nullptr;
  ASSERT_HIP(hipGraphClone(clone.out(), graph));
  ASSERT_HIP(hipGraphNodeFindInClone(&twin, original, clone));
  const DigitCall changed(number, 2);
  ASSERT_HIP(hipGraphKernelNodeSetParams(twin, &changed));
  Executable(graph).run();
  Executable(clone).run();
  EXPECT_EQ(number.read(), Ints{12});
  EXPECT_HIP_ERROR(hipGraphNodeFindInClone(&twin, add_empty(graph), clone), hipErrorInvalidValue);
}

TEST(Graphs, AChildIsACopyThatItsNodeLendsOut) {
  const Graph child;
  const Graph graph;
  hipGraphNode_t node = nullptr;
  hipGraph_t inner = nullptr;
  add_empty(child);
  ASSERT_HIP(hipGraphAddChildGraphNode(&node, graph, nullptr, 0, child));
  add_empty(child);
  ASSERT_HIP(hipGraphChildGraphNodeGetGraph(node, &inner));
  EXPECT_EQ(node_count(inner), 1U);
  EXPECT_HIP_ERROR(hipGraphDestroy(inner), hipErrorInvalidValue);
}

TEST(Graphs, AreWrittenForGraphviz) {
  const DeviceBuffer<int> number(1);
  const Graph graph;
  add_digit(graph, number, 1, {add_empty(graph)});
  const std::string path = testing::TempDir() + "graph " + std::to_string(getpid()) + ".dot";
  ASSERT_HIP(hipGraphDebugDotPrint(graph, path.c_str(), hipGraphDebugDotFlagsVerbose));
  std::ifstream file(path);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  std::remove(path.c_str());
  for (const char* word : {"digraph", "EMPTY", "append_digit", "grid 1x1x1", "->"})
    EXPECT_NE(text.find(word), std::string::npos) << text;
  EXPECT_HIP_ERROR(hipGraphDebugDotPrint(graph, "", 0), hipErrorOperatingSystem);
}

TEST(GraphNodes, AKernelNodeKeepsItsOwnArgumentsAndAttributes) {
  const DeviceBuffer<int> number(1);
  const Graph graph;
  const hipGraphNode_t node = add_digit(graph, number, 5);
  hipKernelNodeAttrValue attribute{};
  attribute.priority = -1;
  ASSERT_HIP(hipGraphKernelNodeSetAttribute(node, hipKernelNodeAttributePriority, &attribute));
  hipKernelNodeParams call{};
  ASSERT_HIP(hipGraphKernelNodeGetParams(node, &call));
  EXPECT_EQ(call.func, reinterpret_cast<void*>(append_digit<int>));
  EXPECT_EQ(*static_cast<int*>(call.kernelParams[1]), 5);

  call.gridDim = 0;
  EXPECT_HIP_ERROR(hipGraphKernelNodeSetParams(node, &call), hipErrorInvalidConfiguration);
  call.gridDim = 1;
  ASSERT_HIP(hipGraphKernelNodeSetParams(node, &call));
  attribute = {};
  ASSERT_HIP(hipGraphKernelNodeGetAttribute(node, hipKernelNodeAttributePriority, &attribute));
  EXPECT_EQ(attribute.priority, -1);
  Executable(graph).run();
  EXPECT_EQ(number.read(), Ints{5});
}

TEST(GraphNodes, AKernelNodeTakesPackedArguments) {
  const DeviceBuffer<int> number(1);
  struct {
    int* number;
    int digit;
  } packed{number, 6};
  size_t bytes = sizeof packed;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   HIP_LAUNCH_PARAM_END};
  hipGraphNodeParams parameters{};
  parameters.type = hipGraphNodeTypeKernel;
  parameters.kernel = {dim3(1), extra, reinterpret_cast<void*>(append_digit<int>), dim3(1), nullptr, 0};
  const Graph graph;
  hipGraphNode_t node = nullptr;
  ASSERT_HIP(hipGraphAddNode(&node, graph, nullptr, 0, &parameters));
  Executable(graph).run();
  EXPECT_EQ(number.read(), Ints{6});
}

TEST(GraphNodes, CopyNodesReachVariablesAndDescribeThemselves) {
  int in = 1;
  int out = 0;
  const Graph graph;
  hipGraphNode_t write = nullptr;
  hipGraphNode_t read = nullptr;
  ASSERT_HIP(
      hipGraphAddMemcpyNodeToSymbol(&write, graph, nullptr, 0, graph_variable, &in, 4, 4, hipMemcpyHostToDevice));
  ASSERT_HIP(
      hipGraphAddMemcpyNodeFromSymbol(&read, graph, &write, 1, &out, graph_variable, 4, 4, hipMemcpyDeviceToHost));
  const Executable executable(graph);
  in = 2;
  executable.run();
  EXPECT_EQ(out, 2);

  hipMemcpy3DParms copy{};
  HIP_MEMCPY3D driver_copy{};
  hipMemsetParams fill{};
  ASSERT_HIP(hipGraphMemcpyNodeGetParams(read, &copy));
  EXPECT_EQ(copy.dstPtr.ptr, &out);
  EXPECT_EQ(copy.extent.width, 4U);
  EXPECT_HIP(hipGraphMemcpyNodeSetParams(read, &copy));
  ASSERT_HIP(hipDrvGraphMemcpyNodeGetParams(read, &driver_copy));
  EXPECT_EQ(driver_copy.dstHost, &out);
  EXPECT_EQ(driver_copy.srcMemoryType, hipMemoryTypeDevice);
  EXPECT_HIP_ERROR(hipGraphMemsetNodeGetParams(read, &fill), hipErrorInvalidValue);
}

TEST(ExecutableGraphs, ChangeWithoutTheirGraph) {
  const DeviceBuffer<int> number(1);
  const Graph graph;
  const hipGraphNode_t first = add_digit(graph, number, 1);
  const hipGraphNode_t second = add_digit(graph, number, 2, {first});
  const Executable executable(graph);
  const DigitCall changed(number, 3);
  ASSERT_HIP(hipGraphLaunch(executable, nullptr));
  ASSERT_HIP(hipGraphExecKernelNodeSetParams(executable, second, &changed));
  ASSERT_HIP(hipGraphNodeSetEnabled(executable, first, 0));
  executable.run();
  Executable(graph).run();
  EXPECT_EQ(number.read(), Ints{12312});
  EXPECT_HIP_ERROR(hipGraphExecKernelNodeSetParams(executable, add_digit(graph, number, 4), &changed),
                   hipErrorInvalidValue);
}

TEST(ExecutableGraphs, AreUpdatedOnlyFromTheSameShape) {
  const DeviceBuffer<int> number(1);
  const Graph graph;
  const Graph same;
  const Graph retyped;
  const Graph larger;
  add_digit(graph, number, 1);
  add_digit(same, number, 2);
  const hipGraphNode_t misfit = add_empty(retyped);
  add_digit(larger, number, 3, {add_empty(larger)});

  const Executable executable(graph);
  hipGraphNode_t blamed = nullptr;
  hipGraphExecUpdateResult result = hipGraphExecUpdateError;
  ASSERT_HIP(hipGraphExecUpdate(executable, same, &blamed, &result));
  EXPECT_HIP_ERROR(hipGraphExecUpdate(executable, retyped, &blamed, &result), hipErrorGraphExecUpdateFailure);
  EXPECT_EQ(result, hipGraphExecUpdateErrorNodeTypeChanged);
  EXPECT_EQ(blamed, misfit);
  EXPECT_HIP_ERROR(hipGraphExecUpdate(executable, larger, &blamed, &result), hipErrorGraphExecUpdateFailure);
  EXPECT_EQ(result, hipGraphExecUpdateErrorTopologyChanged);
  executable.run();
  EXPECT_EQ(number.read(), Ints{2});
}

}  // namespace
}  // namespace conformance
