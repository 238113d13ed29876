// The adapter and the platform. There is one of each.
#pragma once

#include "frontends/ur/object.h"

namespace heddle::ur {

struct Adapter final : Object {
  using Opaque = ur_adapter_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_VALUE;
};

struct Platform final : Object {
  using Opaque = ur_platform_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_PLATFORM;
};

/// The platform's handle, which is always valid.
ur_platform_handle_t the_platform();

}  // namespace heddle::ur
