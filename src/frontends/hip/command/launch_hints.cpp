#include "frontends/hip/command/launch_hints.h"

#include <span>

namespace heddle::hip {
namespace {

void check_window(const hipAccessPolicyWindow& window) {
  need(window.num_bytes == 0);  // Every device reports an accessPolicyMaxWindowSize of 0.
  need(window.hitRatio >= 0 && window.hitRatio <= 1);
  need(is_at_most(window.hitProp, hipAccessPropertyPersisting) &&
       is_at_most(window.missProp, hipAccessPropertyStreaming));
}

}  // namespace

hipLaunchAttributeValue LaunchHints::get(hipLaunchAttributeID attribute) const {
  hipLaunchAttributeValue value{};
  switch (attribute) {
    case hipLaunchAttributeAccessPolicyWindow:
      value.accessPolicyWindow = window;
      break;
    case hipLaunchAttributeCooperative:
      value.cooperative = cooperative;
      break;
    case hipLaunchAttributeSynchronizationPolicy:
      value.syncPolicy = synchronization;
      break;
    case hipLaunchAttributePriority:
      value.priority = priority;
      break;
    case hipLaunchAttributeMemSyncDomainMap:
      value.memSyncDomainMap = domain_map;
      break;
    case hipLaunchAttributeMemSyncDomain:
      value.memSyncDomain = domain;
      break;
    default:
      refuse(hipErrorInvalidValue);
  }
  return value;
}

void LaunchHints::set(hipLaunchAttributeID attribute, const hipLaunchAttributeValue& value) {
  switch (attribute) {
    case hipLaunchAttributeAccessPolicyWindow:
      check_window(value.accessPolicyWindow);
      window = value.accessPolicyWindow;
      break;
    case hipLaunchAttributeCooperative:
      cooperative = value.cooperative;
      break;
    case hipLaunchAttributeSynchronizationPolicy:
      need(value.syncPolicy >= hipSyncPolicyAuto && is_at_most(value.syncPolicy, hipSyncPolicyBlockingSync));
      synchronization = value.syncPolicy;
      break;
    case hipLaunchAttributePriority:
      priority = value.priority;
      break;
    case hipLaunchAttributeMemSyncDomainMap:
      domain_map = value.memSyncDomainMap;
      break;
    case hipLaunchAttributeMemSyncDomain:
      need(is_at_most(value.memSyncDomain, hipLaunchMemSyncDomainRemote));
      domain = value.memSyncDomain;
      break;
    default:
      refuse(hipErrorInvalidValue);
  }
}

LaunchHints to_hints(const hipLaunchAttribute* attributes, unsigned count) {
  need(count == 0 || attributes != nullptr);
  LaunchHints hints;
  for (const hipLaunchAttribute& attribute : std::span(attributes, count)) hints.set(attribute.id, attribute.val);
  return hints;
}

}  // namespace heddle::hip
