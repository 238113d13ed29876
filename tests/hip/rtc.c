/* hipRTC, from C: headers, name expressions, logs and linking. */
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <stdio.h>

#include "check.h"

static const char* const kHeader = "template <int n> __device__ int times(int x) { return n * x; }\n";
static const char* const kHeaderName = "lib é/times.h";
static const char* const kCodePath = "rtc code é.co";
static const char* const kCaller =
    "\xef\xbb\xbf#include \"lib é/times.h\"\r\n"
    "__device__ int offset();\r\n"
    "namespace space { __device__ int result; }\r\n"
    "template <int n> __global__ void scale(int x) { space::result = times<n>(x) + offset() + EXTRA; } // No line end.";

static hiprtcProgram create(const char* source) {
  hiprtcProgram program = NULL;
  CHECK(hiprtcCreateProgram(&program, source, "my file.cu", 1, &kHeader, &kHeaderName) == HIPRTC_SUCCESS);
  return program;
}

static void add_compiled(hiprtcLinkState link, hiprtcProgram program) {
  const char* const options[] = {"--gpu-architecture=anything", "-fgpu-rdc", "-DEXTRA=100"};
  size_t bytes = 0;
  CHECK(hiprtcCompileProgram(program, 3, options) == HIPRTC_SUCCESS);
  CHECK(hiprtcGetBitcodeSize(program, &bytes) == HIPRTC_SUCCESS && bytes != 0);
  char* code = malloc(bytes);
  CHECK(hiprtcGetBitcode(program, code) == HIPRTC_SUCCESS);
  CHECK(hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, code, bytes, "", 0, NULL, NULL) == HIPRTC_SUCCESS);
  free(code);
}

static void links_and_runs(void) {
  hiprtcProgram caller = create(kCaller);
  hiprtcProgram callee = create("__device__ int offset() { return 1000; }");
  const char* kernel_name = NULL;
  const char* result_name = NULL;
  CHECK(hiprtcAddNameExpression(caller, "scale<3>") == HIPRTC_SUCCESS);
  CHECK(hiprtcAddNameExpression(caller, "&space::result") == HIPRTC_SUCCESS);
  CHECK(hiprtcGetLoweredName(caller, "scale<3>", &kernel_name) == HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);

  hiprtcLinkState link = NULL;
  void* image = NULL;
  size_t bytes = 0;
  CHECK(hiprtcLinkCreate(0, NULL, NULL, &link) == HIPRTC_SUCCESS);
  add_compiled(link, caller);
  CHECK(hiprtcLinkComplete(link, &image, &bytes) == HIPRTC_ERROR_LINKING);
  add_compiled(link, callee);
  CHECK(hiprtcLinkComplete(link, &image, &bytes) == HIPRTC_SUCCESS);
  CHECK(hiprtcGetLoweredName(caller, "scale<4>", &kernel_name) == HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  CHECK(hiprtcGetLoweredName(caller, "scale<3>", &kernel_name) == HIPRTC_SUCCESS);
  CHECK(hiprtcGetLoweredName(caller, "&space::result", &result_name) == HIPRTC_SUCCESS);

  hipModule_t module = NULL;
  hipFunction_t kernel = NULL;
  hipDeviceptr_t result = NULL;
  int value = 7;
  void* arguments[] = {&value};
  CHECK(hipModuleLoadData(&module, image) == hipSuccess);
  CHECK(hipModuleGetFunction(&kernel, module, kernel_name) == hipSuccess);
  CHECK(hipModuleGetGlobal(&result, NULL, module, result_name) == hipSuccess);
  CHECK(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL) == hipSuccess);
  CHECK(hipMemcpyDtoH(&value, result, sizeof value) == hipSuccess && value == 1121);
  CHECK(hiprtcLinkDestroy(link) == HIPRTC_SUCCESS);
  CHECK(hiprtcDestroyProgram(&caller) == HIPRTC_SUCCESS && hiprtcDestroyProgram(&callee) == HIPRTC_SUCCESS);
}

static void explains_errors(void) {
  hiprtcProgram program = create("\n__global__ void broken() { nonsense; }");
  char log[4096];
  size_t bytes = 0;
  CHECK(hiprtcCompileProgram(program, 0, NULL) == HIPRTC_ERROR_COMPILATION);
  CHECK(hiprtcGetProgramLogSize(program, &bytes) == HIPRTC_SUCCESS && bytes != 0 && bytes <= sizeof log);
  CHECK(hiprtcGetProgramLog(program, log) == HIPRTC_SUCCESS && strstr(log, "my file.cu:2:28: error") == log);
  CHECK(hiprtcDestroyProgram(&program) == HIPRTC_SUCCESS);
  CHECK(hiprtcCompileProgram(program, 0, NULL) == HIPRTC_ERROR_INVALID_PROGRAM);

  const char* const upwards = "a/../../outside.h";
  CHECK(hiprtcCreateProgram(&program, "", NULL, 1, &kHeader, &upwards) == HIPRTC_ERROR_INVALID_INPUT);
}

static void gives_code_that_links_from_a_file(void) {
  hiprtcProgram program = create("__device__ int answer = 42; __global__ void use() { ++answer; }");
  size_t bytes = 0;
  CHECK(hiprtcCompileProgram(program, 0, NULL) == HIPRTC_SUCCESS);
  CHECK(hiprtcGetCodeSize(program, NULL) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcGetCodeSize(program, &bytes) == HIPRTC_SUCCESS && bytes != 0);
  char* code = malloc(bytes);
  FILE* file = fopen(kCodePath, "wb");
  CHECK(hiprtcGetCode(program, code) == HIPRTC_SUCCESS);
  CHECK(file != NULL && fwrite(code, 1, bytes, file) == bytes && fclose(file) == 0);
  free(code);

  hiprtcLinkState link = NULL;
  void* image = NULL;
  CHECK(hiprtcLinkCreate(0, NULL, NULL, &link) == HIPRTC_SUCCESS);
  CHECK(hiprtcLinkAddFile(link, HIPRTC_JIT_INPUT_OBJECT, kCodePath, 0, NULL, NULL) == HIPRTC_SUCCESS);
  CHECK(remove(kCodePath) == 0);
  CHECK(hiprtcLinkAddFile(link, HIPRTC_JIT_INPUT_OBJECT, kCodePath, 0, NULL, NULL) != HIPRTC_SUCCESS);
  CHECK(hiprtcLinkComplete(link, &image, &bytes) == HIPRTC_SUCCESS);

  hipModule_t module = NULL;
  hipDeviceptr_t answer = NULL;
  int value = 0;
  CHECK(hipModuleLoadData(&module, image) == hipSuccess);
  CHECK(hipModuleGetGlobal(&answer, NULL, module, "answer") == hipSuccess);
  CHECK(hipMemcpyDtoH(&value, answer, sizeof value) == hipSuccess && value == 42);
  CHECK(hiprtcLinkDestroy(link) == HIPRTC_SUCCESS && hiprtcDestroyProgram(&program) == HIPRTC_SUCCESS);
}

static void names_its_version_and_results(void) {
  int major = -1;
  int minor = -1;
  CHECK(hiprtcVersion(&major, &minor) == HIPRTC_SUCCESS && major == HIP_VERSION_MAJOR && minor == HIP_VERSION_MINOR);
  CHECK(hiprtcVersion(&major, NULL) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(strcmp(hiprtcGetErrorString(HIPRTC_SUCCESS), "HIPRTC_SUCCESS") == 0);
  CHECK(strcmp(hiprtcGetErrorString(HIPRTC_ERROR_LINKING), "HIPRTC_ERROR_LINKING") == 0);
}

int main(void) {
  names_its_version_and_results();
  gives_code_that_links_from_a_file();
  links_and_runs();
  explains_errors();
  return 0;
}
