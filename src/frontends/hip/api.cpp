#include "frontends/hip/api.h"

#include <cstdio>
#include <mutex>
#include <set>
#include <string>

#include "core/device/fault.h"
#include "core/fork.h"
#include "frontends/common/entry_point.h"
#include "frontends/hip/error_text.h"

namespace heddle::hip {
namespace {

hipError_t to_code(Status status) {
  switch (status) {
    case Status::success:
      return hipSuccess;
    case Status::invalid_value:
      return hipErrorInvalidValue;
    case Status::invalid_handle:
      return hipErrorInvalidHandle;
    case Status::invalid_device:
      return hipErrorInvalidDevice;
    case Status::invalid_pitch:
      return hipErrorInvalidPitchValue;
    case Status::invalid_launch_shape:
      return hipErrorInvalidConfiguration;
    case Status::invalid_setting:
      return hipErrorNotInitialized;
    case Status::invalid_binary:
      return hipErrorInvalidImage;
    case Status::illegal_state:
      return hipErrorIllegalState;
    case Status::not_found:
      return hipErrorNotFound;
    case Status::not_supported:
    case Status::not_permitted:
      return hipErrorNotSupported;
    case Status::no_device:
      return hipErrorNoDevice;
    case Status::out_of_memory:
      return hipErrorOutOfMemory;
    case Status::out_of_resources:
      return hipErrorLaunchOutOfResources;
    case Status::compile_failed:
      return hipErrorInvalidDeviceFunction;
    case Status::illegal_address:
      return hipErrorIllegalAddress;
    case Status::kernel_aborted:
      return hipErrorLaunchFailure;
    case Status::peer_already_enabled:
      return hipErrorPeerAccessAlreadyEnabled;
    case Status::peer_not_enabled:
      return hipErrorPeerAccessNotEnabled;
    case Status::already_registered:
      return hipErrorHostMemoryAlreadyRegistered;
    case Status::not_registered:
      return hipErrorHostMemoryNotRegistered;
    case Status::capture_unsupported:
      return hipErrorStreamCaptureUnsupported;
    case Status::capture_invalidated:
      return hipErrorStreamCaptureInvalidated;
    case Status::capture_implicit:
      return hipErrorStreamCaptureImplicit;
    case Status::capture_unjoined:
      return hipErrorStreamCaptureUnjoined;
    case Status::capture_unmatched:
      return hipErrorStreamCaptureUnmatched;
    case Status::capture_wrong_thread:
      return hipErrorStreamCaptureWrongThread;
    case Status::capture_merge:
      return hipErrorStreamCaptureMerge;
    case Status::captured_event:
      return hipErrorCapturedEvent;
    case Status::system:
      return hipErrorOperatingSystem;
    case Status::internal:
      break;
  }
  return hipErrorUnknown;
}

/// Whether the error's message should also be printed, because the HIP code alone would not tell the user the cause.
/// Many programs never check a launch's code at all.
bool needs_explaining(Status status) {
  switch (status) {
    case Status::invalid_setting:
    case Status::invalid_binary:
    case Status::not_found:
    case Status::no_device:
    case Status::out_of_resources:
    case Status::compile_failed:
    case Status::illegal_address:
    case Status::system:
    case Status::internal:
      return true;
    default:
      return false;
  }
}

void explain_once(const char* message) {
  struct Explained {
    std::mutex mutex;
    std::set<std::string> messages;
  };
  Explained& explained = immortal<Explained>();
  const std::lock_guard lock(explained.mutex);
  if (explained.messages.insert(message).second) std::fprintf(stderr, "heddle: %s\n", message);
}

hipError_t guarded(auto body) {
  try {
    return body();
  } catch (const Refusal& refusal) {
    return refusal.code;
  } catch (const Error& error) {
    explain(error);
    return to_code(error.status());
  } catch (const std::bad_alloc&) {
    return hipErrorOutOfMemory;
  } catch (const std::exception& error) {
    explain_once(error.what());
    return hipErrorUnknown;
  }
}

}  // namespace

void refuse(hipError_t code) { throw Refusal{code}; }

void explain(const Error& error) {
  if (needs_explaining(error.status())) explain_once(error.what());
}

void prepare_call() {
  Fault::any().check();
  if (const auto setup = deferred_setup.load(std::memory_order_acquire)) [[unlikely]]
    setup();
}

hipError_t lasting_error() {
  return guarded([] {
    Fault::any().check();
    return hipSuccess;
  });
}

hipError_t run_api(hipError_t (*invoke)(const void*), const void* body, const char* call, Progress progress) {
  const hipError_t code = observe_entry_point(call, progress, [&] {
    return guarded([&] {
      const RuntimeCall marker;
      prepare_call();
      return invoke(body);
    });
  });
  ThreadState& thread = this_thread();
  thread.last_result = code;
  if (code == hipSuccess || code == hipErrorNotReady) return code;
  thread.last_error = code;
  if (observer) observer->failed({find_entry_point(call), code, describe(code).name, true});
  return code;
}

}  // namespace heddle::hip
