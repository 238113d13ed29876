#include "driver/toolchain.h"

#include <hip/hip_version.h>

#include "support/format.h"
#include "support/prefix.h"

namespace heddle::driver {

std::string hip_version() { return format("{}.{}.{}", HIP_VERSION_MAJOR, HIP_VERSION_MINOR, HIP_VERSION_PATCH); }

std::string hip_version_with_build() { return hip_version() + "-" HIP_VERSION_GITHASH; }

CommandLine platform_flags() {
  return {"-D__HIP_PLATFORM_AMD__", "-D__HEDDLE__", "-isystem", install_prefix() + "/include"};
}

}  // namespace heddle::driver
