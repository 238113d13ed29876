// What orders a graph's nodes: its edges, and the nodes that record and wait for events.
#include <set>

#include "answer.h"
#include "fixtures.h"

namespace conformance {
namespace {

using Node = hipGraphNode_t;

TEST(GraphEdges, AreListedAndRemovingOneMakesARoot) {
  const Graph graph;
  const Node first = ANSWER(Node, hipGraphAddEmptyNode(&answer, graph, nullptr, 0));
  const Node second = ANSWER(Node, hipGraphAddEmptyNode(&answer, graph, &first, 1));
  const auto roots = [&] {
    std::vector<Node> nodes(ANSWER(size_t, hipGraphGetRootNodes(graph, nullptr, &answer)));
    size_t count = nodes.size();
    REQUIRE_HIP(hipGraphGetRootNodes(graph, nodes.data(), &count));
    return std::set(nodes.begin(), nodes.end());
  };
  Node ends[2] = {};
  size_t count = 1;
  ASSERT_HIP(hipGraphGetEdges(graph, &ends[0], &ends[1], &count));
  EXPECT_TRUE(ends[0] == first && ends[1] == second);
  EXPECT_EQ(roots(), std::set{first});
  ASSERT_HIP(hipGraphRemoveDependencies(graph, &first, &second, 1));
  EXPECT_EQ(edge_count(graph), 0U);
  EXPECT_EQ(roots(), (std::set{first, second}));
}

TEST(EventNodes, RecordTheEventThatTheyHaveNow) {
  const Event events[3];
  const auto recorded = [&] {
    // An event that was never recorded has no time.
    return tabulate(3, [&](size_t index) {
      float time = 0;
      return int{hipEventElapsedTime(&time, events[index], events[index]) == hipSuccess};
    });
  };
  const Graph graph;
  const Node node = ANSWER(Node, hipGraphAddEventRecordNode(&answer, graph, nullptr, 0, events[0]));
  ASSERT_HIP(hipGraphEventRecordNodeSetEvent(node, events[1]));
  EXPECT_INVALID_VALUE(hipGraphEventRecordNodeSetEvent(node, nullptr));
  EXPECT_INVALID_VALUE(hipGraphEventWaitNodeSetEvent(node, events[0]));
  const Executable executable(graph);
  executable.run();
  EXPECT_EQ(recorded(), (Ints{0, 1, 0}));

  ASSERT_HIP(hipGraphExecEventRecordNodeSetEvent(executable, node, events[2]));
  executable.run();
  EXPECT_EQ(recorded(), (Ints{0, 1, 1}));
  EXPECT_EQ(ANSWER(hipEvent_t, hipGraphEventRecordNodeGetEvent(node, &answer)), events[1]);
}

TEST(EventNodes, WaitForTheEventThatTheyHaveNow) {
  const Stream held(hipStreamNonBlocking);
  const Stream stream(hipStreamNonBlocking);
  const Event late;
  const Event early;
  const DeviceBuffer<int> words(2);
  const Graph graph;
  const Node node = ANSWER(Node, hipGraphAddEventWaitNode(&answer, graph, nullptr, 0, late));
  ANSWER(Node, hipGraphAddMemcpyNode1D(&answer, graph, &node, 1, words + 1, words, 4, hipMemcpyDeviceToDevice));
  ASSERT_HIP(hipGraphEventWaitNodeSetEvent(node, early));
  const Executable passes(graph);
  const Executable waits(graph);
  ASSERT_HIP(hipGraphExecEventWaitNodeSetEvent(waits, node, late));
  EXPECT_EQ(ANSWER(hipEvent_t, hipGraphEventWaitNodeGetEvent(node, &answer)), early);
  passes.run();  // A driver may wait for the whole device at a first launch.
  waits.run();

  Gate gate(held);
  EXPECT_HIP(hipMemsetD32Async(words, 5, 1, held));
  EXPECT_HIP(hipEventRecord(late, held));
  EXPECT_HIP(hipGraphLaunch(passes, stream));
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_HIP(hipGraphLaunch(waits, stream));
  EXPECT_HIP_ERROR(hipStreamQuery(stream), hipErrorNotReady);
  gate.open();
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_EQ(words.read(), (Ints{5, 5}));
}

}  // namespace
}  // namespace conformance
