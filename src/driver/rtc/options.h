// Turns hipRTC's options into invocations of the driver.
#pragma once

#include <optional>

#include "abi/rtc_request.h"
#include "driver/invocation.h"

namespace heddle::driver {

struct RtcInvocations {
  Invocation source;
  /// Precompiles the built-in headers. It has only the options that can change them, so that programs which differ in
  /// their own macros, warnings or folders share one. Empty with --hiprtc-no-builtin-header.
  std::optional<Invocation> prelude;
};

/// Throws invalid_value or not_supported with a message that names the option.
RtcInvocations parse_rtc_options(const RtcRequest& request);

}  // namespace heddle::driver
