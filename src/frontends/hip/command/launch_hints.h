#pragma once

#include "frontends/hip/api.h"

namespace heddle::hip {

/// Hints that a kernel node or a stream keeps for its getters.
struct LaunchHints {
  hipAccessPolicyWindow window{};
  hipSynchronizationPolicy synchronization = hipSyncPolicyAuto;
  int priority = 0;
  bool is_cooperative = false;  // The one that is more than a hint.

  hipLaunchAttributeValue get(hipLaunchAttributeID attribute) const;
  void set(hipLaunchAttributeID attribute, const hipLaunchAttributeValue& value);
};

LaunchHints to_hints(const hipLaunchAttribute* attributes, unsigned count);

}  // namespace heddle::hip
