// The driver API's contexts, and look-up of API functions by name. Each device has exactly one context.
#include <dlfcn.h>

#include <algorithm>
#include <string>
#include <vector>

#include "frontends/hip/device/device.h"
#include "frontends/hip/recode.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

struct Context {
  const Handle handle = issue_handle();
  std::atomic<int> retained = 0;
};

/// The device that was current before each push.
struct ContextStack {
  std::vector<int> earlier;
};

hipCtx_t context_of(const Device& device) { return to_opaque<hipCtx_t>(per_device<Context>(device).handle); }

int device_of(hipCtx_t context, hipError_t code = hipErrorInvalidContext) {
  const auto all = devices();
  const auto found = std::ranges::find(all, context, [](const Device* device) { return context_of(*device); });
  need(found != all.end(), code);
  return static_cast<int>((*found)->index());
}

std::vector<int>& stack() { return per_thread<ContextStack>().earlier; }

void push(int device) {
  stack().push_back(this_thread().device);
  pass_on(hipSetDevice(device));
}

void pop() {
  this_thread().device = stack().back();
  stack().pop_back();
}

void* own_function(const std::string& name) {
  static void* const library = [] {
    Dl_info own{};
    dladdr(reinterpret_cast<void*>(&own_function), &own);
    return dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD);
  }();
  return name.starts_with("hip") ? dlsym(library, name.c_str()) : nullptr;
}

}  // namespace

hipError_t hipCtxCreate(hipCtx_t* context, unsigned int flags, hipDevice_t device) {
  return api([&] {
    const Device& found = device_at(device, hipErrorInvalidValue);
    need(context != nullptr);
    if (flags != 0) pass_on(hipDevicePrimaryCtxSetFlags(device, flags));
    ++per_device<Context>(found).retained;
    push(device);
    *context = context_of(found);
  });
}

hipError_t hipCtxDestroy(hipCtx_t context) {
  return api([&] {
    const int device = device_of(context, hipErrorInvalidValue);
    if (!stack().empty() && this_thread().device == device) pop();
    return hipDevicePrimaryCtxRelease(device);
  });
}

hipError_t hipCtxPushCurrent(hipCtx_t context) {
  return api([&] { push(device_of(context)); });
}

hipError_t hipCtxPopCurrent(hipCtx_t* context) {
  return api([&] {
    need(!stack().empty(), hipErrorInvalidContext);
    offer(context, context_of(current_device()));
    pop();
  });
}

hipError_t hipCtxSetCurrent(hipCtx_t context) {
  return api([&] {
    const int device = context == nullptr ? 0 : device_of(context);
    if (!stack().empty()) pop();
    if (context != nullptr) push(device);
  });
}

hipError_t hipCtxGetCurrent(hipCtx_t* context) {
  return api([&] { deref(context) = context_of(current_device()); });
}

hipError_t hipCtxGetApiVersion(hipCtx_t context, unsigned int* version) {
  return api([&] {
    if (context != nullptr) device_of(context);
    deref(version) = HIP_VERSION;
  });
}

hipError_t hipCtxGetDevice(hipDevice_t* device) { return hipGetDevice(device); }
hipError_t hipCtxGetFlags(unsigned int* flags) { return hipGetDeviceFlags(flags); }
hipError_t hipCtxGetCacheConfig(hipFuncCache_t* config) { return hipDeviceGetCacheConfig(config); }
hipError_t hipCtxSetCacheConfig(hipFuncCache_t config) { return hipDeviceSetCacheConfig(config); }
hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig* config) { return hipDeviceGetSharedMemConfig(config); }
hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig config) { return hipDeviceSetSharedMemConfig(config); }
hipError_t hipCtxSynchronize() { return hipDeviceSynchronize(); }

hipError_t hipCtxEnablePeerAccess(hipCtx_t peer, unsigned int flags) {
  return api([&] { return hipDeviceEnablePeerAccess(device_of(peer), flags); });
}

hipError_t hipCtxDisablePeerAccess(hipCtx_t peer) {
  return api([&] { return hipDeviceDisablePeerAccess(device_of(peer)); });
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device) {
  return api([&] {
    deref(context) = context_of(device_at(device));
    ++per_device<Context>(device_at(device)).retained;
  });
}

// Releasing the last reference frees nothing, because runtime API calls may still be using the device.
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device) {
  return api([&] {
    std::atomic<int>& retained = per_device<Context>(device_at(device)).retained;
    for (int count = retained; count > 0 && !retained.compare_exchange_weak(count, count - 1);) {
    }
  });
}

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned int* flags, int* is_active) {
  return api([&] {
    const DeviceScope scope(device_at(device));
    offer(is_active, per_device<Context>(current_device()).retained > 0 || has_been_used(current_device()));
    return flags == nullptr ? hipSuccess : hipGetDeviceFlags(flags);
  });
}

hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned int flags) {
  return api([&] {
    const DeviceScope scope(device_at(device));
    return hipSetDeviceFlags(flags);
  });
}

hipError_t hipGetProcAddress(const char* name, void** function, int, uint64_t flags,
                             hipDriverProcAddressQueryResult* status) {
  return api([&] {
    need(name != nullptr && function != nullptr && flags <= HIP_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
    const bool wants_twin = flags == HIP_GET_PROC_ADDRESS_DEFAULT
                                ? this_thread().null_stream_is_per_thread
                                : flags == HIP_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
    *function = wants_twin ? own_function(name + std::string("_spt")) : nullptr;
    if (*function == nullptr) *function = own_function(name);
    offer(status, *function == nullptr ? HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND : HIP_GET_PROC_ADDRESS_SUCCESS);
    need(*function != nullptr);
  });
}

hipError_t hipGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                  hipDriverEntryPointQueryResult* status) {
  const hipError_t code = hipGetProcAddress(name, function, HIP_VERSION, flags);
  offer(status, code == hipSuccess ? hipDriverEntryPointSuccess : hipDriverEntryPointSymbolNotFound);
  return code;
}

hipError_t hipProfilerStart() {
  return api([] { return hipErrorNotSupported; });
}

hipError_t hipProfilerStop() { return hipProfilerStart(); }

hipError_t hipExtGetLinkTypeAndHopCount(int device, int peer, uint32_t* link_type, uint32_t* hops) {
  return api([&] {
    need(link_type != nullptr && hops != nullptr && device != peer && device >= 0 && peer >= 0);
    device_at(device);
    device_at(peer);
    return hipErrorNotSupported;
  });
}
