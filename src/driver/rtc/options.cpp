#include "driver/rtc/options.h"

#include <algorithm>
#include <cstdlib>

#include "driver/response_file.h"
#include "driver/toolchain.h"
#include "support/error.h"

namespace heddle::driver {
namespace {

/// Leaves one spelling of the option for the chip. Values that mean the device at hand give way to the device's chip.
/// So does any value of --gpu-architecture that is not AMD's, because programs ported from CUDA pass NVIDIA's names.
CommandLine with_chip(const CommandLine& options, const std::string& device_chip) {
  CommandLine result;
  for (auto option = options.begin(); option != options.end(); ++option) {
    const std::string name = option->substr(0, option->find('='));
    if (name != "--offload-arch" && name != "--gpu-architecture" && name != "-arch") {
      result.push_back(*option);
      continue;
    }
    if (name == *option && option + 1 == options.end()) fail(Status::invalid_value, "{} needs a value", name);
    const std::string value = name == *option ? *++option : option->substr(name.size() + 1);
    const bool means_device = name == "--offload-arch" ? has_flag({value}, {"native", "amdgcnspirv", "sm_", "compute_"})
                                                       : !value.starts_with("gfx");
    if (!means_device) result.push_back("--offload-arch=" + value);
  }
  if (!has_flag(result, {"--offload-arch=", "--amdgpu-target=", "--cuda-gpu-arch="}))
    result.insert(result.begin(), "--offload-arch=" + device_chip);
  return result;
}

/// The built-in headers test only macros that are reserved, HIP's own or the chip's. Other macros are defined after
/// them, so a program's -DT=float cannot break a template of theirs.
bool configures_headers(const std::string& definition) {
  const std::string name = definition.substr(0, definition.find_first_of("=("));
  return name == "NDEBUG" || has_flag({name}, {"_", "HIP_", "HIPRTC_", "HEDDLE_", "OCML_", "FP_FAST_"});
}

bool affects_only_source(const Flag& flag) {
  const std::string& first = flag.words[0];
  if (has_flag({first}, {"-D", "-U"}))
    return !configures_headers(flag.words.size() > 1 ? flag.words[1] : first.substr(2));
  if (first.starts_with("-W")) return !first.starts_with("-Wp,");
  return first == "-w" || has_flag({first}, {"-I", "-idirafter", "-imacros", "-include", "-iquote", "-isystem",
                                             "--include", "-pedantic", "--pedantic"});
}

}  // namespace

RtcInvocations parse_rtc_options(const RtcRequest& request) {
  const char* appended = std::getenv("HIPRTC_COMPILE_OPTIONS_APPEND");
  CommandLine options = split_response_file(appended != nullptr ? appended : "");
  append(options, request.options);
  options = with_chip(expand_response_files(options), request.chip);
  std::erase(options, "-hip-pch");  // ROCm accepts it, and it has no effect there either.
  const bool has_prelude = std::erase(options, "--hiprtc-no-builtin-header") == 0;
  // With -g, the working folder would otherwise end up in the code.
  options.insert(options.begin(), {"--genco", "-fno-color-diagnostics", "-fdebug-compilation-dir=."});
  if (has_prelude) options.insert(options.begin(), "-D__HIPCC_RTC__");

  Invocation source = parse_invocation(options, Personality::hipcc);
  for (const Input& input : source.inputs) {
    if (input.kind != InputKind::linker_flag) fail(Status::invalid_value, "'{}' is not an option", input.path);
  }
  require(source.stage == Stage::object && source.sides == Sides::device_only && !source.dry_run && !source.sycl,
          Status::invalid_value, "hipRTC always compiles HIP's device code, and an option asks for something else");
  source.emit_llvm = false;
  source.dependencies = {};

  // A program that was built with -mwavefrontsize64 has that warp size, though its chip's name does not tell.
  std::optional<ChipTarget>& target = source.chip.target;
  if (target && target->chip == parse_chip(request.chip).chip &&
      !has_flag(options, {"-mwavefrontsize64", "-mno-wavefrontsize64"}))
    source.chip.warp_size = target->warp_size = request.warp_size;
  if (!has_prelude) return {source, std::nullopt};

  Invocation prelude = source;
  std::erase_if(prelude.flags, affects_only_source);
  // This stage writes what clang makes, without packing it. The cache compares the headers' contents, so clang need
  // not refuse the result when only their times have changed.
  prelude.stage = Stage::assembly;
  prelude.flags.push_back({{"-w", "-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp"}});
  return {source, prelude};
}

}  // namespace heddle::driver
