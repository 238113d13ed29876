// Graphs, their executables, and the capture of one stream.
#include <algorithm>
#include <utility>

#include "launch.h"
#include "stream.h"
#include "transfer.h"

namespace fake_cuda {
namespace {

struct HostNode {
  Callback function;
  void* argument;
};

struct Node {
  Work work;
  std::vector<size_t> dependencies;  // Earlier nodes.
};

struct Graph {
  static constexpr char kKind[] = "graph";

  std::vector<Node> nodes;
  std::map<cu::GraphNode, size_t> indices;
};

struct Executable {
  static constexpr char kKind[] = "executable graph";

  Context* context = nullptr;
  std::vector<Node> nodes;
  std::shared_ptr<Task> last_launch;
};

using Graphs = Table<cu::Graph, Graph>;
using Executables = Table<cu::GraphExec, Executable>;

/// Where a new node goes, as each of the driver's functions takes it.
struct Position {
  cu::GraphNode* node;
  cu::Graph graph;
  const cu::GraphNode* dependencies;
  size_t count;
};

std::vector<size_t> dependencies_of(const Graph& graph, const Position& position) {
  std::vector<size_t> indices;
  for (const cu::GraphNode* node = position.dependencies; node != position.dependencies + position.count; ++node) {
    rule(graph.indices.contains(*node), "a dependency must be a node of the same graph");
    rule(std::ranges::count(indices, graph.indices.at(*node)) == 0, "a dependency must not be repeated");
    indices.push_back(graph.indices.at(*node));
  }
  return indices;
}

cu::GraphNode append(Graph& graph, Node node) {
  const auto handle = reinterpret_cast<cu::GraphNode>(new_handle());
  graph.indices[handle] = graph.nodes.size();
  graph.nodes.push_back(std::move(node));
  return handle;
}

Result add_node(const char* function, const Position& position, const std::function<Work()>& make) {
  return call(function, [&] {
    const auto graph = Graphs::get(position.graph);
    *position.node = append(*graph, {make(), dependencies_of(*graph, position)});
  });
}

Result instantiate(cu::GraphExec* handle, cu::Graph graph, unsigned long long flags) {
  return call("cuGraphInstantiateWithFlags", [&] {
    rule(flags < 16, "the flags must be known");
    *handle = Executables::add(std::make_shared<Executable>(Executable{&current_context(), Graphs::get(graph)->nodes}));
  });
}

Result update(cu::GraphExec handle, cu::Graph graph, cu::GraphUpdateReport* report) {
  return call("cuGraphExecUpdate_v2", [&] {
    const auto executable = use<Executables>(handle);
    const std::vector<Node>& nodes = Graphs::get(graph)->nodes;
    const bool is_alike = std::ranges::equal(executable->nodes, nodes, [](const Node& old, const Node& fresh) {
      return old.work.signature == fresh.work.signature && old.dependencies == fresh.dependencies;
    });
    *report = {is_alike ? 0 : 1};
    need(is_alike, kGraphUpdateFailure);
    executable->nodes = nodes;
  });
}

}  // namespace

EXPORT_SINCE(11040, cuGraphInstantiateWithFlags, instantiate);
EXPORT_SINCE(12000, cuGraphExecUpdate_v2, update);

extern "C" {

Result cuGraphCreate(cu::Graph* handle, unsigned flags) {
  return call(__func__, [&] {
    rule(flags == 0, "the flags must be 0");
    *handle = Graphs::add(std::make_shared<Graph>());
  });
}

Result cuGraphDestroy(cu::Graph handle) {
  return call(__func__, [&] { Graphs::remove(handle); });
}

Result cuGraphAddEmptyNode(cu::GraphNode* node, cu::Graph graph, const cu::GraphNode* after, size_t count) {
  return add_node(__func__, {node, graph, after, count}, [] { return Work(); });
}

Result cuGraphAddKernelNode(cu::GraphNode* node, cu::Graph graph, const cu::GraphNode* after, size_t count,
                            const cu::KernelNode* kernel) {
  return add_node(__func__, {node, graph, after, count}, [&] { return kernel_work(*kernel, false); });
}

Result cuGraphAddMemcpyNode(cu::GraphNode* node, cu::Graph graph, const cu::GraphNode* after, size_t count,
                            const cu::Copy* copy, cu::Context context) {
  return add_node(__func__, {node, graph, after, count}, [&] { return copy_work(context_at(context), *copy); });
}

Result cuGraphAddMemsetNode(cu::GraphNode* node, cu::Graph graph, const cu::GraphNode* after, size_t count,
                            const cu::Fill* fill, cu::Context context) {
  return add_node(__func__, {node, graph, after, count}, [&] { return fill_work(context_at(context), *fill); });
}

Result cuGraphAddHostNode(cu::GraphNode* node, cu::Graph graph, const cu::GraphNode* after, size_t count,
                          const HostNode* host) {
  return add_node(__func__, {node, graph, after, count},
                  [&] { return host_function_work(host->function, host->argument); });
}

// The child's nodes are copied in, between two empty ones.
Result cuGraphAddChildGraphNode(cu::GraphNode* node, cu::Graph handle, const cu::GraphNode* after, size_t count,
                                cu::Graph child) {
  return call(__func__, [&] {
    rule(child != handle, "a graph must not contain itself");
    const auto graph = Graphs::get(handle);
    const size_t entry = graph->nodes.size();
    append(*graph, {{}, dependencies_of(*graph, {node, handle, after, count})});
    Node exit{{}, {entry}};
    for (Node copy : Graphs::get(child)->nodes) {
      for (size_t& index : copy.dependencies) index += entry + 1;
      copy.dependencies.push_back(entry);
      exit.dependencies.push_back(graph->nodes.size());
      append(*graph, std::move(copy));
    }
    *node = append(*graph, std::move(exit));
  });
}

Result cuGraphExecDestroy(cu::GraphExec handle) {
  return call(__func__, [&] {
    use<Executables>(handle);
    Executables::remove(handle);
  });
}

// Launches of one executable follow each other, whatever their streams.
Result cuGraphLaunch(cu::GraphExec handle, cu::Stream stream_handle) {
  return call(__func__, [&] {
    const auto executable = use<Executables>(handle);
    const auto stream = stream_at(stream_handle);
    rule(!stream->is_capturing, "the stream must not be capturing");
    stream->add({}, executable->last_launch);
    Tasks tasks;
    for (const Node& node : executable->nodes) {
      Tasks after{stream->last};
      for (const size_t index : node.dependencies) after.push_back(tasks[index]);
      tasks.push_back(add_task(*stream->context, node.work, after));
    }
    tasks.push_back(stream->last);
    stream->last = executable->last_launch = add_task(*stream->context, {}, tasks);
  });
}

Result cuStreamBeginCapture_v2(cu::Stream handle, int mode) {
  return call(__func__, [&] {
    constexpr int kRelaxed = 2;
    rule(mode == kRelaxed, "a capture must be relaxed, or it would forbid calls to the driver's other users");
    rule(!std::exchange(stream_at(handle)->is_capturing, true), "the stream must not be capturing");
  });
}

Result cuStreamEndCapture(cu::Stream handle, cu::Graph* result) {
  return call(__func__, [&] {
    const auto stream = stream_at(handle);
    rule(std::exchange(stream->is_capturing, false), "the stream must be capturing");
    auto graph = std::make_shared<Graph>();
    for (Work& work : std::exchange(stream->captured, {})) {
      const size_t earlier = graph->nodes.size();
      append(*graph, {std::move(work), earlier == 0 ? std::vector<size_t>() : std::vector{earlier - 1}});
    }
    *result = Graphs::add(std::move(graph));
  });
}
}

}  // namespace fake_cuda
