// Compiles and runs hipRTC sources, for the tests of its headers, options and cache.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include <map>
#include <string>
#include <vector>

namespace rtc_test {

struct Source {
  std::string text;
  std::vector<std::string> options;
  std::map<std::string, std::string> headers;
  std::vector<std::string> name_expressions;
};

struct Compiled {
  std::string code;  // Empty if compiling failed.
  std::string log;
  std::vector<std::string> lowered_names;
};

inline Compiled compile(const Source& source) {
  std::vector<const char*> names, texts, options;
  for (const auto& [name, text] : source.headers) {
    names.push_back(name.c_str());
    texts.push_back(text.c_str());
  }
  for (const std::string& option : source.options) options.push_back(option.c_str());
  hiprtcProgram program = nullptr;
  EXPECT_EQ(hiprtcCreateProgram(&program, source.text.c_str(), "k.hip", std::ssize(names), texts.data(), names.data()),
            HIPRTC_SUCCESS);
  for (const std::string& expression : source.name_expressions)
    EXPECT_EQ(hiprtcAddNameExpression(program, expression.c_str()), HIPRTC_SUCCESS);
  const hiprtcResult status = hiprtcCompileProgram(program, std::ssize(options), options.data());

  const auto fetch = [&](auto get_size, auto get) {
    size_t size = 0;
    get_size(program, &size);
    std::string bytes(size, '\0');
    get(program, bytes.data());
    return bytes;
  };
  Compiled result{fetch(hiprtcGetCodeSize, hiprtcGetCode), fetch(hiprtcGetProgramLogSize, hiprtcGetProgramLog)};
  EXPECT_EQ(status, result.code.empty() ? HIPRTC_ERROR_COMPILATION : HIPRTC_SUCCESS);
  for (const std::string& expression : source.name_expressions) {
    const char* name = "";
    hiprtcGetLoweredName(program, expression.c_str(), &name);
    result.lowered_names.emplace_back(name);
  }
  hiprtcDestroyProgram(&program);
  return result;
}

/// A kernel `k` that stores the value of `expression`.
inline std::string kernel(const std::string& expression) {
  return "\nextern \"C\" __global__ void k(int* out) { *out = " + expression + "; }\n";
}

/// Runs a kernel on one thread, and returns what it stored.
inline int run(const Compiled& compiled, const std::string& name = "k") {
  hipModule_t module = nullptr;
  hipFunction_t function = nullptr;
  int* out = nullptr;
  int value = -1;
  void* arguments[] = {static_cast<void*>(&out)};
  EXPECT_TRUE(!compiled.code.empty() && hipModuleLoadData(&module, compiled.code.data()) == hipSuccess &&
              hipModuleGetFunction(&function, module, name.c_str()) == hipSuccess &&
              hipMalloc(&out, sizeof value) == hipSuccess &&
              hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr) == hipSuccess &&
              hipMemcpyDtoH(&value, out, sizeof value) == hipSuccess && hipFree(out) == hipSuccess &&
              hipModuleUnload(module) == hipSuccess)
      << compiled.log;
  return value;
}

inline int run(const Source& source) { return run(compile(source)); }

}  // namespace rtc_test
