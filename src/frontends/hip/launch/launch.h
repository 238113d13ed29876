// What the families of launches share.
#pragma once

#include "frontends/hip/command/node_parameters.h"

namespace heddle::hip {

/// Every spelling of a launch becomes one of these.
struct LaunchRequest {
  const void* function = nullptr;
  dim3 grid;
  dim3 block;
  size_t shared_bytes = 0;
  void** arguments = nullptr;  // Or else packed, in `extra`.
  void** extra = nullptr;
  bool is_cooperative = false;
};

Launch make_launch(Device& device, const LaunchRequest& request);
/// Records each event that is not null, just before and just after the kernel.
void submit_launch(hipStream_t stream, const LaunchRequest& request, hipEvent_t start = nullptr,
                   hipEvent_t stop = nullptr);

}  // namespace heddle::hip
