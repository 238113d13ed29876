#include "driver/toolchain.h"

#include <hip/hip_version.h>

#include <algorithm>
#include <filesystem>

#include "driver/configuration.h"
#include "support/format.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

/// Follows the link, so that dependency files and rpaths name the system's folder and outlive the prefix.
std::string tool_folder(const char* name) {
  return std::filesystem::weakly_canonical(format("{}/lib/heddle/{}", install_prefix(), name));
}

}  // namespace

std::string hip_version() { return format("{}.{}.{}", HIP_VERSION_MAJOR, HIP_VERSION_MINOR, HIP_VERSION_PATCH); }

std::string hip_version_with_build() { return hip_version() + "-" HIP_VERSION_GITHASH; }

CommandLine platform_flags() {
  return {"-D__HIP_PLATFORM_AMD__", "-D__HEDDLE__", "-isystem", install_prefix() + "/include"};
}

std::string clang() { return tool_folder("llvm") + "/bin/clang++"; }

std::string linker() { return tool_folder("llvm") + "/bin/ld.lld"; }

std::string clang_resource_folder() { return format("{}/lib/clang/{}", tool_folder("llvm"), kLlvmRelease); }

std::string openmp_header_folder() { return tool_folder("openmp/include"); }

std::string openmp_library_folder() { return tool_folder("openmp/lib"); }

bool has_flag(const CommandLine& flags, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::find_first_of(flags, prefixes, [](const std::string& flag, std::string_view prefix) {
           return flag.starts_with(prefix);
         }) != flags.end();
}

}  // namespace heddle::driver
