// Choosing, configuring and waiting for devices, and peer access.
#include "frontends/hip/device/device.h"

#include <algorithm>
#include <bit>
#include <climits>

#include "core/graph/capture.h"

namespace heddle::hip {
namespace {

/// Hints that no device acts on. They are kept for their getters.
struct Preferences {
  std::atomic<unsigned> schedule = hipDeviceScheduleAuto;
  std::atomic<hipFuncCache_t> cache = hipFuncCachePreferNone;
};

Preferences& preferences() { return per_device<Preferences>(current_device()); }

struct Use {
  std::atomic<bool> has_begun = false;
};

Limit to_limit(hipLimit_t limit) {
  switch (limit) {
    case hipLimitStackSize:
      return Limit::stack_bytes;
    case hipLimitPrintfFifoSize:
      return Limit::print_buffer_bytes;
    case hipLimitMallocHeapSize:
      return Limit::heap_bytes;
    default:
      refuse(hipErrorUnsupportedLimit);
  }
}

}  // namespace

Device& current_device() { return *devices()[this_thread().device]; }

Device& device_at(int ordinal, hipError_t code) {
  const auto all = devices();
  need(ordinal >= 0 && static_cast<size_t>(ordinal) < all.size(), code);
  return *all[ordinal];
}

bool has_been_used(const Device& device) { return per_device<Use>(device).has_begun; }

void note_use(const Device& device) { per_device<Use>(device).has_begun.store(true, std::memory_order_relaxed); }

size_t pitch_limit(const Device& device) { return std::min<size_t>(device.info().max_pitch, INT_MAX); }

void forget_preferences(const Device& device) {
  per_device<Preferences>(device).schedule = hipDeviceScheduleAuto;
  per_device<Preferences>(device).cache = hipFuncCachePreferNone;
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipInit(unsigned int flags) {
  return api([&] {
    need(flags == 0);
    devices();
  });
}

hipError_t hipRuntimeGetVersion(int* version) {
  return api([&] { deref(version) = HIP_VERSION; });
}

hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

hipError_t hipGetDeviceCount(int* count) {
  offer(count, 0);  // The count must be 0 if the call fails because no device can be opened.
  return api([&] { deref(count) = static_cast<int>(devices().size()); });
}

hipError_t hipGetDevice(int* device) {
  return api([&] { deref(device) = current_device().index(); });
}

hipError_t hipSetDevice(int device) {
  return api([&] {
    this_thread().device = device_at(device).index();
    this_thread().has_chosen_device = true;
  });
}

hipError_t hipSetValidDevices(int* devices, int count) {
  return api([&] {
    need(count >= 0 && static_cast<size_t>(count) <= heddle::devices().size() && (count == 0 || devices != nullptr));
    for (const int device : std::span(devices, count)) device_at(device);
    // Every device is usable, so the first in the list becomes current, unless the thread has called hipSetDevice.
    if (!this_thread().has_chosen_device) this_thread().device = count == 0 ? 0 : devices[0];
  });
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return api([&] { deref(device) = device_at(ordinal).index(); });
}

hipError_t hipDeviceSynchronize() {
  return api([] {
    refuse_during_any_capture();
    current_device().synchronize();
  });
}

hipError_t hipGetDeviceFlags(unsigned int* flags) {
  return api([&] { deref(flags) = preferences().schedule; });
}

hipError_t hipSetDeviceFlags(unsigned int flags) {
  return api([&] {
    const unsigned schedule = flags & hipDeviceScheduleMask;
    need(has_only(flags, hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax));
    need(std::popcount(schedule) <= 1);
    preferences().schedule = schedule;
  });
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  return api([&] { deref(value) = current_device().limit(to_limit(limit)); });
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  return api([&] { current_device().set_limit(to_limit(limit), value); });
}

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) {
  return api([&] { deref(config) = preferences().cache; });
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config) {
  return api([&] {
    need(is_at_most(config, hipFuncCachePreferEqual));
    refuse_unsafe_during_capture();
    preferences().cache = config;
  });
}

hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* config) {
  return api([&] { deref(config) = hipSharedMemBankSizeFourByte; });
}

// The bank size of shared memory is fixed, so a valid request changes nothing. HIP allows that.
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config) {
  return api([&] {
    need(is_at_most(config, hipSharedMemBankSizeEightByte));
    refuse_unsafe_during_capture();
  });
}

hipError_t hipDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return api([&] { deref(can_access) = device_at(device).can_access(device_at(peer)); });
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned int flags) {
  return api([&] {
    need(flags == 0);
    current_device().set_peer_access(device_at(peer), true);
  });
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return api([&] { current_device().set_peer_access(device_at(peer), false); });
}

hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int device, int peer) {
  return api([&] {
    int& result = deref(value);
    need(device != peer, hipErrorInvalidDevice);
    const PeerLink link = device_at(device).link_to(device_at(peer));
    switch (attribute) {
      case hipDevP2PAttrPerformanceRank:
        result = link.rank;
        break;
      case hipDevP2PAttrAccessSupported:
        result = link.has_access;
        break;
      case hipDevP2PAttrHipArrayAccessSupported:
        result = link.has_image_access;
        break;
      case hipDevP2PAttrNativeAtomicSupported:
        result = link.has_atomics;
        break;
      default:
        refuse(hipErrorInvalidValue);
    }
  });
}
