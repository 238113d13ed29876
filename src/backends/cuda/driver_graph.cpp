#include "backends/cuda/driver_graph.h"

#include "backends/cuda/executable.h"
#include "core/graph/branches.h"

namespace heddle::cuda {
namespace {

class GraphBuilder {
 public:
  explicit GraphBuilder(Context& context) : context_(context), graph_(context.get(cu::cuGraphCreate, 0)) {}
  GraphBuilder(const GraphBuilder&) = delete;
  GraphBuilder& operator=(const GraphBuilder&) = delete;
  ~GraphBuilder() { context_.release(cu::cuGraphDestroy, graph_); }

  cu::Graph graph() const { return graph_; }

  /// A step becomes a chain of one or more nodes.
  void add_step(const Command& command, std::span<const uint32_t> dependencies) {
    tails_.clear();
    for (const uint32_t index : branches_.add_step(dependencies)) tails_.push_back(last_nodes_[index]);
    std::visit([this](const auto& work) { add(work); }, command.work);
    last_nodes_.push_back(tails_.front());
  }

 private:
  void append(const auto& symbol, auto... arguments) {
    tails_ = {context_.get(symbol, graph_, tails_.empty() ? nullptr : tails_.data(), tails_.size(), arguments...)};
  }

  void add(const Marker&) { append(cu::cuGraphAddEmptyNode); }
  void add(const Launch& launch) {
    append(cu::cuGraphAddKernelNode, &LaunchParameters(launch, code_of(launch).function()).node());
  }
  void add(const Copy& copy) { add_transfer(copy); }
  void add(const Fill& fill) { add_transfer(fill); }
  void add(const LibraryCall& call) { add_captured(call.enqueue); }
  void add(const cu::Copy& copy) { append(cu::cuGraphAddMemcpyNode, &copy, context_.handle()); }
  void add(const cu::Fill& fill) { append(cu::cuGraphAddMemsetNode, &fill, context_.handle()); }
  void add(const auto&) { fail(Status::internal, "a plan holds a command that only the core can run"); }

  /// Captures the work that a library enqueues on a stream, and adds it as a child graph.
  void add_captured(const std::function<void(void*)>& enqueue) {
    constexpr int kRelaxedCapture = 2;
    const auto owning = [this](auto object, const auto& destroy) {
      return std::shared_ptr<void>(object, [this, &destroy](auto old) { context_.release(destroy, old); });
    };
    const cu::Stream stream = context_.get(cu::cuStreamCreateWithPriority, cu::kStreamNonBlocking, 0);
    const auto stream_owner = owning(stream, cu::cuStreamDestroy);
    context_.call(cu::cuStreamBeginCapture, stream, kRelaxedCapture);
    std::exception_ptr failure;
    try {
      const Context::Scope scope(context_);
      enqueue(stream);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    cu::Graph child = nullptr;
    const cu::Result result = context_.attempt(cu::cuStreamEndCapture, stream, &child);
    const auto child_owner = owning(child, cu::cuGraphDestroy);
    if (failure) std::rethrow_exception(failure);
    context_.check(cu::cuStreamEndCapture.name, result);
    append(cu::cuGraphAddChildGraphNode, child);
  }

  void add_transfer(const auto& transfer) {
    for (const Operation& operation : operations_for(transfer, context_.device().info().max_pitch))
      std::visit([this](const auto& part) { this->add(part); }, operation);
  }

  Context& context_;
  const cu::Graph graph_;
  Branches branches_;
  std::vector<cu::GraphNode> tails_;       // The dependencies of the next node.
  std::vector<cu::GraphNode> last_nodes_;  // The last node of each step.
};

}  // namespace

DriverGraph::~DriverGraph() {
  if (executable_ != nullptr) context_.release(cu::cuGraphExecDestroy, executable_);
}

void DriverGraph::set_steps(std::span<const backend::PlanStep> steps) {
  is_built_ = false;
  prints_ = false;
  commands_.clear();
  dependencies_.clear();
  for (const backend::PlanStep& step : steps) {
    commands_.push_back(*step.command);
    dependencies_.push_back(step.dependencies);
    const auto* launch = std::get_if<Launch>(&step.command->work);
    if (launch != nullptr && code_of(*launch).prints()) prints_ = true;
  }
}

bool DriverGraph::try_build() {
  if (is_built_) return true;
  for (const Command& command : commands_) {
    const auto* launch = std::get_if<Launch>(&command.work);
    if (launch != nullptr && !code_of(*launch).try_load()) return false;
  }
  GraphBuilder builder(context_);
  for (size_t index = 0; index < commands_.size(); ++index) builder.add_step(commands_[index], dependencies_[index]);
  const std::lock_guard lock(mutex_);
  cu::GraphUpdateReport report{};
  if (executable_ == nullptr ||
      context_.attempt(cu::cuGraphExecUpdate, executable_, builder.graph(), &report) != cu::Result::success) {
    const cu::GraphExec old =
        std::exchange(executable_, context_.get(cu::cuGraphInstantiateWithFlags, builder.graph(), 0));
    if (old != nullptr) context_.release(cu::cuGraphExecDestroy, old);
  }
  return is_built_ = true;
}

void DriverGraph::launch(Stream& stream) {
  const std::lock_guard lock(mutex_);
  stream.issue(executable_);
}

}  // namespace heddle::cuda
