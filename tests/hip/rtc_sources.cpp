// What a hipRTC source sees, and what the options do.
#include <cstdlib>

#include "rtc_support.h"

namespace rtc_test {
namespace {

bool mentions(const std::string& log, const char* text) { return log.find(text) != std::string::npos; }

TEST(RtcHeaders, TheDeviceSideIsBuiltIn) {
  const std::string uses = R"(
    static_assert(__hip_internal::is_same<__hip_uint64_t, unsigned long long>::value);
    static_assert(__hip_internal::is_signed<__hip_internal::int8_t>::value && sizeof(std::ptrdiff_t) == sizeof(size_t));
    static_assert(__HIPCC_RTC__ == 1 && HIP_VERSION_MAJOR == 7 && HIP_R_64F == 1);
    __global__ void image(float4* out, hipTextureObject_t in, hipSurfaceObject_t copy) {
      surf2Dwrite(*out = tex2D<float4>(in, 0, 0), copy, 0, 0);
    }
    __device__ float sum(int* out) {
      atomicExch(out, 0);
      return float(half(1) + half(1)) + float(__hip_bfloat16(3)) + hip_bfloat16(4) + float(__hip_fp8_e4m3_fnuz(5)) +
             hipCabsf(make_hipComplex(0, 6)) + (make_uint2(3, 4) * 2).y + floor(HIP_PI) + __shfl(9, 0) +
             cooperative_groups::this_thread_block().size() + max(1, 10) + dim3(blockDim).x;
    })";
  EXPECT_EQ(run(Source{uses + kernel("sum(out)")}), 52);
}

TEST(RtcHeaders, ASourceMayDefineTheStandardNames) {
  const std::string own = R"(
    #include <hip/hip_fp16.h>
    #include <hip/hip_runtime.h>
    #if defined(__GLIBC__) || defined(__GLIBCXX__) || defined(assert) || defined(offsetof) || defined(M_PI)
    #error "a built-in header includes a standard one"
    #endif
    #include <stdint.h>
    enum { NULL, CHAR_BIT, INT_MAX, INT_MIN, UINT32_MAX, FLT_MAX, EOF, INFINITY };
    struct uint32_t {}; struct uint16_t {}; struct max_align_t {}; struct FILE {};
    namespace std { template <class, class> struct is_same { static constexpr int value = 10; }; }
    __device__ void* operator new(size_t, void* place) { return place; }
    __device__ int index = 100, time = 200;)";
  EXPECT_EQ(run(Source{.text = own + kernel("uint64_t(INFINITY) + std::is_same<int, int>::value + index + time"),
                       .headers = {{"stdint.h", "typedef unsigned long long uint64_t;"}}}),
            317);
}

TEST(RtcHeaders, ASourceMayIncludeTheStandardLibrary) {
  const std::string uses = R"(
    #include <hip/hip_runtime_api.h>
    #include <algorithm>
    #include <cassert>
    #include <cmath>
    #include <complex>
    #include <cstdint>
    #include <new>
    __device__ int sum() {
      auto* z = new std::complex<float>(3, 4);
      const uint32_t length = std::lround(std::abs(*z * *z));
      delete z;
      assert(!std::isnan(std::sqrt(2.0)));
      return length + std::max(1, 2) + std::floor(M_PI) + hipErrorInvalidValue;
    })";
  EXPECT_EQ(run(Source{uses + kernel("sum()")}), 31);
}

TEST(RtcHeaders, TheChipsBuiltinsAndAssemblySurviveThePrecompiling) {
  const std::string uses = R"x(
    #if !__has_builtin(__builtin_amdgcn_readfirstlane) || __has_builtin(__builtin_amdgcn_mfma_f32_4x4x1f32)
    #error "these are not the builtins of gfx1030"
    #endif
    __device__ int copy(int from) {
      int to;
      asm("v_mov_b32 %0, %1" : "=v"(to) : "v"(from));
      return to;
    })x";
  EXPECT_EQ(run(Source{uses + kernel("copy(__builtin_amdgcn_readfirstlane(7))"), {"--offload-arch=gfx1030"}}), 7);
}

TEST(RtcHeaders, TheyCanBeLeftOut) {
  const std::string own = "#ifndef __HIPCC_RTC__\nstruct float2 { int seven = 7; };\n#endif";
  EXPECT_EQ(run(Source{own + kernel("float2().seven"), {"--hiprtc-no-builtin-header"}}), 7);
}

TEST(RtcOptions, MacrosThatConfigureTheHeadersReachThem) {
  const std::string text = kernel("__hip_internal::is_same<ptrdiff_t, long long>::value");
  EXPECT_EQ(run(Source{text}), 0);
  EXPECT_EQ(run(Source{text, {"-D", "__HIPRTC_PTRDIFF_T_IS_LONG_LONG__=1", "-std=c++14"}}), 1);
}

TEST(RtcOptions, OtherMacrosDoNotBreakTheHeaders) {
  EXPECT_EQ(run(Source{kernel("T(rank) + make_int2(1, 2).y"), {"-DT=int", "-Drank=4", "-Urank", "-D", "rank=5"}}), 7);
}

TEST(RtcOptions, TheChipIsTheDevicesUnlessNamed) {
  hipDeviceProp_t device{};
  ASSERT_EQ(hipGetDeviceProperties(&device, 0), hipSuccess);
  const std::string name = device.gcnArchName;
  const std::string chip = "#if !__" + name.substr(0, name.find(':')) + "__\n#error\n#endif";
  for (const char* option : {"", "--gpu-architecture=compute_80", "--offload-arch=native"})
    EXPECT_EQ(run(Source{chip + kernel("warpSize"), {option}}), device.warpSize) << option;
  EXPECT_EQ(run(Source{chip + kernel("warpSize"), {"--gpu-architecture=" + name}}), device.warpSize);
  EXPECT_EQ(run(Source{kernel("__gfx942__ * warpSize"), {"--gpu-architecture", "gfx942"}}), 64);
  EXPECT_PRED2(mentions, compile({"", {"--offload-arch=gfx9999"}}).log, "gfx90a");
}

TEST(RtcOptions, ThoseOfROCmAreAccepted) {
  setenv("HIPRTC_COMPILE_OPTIONS_APPEND", "-DONE=1 -DTWO=2", 1);
  const Compiled compiled = compile({kernel("ONE + TWO"),
                                     {"-hip-pch", "-O2", "-Wall", "-Werror", "-mcumode", "-munsafe-fp-atomics",
                                      "-mllvm", "-amdgpu-early-inline-all=true", "--save-temps"}});
  unsetenv("HIPRTC_COMPILE_OPTIONS_APPEND");
  EXPECT_EQ(run(compiled), 3);
  EXPECT_EQ(compiled.log, "");
}

TEST(RtcOptions, ABadOneIsNamed) {
  for (const char* option : {"--no-such-option", "stray.cpp", "-D", "--gpu-architecture"}) {
    const Compiled compiled = compile({kernel("1"), {option}});
    EXPECT_EQ(compiled.code, "");
    EXPECT_PRED2(mentions, compiled.log, option);
  }
  EXPECT_EQ(compile({kernel("1"), {"-E"}}).code, "");
}

TEST(RtcNames, ExpressionsNameKernelsAndVariablesWithOrWithoutAnAmpersand) {
  const Compiled compiled =
      compile({.text = R"(
        static __device__ int unused;
        __constant__ int table[2];
        template <int n> __global__ void store(int* out) { *out = n; }
        __global__ void twice(int* out) { *out = 2; }
        __global__ void twice(float*) {})",
               .options = {"-Wmissing-variable-declarations", "-Wreserved-identifier"},
               .name_expressions = {"store<3>", "&store<4>", "static_cast<void (*)(int*)>(twice)", "table", "unused"}});
  EXPECT_FALSE(mentions(compiled.log, "name expression")) << compiled.log;
  EXPECT_EQ(run(compiled, compiled.lowered_names[0]), 3);
  EXPECT_EQ(run(compiled, compiled.lowered_names[1]), 4);
  EXPECT_EQ(run(compiled, compiled.lowered_names[2]), 2);
  hipModule_t module = nullptr;
  size_t bytes = 0;
  ASSERT_EQ(hipModuleLoadData(&module, compiled.code.data()), hipSuccess);
  EXPECT_TRUE(hipModuleGetGlobal(nullptr, &bytes, module, compiled.lowered_names[3].c_str()) == hipSuccess &&
              bytes == 8);
  EXPECT_TRUE(hipModuleGetGlobal(nullptr, &bytes, module, compiled.lowered_names[4].c_str()) == hipSuccess &&
              bytes == 4);
  EXPECT_EQ(hipModuleUnload(module), hipSuccess);
}

}  // namespace
}  // namespace rtc_test
