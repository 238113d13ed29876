#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "backends/cuda/context.h"

namespace heddle::cuda {

/// One of the driver's executable graphs.
class Plan final : public backend::Plan {
 public:
  using HostFunctions = std::deque<std::function<void()>>;

  explicit Plan(Context& context) : context_(context) {}
  ~Plan() override;

  /// Updates the driver's graph in place where it can, and otherwise makes a new one. Earlier launches keep theirs.
  void set_steps(std::span<const backend::PlanStep> steps);

  cu::GraphExec executable() const { return executable_; }

  /// What the host nodes point to. Each launch must keep it until it ends.
  const std::shared_ptr<HostFunctions>& host_functions() const { return host_functions_; }

 private:
  Context& context_;
  cu::GraphExec executable_ = nullptr;
  std::vector<Command> commands_;
  std::shared_ptr<HostFunctions> host_functions_;
};

}  // namespace heddle::cuda
