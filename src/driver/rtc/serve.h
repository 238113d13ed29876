// hipRTC's compiler, which the runtime starts as `hipcc --serve-hiprtc`.
#pragma once

namespace heddle::driver {

/// Reads one RtcRequest from standard input, and answers with an RtcResult (abi/rtc_request.h). Returns the exit code.
///
/// The result comes from the cache if it can. Otherwise clang compiles the source on top of the built-in headers, which
/// are precompiled on first use and cached too. They are precompiled even if nothing can be cached, so that the code
/// is the same either way.
int serve_rtc();

}  // namespace heddle::driver
