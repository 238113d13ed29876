// The path that all kernel launch calls share.
#pragma once

#include "frontends/hip/command/node_parameters.h"

namespace heddle::hip {

/// The arguments of any of HIP's launch calls, in one form.
struct LaunchRequest {
  const void* function = nullptr;
  dim3 grid;
  dim3 block;
  size_t shared_bytes = 0;
  void** arguments = nullptr;  // A pointer to each argument. Null if the arguments are packed in `extra`.
  void** extra = nullptr;
  bool is_cooperative = false;
};

Launch make_launch(Device& device, const LaunchRequest& request);
/// Launches a kernel. `start` and `stop`, unless null, are recorded just before and just after it.
void submit_launch(hipStream_t stream, const LaunchRequest& request, hipEvent_t start = nullptr,
                   hipEvent_t stop = nullptr);

}  // namespace heddle::hip
