// Launch attributes (hipLaunchAttribute) of kernel launches, kernel nodes and streams.
#pragma once

#include "frontends/hip/api.h"

namespace heddle::hip {

/// The attributes of a kernel node or a stream. Most are only stored, so that the getters can return them.
struct LaunchHints {
  hipAccessPolicyWindow window{};
  hipSynchronizationPolicy synchronization = hipSyncPolicyAuto;
  int priority = 0;
  hipLaunchMemSyncDomainMap domain_map{};
  hipLaunchMemSyncDomain domain = hipLaunchMemSyncDomainDefault;
  int cooperative = 0;  // The only attribute here that changes how a kernel runs.

  bool is_cooperative() const { return cooperative != 0; }

  hipLaunchAttributeValue get(hipLaunchAttributeID attribute) const;
  void set(hipLaunchAttributeID attribute, const hipLaunchAttributeValue& value);
};

LaunchHints to_hints(const hipLaunchAttribute* attributes, unsigned count);

}  // namespace heddle::hip
