// hipRTC's compile step, which hipcc performs in a process of its own (driver/rtc).
#pragma once

#include <string>
#include <vector>

#include "abi/rtc_request.h"

namespace heddle::hip {

/// Throws Status::system if hipcc cannot be run.
RtcResult compile_source(const RtcSource& source, const std::vector<std::string>& options);

}  // namespace heddle::hip
