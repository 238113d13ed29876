#include "backends/cuda/plan.h"

#include "backends/cuda/branches.h"
#include "backends/cuda/kernel.h"
#include "backends/cuda/operations.h"

namespace heddle::cuda {
namespace {

class GraphBuilder {
 public:
  GraphBuilder(Context& context, Plan::HostFunctions& host_functions)
      : context_(context), host_functions_(host_functions), graph_(context.get(cu::cuGraphCreate, 0)) {}
  GraphBuilder(const GraphBuilder&) = delete;
  GraphBuilder& operator=(const GraphBuilder&) = delete;
  ~GraphBuilder() { context_.release(cu::cuGraphDestroy, graph_); }

  cu::Graph graph() const { return graph_; }

  /// A step becomes a chain of one or more nodes.
  void add_step(const backend::PlanStep& step) {
    tails_.clear();
    for (const uint32_t index : branches_.add_step(step.dependencies)) tails_.push_back(last_nodes_[index]);
    std::visit([this](const auto& work) { add(work); }, step.command->work);
    last_nodes_.push_back(tails_.front());
  }

 private:
  void append(const auto& symbol, auto... arguments) {
    tails_ = {context_.get(symbol, graph_, tails_.empty() ? nullptr : tails_.data(), tails_.size(), arguments...)};
  }

  void add(const Marker&) { append(cu::cuGraphAddEmptyNode); }
  void add(const Launch& launch) { append(cu::cuGraphAddKernelNode, &LaunchParameters(launch).node()); }
  void add(const Copy& copy) { add_transfer(copy); }
  void add(const Fill& fill) { add_transfer(fill); }
  void add(const HostCall& call) { add(call.function); }
  void add(const LibraryCall& call) { add_captured(call.enqueue); }
  void add(const cu::Copy& copy) { append(cu::cuGraphAddMemcpyNode, &copy, context_.handle()); }
  void add(const cu::Fill& fill) { append(cu::cuGraphAddMemsetNode, &fill, context_.handle()); }
  void add(const auto&) { fail(Status::internal, "a plan holds a command that only the core can run"); }

  void add(const std::function<void()>& function) {
    const cu::HostNode node{[](void* stored) { (*static_cast<std::function<void()>*>(stored))(); },
                            &host_functions_.emplace_back(function)};
    append(cu::cuGraphAddHostNode, &node);
  }

  /// What a library puts on a stream becomes a child graph.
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
  Plan::HostFunctions& host_functions_;
  const cu::Graph graph_;
  Branches branches_;
  std::vector<cu::GraphNode> tails_;       // What the next node follows.
  std::vector<cu::GraphNode> last_nodes_;  // Of each step.
};

}  // namespace

Plan::~Plan() {
  if (executable_ != nullptr) context_.release(cu::cuGraphExecDestroy, executable_);
}

void Plan::set_steps(std::span<const backend::PlanStep> steps) {
  auto host_functions = std::make_shared<HostFunctions>();
  GraphBuilder builder(context_, *host_functions);
  std::vector<Command> commands;
  commands.reserve(steps.size());
  for (const backend::PlanStep& step : steps) {
    builder.add_step(step);
    commands.push_back(*step.command);
  }
  cu::GraphUpdateReport report{};
  if (executable_ == nullptr ||
      context_.attempt(cu::cuGraphExecUpdate, executable_, builder.graph(), &report) != cu::Result::success) {
    const cu::GraphExec old =
        std::exchange(executable_, context_.get(cu::cuGraphInstantiateWithFlags, builder.graph(), 0));
    if (old != nullptr) context_.release(cu::cuGraphExecDestroy, old);
  }
  commands_ = std::move(commands);
  host_functions_ = std::move(host_functions);
}

}  // namespace heddle::cuda
