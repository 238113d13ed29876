#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "backends/cuda/context.h"

namespace heddle::cuda {

/// Runs functions on the host, in a stream's order.
///
/// The driver runs all its callbacks on one thread, where one that waits, say for a CPU device, would hold up every
/// stream's, and where nothing may be freed. So a callback only starts a thread for the function, and the stream then
/// waits at a gate: a counter in pinned memory, which that thread raises.
class HostCalls {
 public:
  explicit HostCalls(Context& context) : context_(context) {}

  /// The caller keeps other threads from adding to the stream meanwhile.
  void enqueue(cu::Stream stream, std::function<void()> function);

 private:
  struct Call;

  uint32_t* take_gate();
  void return_gate(uint32_t* gate);

  Context& context_;
  std::mutex mutex_;
  std::vector<uint32_t*> free_gates_;
};

}  // namespace heddle::cuda
