#include "driver/environment.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "driver/output.h"
#include "driver/response_file.h"
#include "driver/toolchain.h"
#include "support/format.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

// The bits of HIPCC_VERBOSE.
constexpr unsigned long kShowCommands = 1;
constexpr unsigned long kShowPaths = 2;
constexpr unsigned long kShowArguments = 4;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

CommandLine flags_in(const char* name) { return expand_response_files(split_response_file(variable(name))); }

}  // namespace

Invocation parse_with_environment(const CommandLine& arguments) {
  const bool cxx_is_hip = variable("HIP_COMPILE_CXX_AS_HIP") != "0";
  const Personality personality = cxx_is_hip ? Personality::hipcc : Personality::heddlexx;
  const Invocation plain = parse_invocation(arguments, personality);

  // As on ROCm, the variables' flags are appended to hipcc's own, so the command line overrides them.
  CommandLine all;
  if (!cxx_is_hip) all.emplace_back("-O3");
  const bool compiles = std::ranges::any_of(plain.inputs, [](const Input& input) {
    return input.kind == InputKind::single_source || input.kind == InputKind::host_source;
  });
  if (compiles) append(all, flags_in("HIPCC_COMPILE_FLAGS_APPEND"));
  if (plain.stage == Stage::link && !plain.inputs.empty()) append(all, flags_in("HIPCC_LINK_FLAGS_APPEND"));
  append(all, arguments);
  Invocation invocation = parse_invocation(all, personality);

  const unsigned long verbosity = std::strtoul(variable("HIPCC_VERBOSE").c_str(), nullptr, 0);
  invocation.shows_commands = (verbosity & kShowCommands) != 0;
  if ((verbosity & kShowPaths) != 0)
    std::fputs(format("HIP_PATH={0}\nROCM_PATH={0}\nHIP_PLATFORM=amd\n", install_prefix()).c_str(), stderr);
  if ((verbosity & kShowArguments) != 0) std::fputs(format("hipcc-args: {}\n", display_command(all)).c_str(), stderr);
  return invocation;
}

bool answer_hipcc_query(const CommandLine& arguments) {
  std::string answer;
  for (const std::string& flag : arguments) {
    if (flag == "--short-version") answer += hip_version_with_build() + '\n';
    if (flag == "--cxxflags") answer += display_command(platform_flags()) + '\n';
    if (flag == "--ldflags") answer += display_command({"-L" + install_prefix() + "/lib", "-lamdhip64"}) + '\n';
  }
  if (!answer.empty()) write_output("-", answer);
  return !answer.empty();
}

}  // namespace heddle::driver
