#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "backends/cuda/stream.h"

namespace heddle::cuda {

/// A plan as an executable CUDA graph. None of its steps needs the host.
class DriverGraph final : public backend::Plan {
 public:
  explicit DriverGraph(Context& context) : context_(context) {}
  DriverGraph(const DriverGraph&) = delete;
  DriverGraph& operator=(const DriverGraph&) = delete;
  ~DriverGraph() override;

  /// Replaces the steps. Launches that were already passed to the driver keep the old ones.
  void set_steps(std::span<const backend::PlanStep> steps);

  /// Updates the driver's graph in place where it can, and otherwise makes a new one. Returns false if a kernel cannot
  /// be loaded now (activity.h).
  bool try_build();

  /// The steps' commands, in topological order.
  const std::vector<Command>& commands() const { return commands_; }
  bool prints() const { return prints_; }

  /// Call this only after try_build has succeeded.
  void launch(Stream& stream);

 private:
  Context& context_;
  std::vector<Command> commands_;
  std::vector<std::vector<uint32_t>> dependencies_;
  std::atomic<bool> prints_ = false;
  bool is_built_ = false;
  std::mutex mutex_;  // A queue's backlog launches from a thread of its own.
  cu::GraphExec executable_ = nullptr;
};

}  // namespace heddle::cuda
