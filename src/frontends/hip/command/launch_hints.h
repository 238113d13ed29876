// Launch attributes (hipLaunchAttribute) of kernel launches, kernel nodes and streams.
#pragma once

#include "frontends/hip/api.h"

namespace heddle::hip {

/// The attributes of a kernel node or a stream. Most are only stored, so that the getters can return them.
struct LaunchHints {
  hipAccessPolicyWindow window{};
  hipSynchronizationPolicy synchronization = hipSyncPolicyAuto;
  int priority = 0;
  bool is_cooperative = false;  // The only attribute here that changes how a kernel runs.

  hipLaunchAttributeValue get(hipLaunchAttributeID attribute) const;
  void set(hipLaunchAttributeID attribute, const hipLaunchAttributeValue& value);
};

LaunchHints to_hints(const hipLaunchAttribute* attributes, unsigned count);

}  // namespace heddle::hip
