// Programs that were written or linked for ROCm depend on its layouts, values, library names and symbol versions.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <hip/hip_gl_interop.h>
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>
#include <hip/library_types.h>
#include <rocm-core/rocm_getpath.h>
#include <rocm-core/rocm_version.h>

#include <filesystem>

namespace {

#define AT(member, offset) static_assert(offsetof(Checked, member) == (offset), #member);
#define LAYOUT(type, size, alignment, ...)                                       \
  namespace layout_of_##type {                                                   \
    using Checked = type;                                                        \
    static_assert(sizeof(Checked) == (size) && alignof(Checked) == (alignment)); \
    __VA_ARGS__                                                                  \
  }
#include "layouts.inc"

#define IS(name, value) static_assert(static_cast<long>(name) == (value));
#include "values.inc"

TEST(RocmNames, LibrariesOpenByTheirSonames) {
  for (const auto& [file, function] : {std::pair("libamdhip64.so.7", "hipGetDevicePropertiesR0600"),
                                       {"libamdhip64.so", "hipMalloc"},
                                       {"libhiprtc.so.7", "hiprtcVersion"},
                                       {"libhiprtc.so", "hiprtcVersion"},
                                       {"librocm-core.so.1", "getROCmVersion"}}) {
    void* library = dlopen((std::string(PREFIX "/lib/") + file).c_str(), RTLD_NOW);
    ASSERT_NE(library, nullptr) << file;
    EXPECT_EQ(dlsym(library, function), dlsym(RTLD_DEFAULT, function)) << file;
    EXPECT_NE(dlsym(library, function), nullptr) << file;
    dlclose(library);
  }
}

TEST(RocmNames, FunctionsHaveRocmsSymbolVersions) {
  for (const auto& [function, version] : {std::pair("hipMalloc", "hip_4.2"),
                                          {"hipGraphLaunch", "hip_4.3"},
                                          {"hipMallocAsync", "hip_5.1"},
                                          {"hipChooseDeviceR0600", "hip_6.0"},
                                          {"hipLaunchKernelExC", "hip_6.5"}})
    EXPECT_NE(dlvsym(RTLD_DEFAULT, function, version), nullptr) << function;
}

TEST(RocmNames, RocmCoreGivesTheVersionAndThePrefix) {
  unsigned major = 0, minor = 1, patch = 1;
  ASSERT_EQ(getROCmVersion(&major, &minor, &patch), VerSuccess);
  EXPECT_EQ((major * 100 + minor) * 100000 + patch, unsigned{HIP_VERSION});
  EXPECT_EQ(getROCmVersion(nullptr, &minor, &patch), VerIncorrectParameters);

  char* path = nullptr;
  unsigned length = 0;
  ASSERT_EQ(getROCmInstallPath(&path, &length), PathSuccess);
  EXPECT_TRUE(std::filesystem::equivalent(std::string(path, length), PREFIX));
  std::free(path);

  testing::internal::CaptureStdout();
  EXPECT_EQ(printBuildInfo(), VerSuccess);
  EXPECT_NE(testing::internal::GetCapturedStdout().find(ROCM_BUILD_INFO), std::string::npos);
}

}  // namespace
