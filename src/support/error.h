#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "support/format.h"

namespace heddle {

/// Why an operation failed, in no API's terms. Each front end maps these to its own codes.
enum class Status {
  success,
  invalid_value,
  invalid_handle,
  invalid_device,
  invalid_pitch,
  invalid_launch_shape,
  invalid_setting,  // A HEDDLE_* variable.
  invalid_binary,
  illegal_state,
  not_found,
  not_supported,
  not_permitted,
  no_device,
  out_of_memory,
  out_of_resources,
  compile_failed,  // The kernel holds something that cannot be lowered.
  illegal_address,
  kernel_aborted,  // A failed assert, or a trap.
  peer_already_enabled,
  peer_not_enabled,
  already_registered,  // Host memory.
  not_registered,
  capture_unsupported,   // The call is not allowed during a capture.
  capture_invalidated,   // An earlier mistake spoiled the capture.
  capture_implicit,      // The call would make the default queue wait for a capturing one.
  capture_unjoined,      // A branch never came back to the queue where the capture began.
  capture_unmatched,     // The capture began on another queue.
  capture_wrong_thread,  // The capture began in another thread.
  capture_merge,         // The wait would join two captures.
  captured_event,        // The event was last recorded in a capture, so it marks no real work.
  system,                // The operating system or a vendor's driver refused.
  internal,              // A bug in Heddle.
};

/// The one exception that Heddle throws. Front ends catch it at their boundary.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

template <class... Arguments>
[[noreturn]] void fail(Status status, fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  throw Error(status, format_erased(pattern, fmt::make_format_args(arguments...)));
}

inline void require(bool condition, Status status, const char* message) {
  if (!condition) [[unlikely]]
    throw Error(status, message);
}

}  // namespace heddle
