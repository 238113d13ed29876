// Writes a graph in Graphviz's format. The labels use the same keywords as HIP's other runtimes.
#include <cstdio>
#include <string>

#include "core/graph/dot.h"
#include "core/module/kernel.h"
#include "frontends/hip/graph/graph.h"
#include "support/descriptor.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

char letter(const CopyEnd& end, const Place& place) {
  if (end.array != nullptr) return 'A';
  return place.kind == MemoryKind::device ? 'D' : 'H';
}

std::string kernel_label(const Command& command, unsigned flags) {
  const Launch& launch = std::get<Launch>(command.work);
  std::string label = launch.kernel->info().name;
  if ((flags & hipGraphDebugDotFlagsKernelNodeAttributes) != 0)
    label += format("\nKERNEL priority {}", parameters_of<KernelCall>(command).hints.priority);
  if ((flags & hipGraphDebugDotFlagsKernelNodeParams) == 0) return label;
  const Dimensions& grid = launch.shape.grid;
  const Dimensions& block = launch.shape.block;
  return format("{}\ngrid {}x{}x{}, block {}x{}x{}, {} shared bytes", label, grid[0], grid[1], grid[2], block[0],
                block[1], block[2], launch.shape.shared_bytes);
}

std::string copy_label(const Command& command, unsigned flags) {
  const Copy* copy = std::get_if<Copy>(&command.work);
  if (copy == nullptr) return "MEMCPY";
  const auto& request = parameters_of<CopyRequest>(command);
  std::string label = format("MEMCPY\n{}to{}", letter(request.from, copy->from), letter(request.to, copy->to));
  if ((flags & hipGraphDebugDotFlagsMemcpyNodeParams) != 0)
    label += format("\n{}x{}x{} bytes", copy->extent.width, copy->extent.height, copy->extent.depth);
  return label;
}

std::string fill_label(const hipMemsetParams& fill, unsigned flags) {
  if ((flags & hipGraphDebugDotFlagsMemsetNodeParams) == 0) return "MEMSET";
  return format("MEMSET\n{}x{} elements of {} bytes\nvalue {:#x}", fill.width, fill.height, fill.elementSize,
                fill.value);
}

std::string label(const Command& command, unsigned flags) {
  switch (node_type(command)) {
    case hipGraphNodeTypeKernel:
      return kernel_label(command, flags);
    case hipGraphNodeTypeMemcpy:
      return copy_label(command, flags);
    case hipGraphNodeTypeMemset:
      return fill_label(parameters_of<hipMemsetParams>(command), flags);
    case hipGraphNodeTypeHost:
      return "HOST";
    case hipGraphNodeTypeEventRecord:
      return "EVENT_RECORD";
    case hipGraphNodeTypeWaitEvent:
      return "EVENT_WAIT";
    case hipGraphNodeTypeMemAlloc:
      return "MEM_ALLOC";
    case hipGraphNodeTypeMemFree:
      return "MEM_FREE";
    case hipGraphNodeTypeBatchMemOp:
      return "BATCH_MEM_OP";
    default:
      return "EMPTY";
  }
}

std::string to_dot(const Graph& root, unsigned flags) {
  return heddle::to_dot(root, [&](const Node& node) {
    const std::string words =
        std::holds_alternative<ChildGraph>(node.command().work) ? "" : label(node.command(), flags);
    return (flags & hipGraphDebugDotFlagsHandles) != 0 ? format("{}\n{:#x}", words, node.id()) : words;
  });
}

}  // namespace

hipError_t hipGraphDebugDotPrint(hipGraph_t graph, const char* path, unsigned int flags) {
  return api([&] {
    need(path != nullptr);
    const std::string text = to_dot(*find_graph(graph), (flags & hipGraphDebugDotFlagsVerbose) != 0 ? ~0U : flags);
    std::FILE* file = above_standard_streams([&] { return std::fopen(path, "we"); });
    need(file != nullptr, hipErrorOperatingSystem);
    const bool is_written = std::fputs(text.c_str(), file) >= 0;
    need(std::fclose(file) == 0 && is_written, hipErrorOperatingSystem);
  });
}
