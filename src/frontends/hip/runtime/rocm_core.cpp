// The functions of librocm-core, which is another name for this library.
#include <hip/hip_version.h>
#include <rocm-core/rocm_getpath.h>
#include <rocm-core/rocm_version.h>

#include <cstdio>
#include <cstring>
#include <string>

#include "support/prefix.h"

static_assert(HIP_VERSION == (ROCM_VERSION_MAJOR * 100 + ROCM_VERSION_MINOR) * 100000 + ROCM_VERSION_PATCH);

VerErrors getROCmVersion(unsigned int* major, unsigned int* minor, unsigned int* patch) {
  if (major == nullptr || minor == nullptr || patch == nullptr) return VerIncorrectParameters;
  *major = ROCM_VERSION_MAJOR;
  *minor = ROCM_VERSION_MINOR;
  *patch = ROCM_VERSION_PATCH;
  return VerSuccess;
}

VerErrors printBuildInfo() {
  std::puts("Build Info of lib = [" ROCM_BUILD_INFO "]");
  return VerSuccess;
}

PathErrors_t getROCmInstallPath(char** path, unsigned int* bytes) try {
  if (path == nullptr || bytes == nullptr) return PathIncorrecPararmeters;
  const std::string prefix = heddle::install_prefix() + "/";
  *path = strdup(prefix.c_str());
  *bytes = static_cast<unsigned>(prefix.size());
  return *path != nullptr ? PathSuccess : PathLinuxRuntimeErrors;
} catch (const std::exception&) {
  return PathFailedToGetBase;
}
