#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "backends/cuda/stream.h"

namespace heddle::cuda {

/// One of the driver's executable graphs, of steps that need nothing of the host.
class DriverGraph final : public backend::Plan {
 public:
  explicit DriverGraph(Context& context) : context_(context) {}
  DriverGraph(const DriverGraph&) = delete;
  DriverGraph& operator=(const DriverGraph&) = delete;
  ~DriverGraph() override;

  /// Launches that the driver has already keep their old steps.
  void set_steps(std::span<const backend::PlanStep> steps);

  /// Updates the driver's graph in place where it can, and otherwise makes a new one. False if a kernel cannot be
  /// loaded now.
  bool try_build();

  /// In an order in which they can run.
  const std::vector<Command>& commands() const { return commands_; }
  bool prints() const { return prints_; }

  /// Once it is built.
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
