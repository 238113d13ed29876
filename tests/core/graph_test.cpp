// Building, instantiating, updating and running the core's graphs.
#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "core/graph/executable_graph.h"
#include "fixtures.h"

namespace heddle {
namespace {

class GraphTest : public testing::Test {
 protected:
  Handle add(Command command, const std::vector<Handle>& after = {}, size_t device_index = 0) const {
    return graph->add(device(device_index), std::move(command), after).id();
  }

  std::vector<int> replay(ExecutableGraph& executable) {
    queue->launch(executable);
    queue->synchronize();
    return std::exchange(trace.values, {});
  }

  std::shared_ptr<Graph> graph = Graph::create();
  const std::shared_ptr<Queue> queue = new_queue();
  Trace trace;
};

TEST_F(GraphTest, ABadListOfEdgesAddsNone) {
  const Handle a = add({});
  const Handle b = add({});
  const Handle c = add({});
  const auto other = Graph::create();
  const Handle foreign = other->add(device(), {}).id();
  for (const Edge last : {Edge{a, b}, {b, b}, {c, a}, {a, foreign}, {0, a}}) {
    EXPECT_FAILS(invalid_value, graph->add_edges(std::array{Edge{a, b}, Edge{b, c}, last}));
  }
  EXPECT_TRUE(graph->edges().empty());
}

TEST_F(GraphTest, ACycleOverSeveralCallsFailsAtInstantiation) {
  const Handle a = add({});
  const std::array back{Edge{add({}, {a}), a}};
  graph->add_edges(back);
  EXPECT_FAILS(invalid_value, ExecutableGraph{*graph});
  graph->remove_edges(back);
  EXPECT_FAILS(success, ExecutableGraph{*graph});
}

TEST_F(GraphTest, IdsDieWithTheirNodesAndClonesHaveTheirOwn) {
  const Handle a = add({});
  const Handle b = add({}, {a});
  const auto clone = graph->clone();
  graph->remove(a);
  EXPECT_FALSE(Node::find(a));
  EXPECT_TRUE(Node::find(b)->dependencies().empty());
  const Handle id = graph->id();
  graph.reset();
  EXPECT_FALSE(Node::find(b) || Graph::find(id));
  EXPECT_EQ(clone->find_clone_of(b)->dependencies(), std::vector{clone->find_clone_of(a)->id()});
}

TEST_F(GraphTest, RandomGraphsRunEveryNodeOnceAfterItsDependencies) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    graph = Graph::create();
    const int count = 1 + random() % 24;
    std::vector<int> ranks(count);  // Edges go from low to high, whatever order the nodes were made in.
    std::iota(ranks.begin(), ranks.end(), 0);
    std::ranges::shuffle(ranks, random);
    std::vector<Handle> nodes(count);
    for (const int rank : ranks) {
      // Each notes its rank twice, either from within a child graph or around an event.
      const auto child = Graph::create();
      const std::array first{child->add(device(random() % 2), trace.note(rank)).id()};
      const std::array middle{
          child->add(device(), random() % 2 ? Command{Signal{new_event()}} : Command{}, first).id()};
      child->add(device(random() % 2), trace.note(rank), middle);
      nodes[rank] = add({ChildGraph{child}});
    }
    std::set<std::pair<int, int>> edges;
    for (int tries = random() % (3 * count); tries > 0; --tries) {
      const auto [from, to] =
          std::minmax<int>({static_cast<int>(random() % count), static_cast<int>(random() % count)});
      if (from != to && edges.emplace(from, to).second) graph->add_edges(std::array{Edge{nodes[from], nodes[to]}});
    }

    ExecutableGraph executable(*graph->clone());
    const std::vector<int> ran = replay(executable);
    for (int rank = 0; rank < count; ++rank) ASSERT_EQ(std::ranges::count(ran, rank), 2) << "round " << round;
    for (const auto& [from, to] : edges) {
      ASSERT_EQ(std::count(std::ranges::find(ran, to), ran.end(), from), 0) << "round " << round;
    }
  }
}

TEST_F(GraphTest, DeepNestingOverflowsNoStack) {
  Graph* innermost = graph.get();
  const auto empty = Graph::create();
  for (int depth = 0; depth < 50'000; ++depth) {
    innermost = std::get<ChildGraph>(innermost->add(device(), {ChildGraph{empty}}).command().work).graph.get();
  }
  innermost->add(device(), trace.note(7));
  ExecutableGraph executable(*graph);
  EXPECT_EQ(executable.update(*graph).result, GraphUpdate::Result::success);
  EXPECT_EQ(replay(executable), std::vector{7});
}

TEST_F(GraphTest, AChangeAffectsOnlyLaterLaunches) {
  const Handle node = add(trace.note(1));
  ExecutableGraph executable(*graph);
  Gate gate;
  queue->submit(gate.command());
  queue->launch(executable);
  executable.set_command(node, trace.note(2));
  EXPECT_FAILS(invalid_value, executable.set_command(node, {}));
  gate.open();
  EXPECT_EQ(replay(executable), (std::vector{1, 2}));
}

TEST_F(GraphTest, AnUpdateTakesAllOrNothing) {
  add(trace.note(2), {add(trace.note(1))});
  ExecutableGraph executable(*graph);

  graph = Graph::create();
  const Handle first = add(trace.note(3));
  const Handle unlinked = add(trace.note(4));
  EXPECT_EQ(executable.update(*graph).result, GraphUpdate::Result::topology_changed);
  graph->remove(unlinked);
  const Handle mistyped = add({}, {first});
  EXPECT_EQ(executable.update(*graph).result, GraphUpdate::Result::node_type_changed);
  EXPECT_EQ(executable.update(*graph).node, mistyped);
  EXPECT_EQ(replay(executable), (std::vector{1, 2}));

  graph->remove(mistyped);
  add(trace.note(4), {first});
  EXPECT_EQ(executable.update(*graph).result, GraphUpdate::Result::success);
  EXPECT_EQ(replay(executable), (std::vector{3, 4}));
}

TEST_F(GraphTest, ADisabledNodeDoesNothing) {
  char letter = '-';
  const Handle fill = add(fill_command(&letter, 1, "x"));
  const Handle call = add(trace.note(1), {fill});
  ExecutableGraph executable(*graph);
  EXPECT_FAILS(invalid_value, executable.set_enabled(call, false));
  executable.set_enabled(fill, false);
  EXPECT_EQ(replay(executable), std::vector{1});
  EXPECT_EQ(letter, '-');
  executable.set_enabled(fill, true);
  replay(executable);
  EXPECT_EQ(letter, 'x');
}

TEST_F(GraphTest, EventNodesBindAtEachLaunch) {
  const auto before = new_event();
  const auto after = new_event();
  add({Signal{after}}, {add(trace.note(2), {add({Wait{before}})})});
  ExecutableGraph executable(*graph);
  const auto other = new_queue();
  Gate gate;
  other->submit(gate.command());
  other->submit(trace.note(1));
  other->submit({Signal{before}});
  queue->launch(executable);
  EXPECT_FALSE(after->is_done());
  gate.open();
  after->synchronize();
  EXPECT_EQ(trace.values, (std::vector{1, 2}));
}

}  // namespace
}  // namespace heddle
