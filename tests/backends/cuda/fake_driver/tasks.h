// How queued work runs. Each piece of a stream or a graph becomes a task, which starts when those before it are done.
#pragma once

#include "context.h"

namespace fake_cuda {

enum class Runner : uint8_t {
  gpu,              // One thread for all GPUs, which holds the driver's mutex.
  callback_thread,  // One thread for all host functions, so one that blocks holds up the others.
  own_thread,
};

struct Work {
  /// The name of the driver function that made the work, and whatever else a graph update must not change.
  std::string signature = "an empty node";
  /// Does the work. It is given the context's fault, if any, and may return a new fault.
  std::function<Result(Result)> run;
  Runner runner = Runner::gpu;
  /// Polled, for a wait on a word in memory.
  std::function<bool()> is_ready;
  bool runs_after_fault = false;
};

/// Work for the GPU that cannot fault.
Work gpu_work(std::string signature, std::function<void()> run);

struct Task {
  Context* context = nullptr;
  Work work;
  size_t awaited = 0;
  std::vector<std::shared_ptr<Task>> followers;
  bool is_done = false;
  double done_ms = 0;
};

using Tasks = std::vector<std::shared_ptr<Task>>;

/// Here and below, a null task stands for one that is already done.
std::shared_ptr<Task> add_task(Context& context, Work work, const Tasks& after);

inline bool is_done(const std::shared_ptr<Task>& task) { return task == nullptr || task->is_done; }

/// Both waits release the driver's mutex meanwhile. They fail the call if the context has or gets a fault.
void wait_for(const Context& context, std::shared_ptr<Task> task);
void wait_until_idle(const Context& context);

/// The context's pending and later work is dropped, except what runs after a fault.
void raise_fault(Context& context, Result fault);

}  // namespace fake_cuda
