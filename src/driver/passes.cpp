#include "driver/passes.h"

#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "driver/system.h"
#include "driver/toolchain.h"
#include "support/format.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

// The device pass targets NVPTX for its address spaces and calling convention. Its bitcode must suit every device,
// though, so the macros that announce an NVIDIA GPU are undefined. Without a PTX version, clang looks for one in a CUDA
// toolkit.
const CommandLine kOffloadFlags = {"--offload-targets=nvptx64-nvidia-cuda",
                                   "--offload-arch=sm_75",
                                   "--cuda-feature=+ptx78",
                                   "--cuda-path=/nonexistent",
                                   "-nogpuinc",
                                   "-nogpulib",
                                   "-U__CUDA_ARCH__",
                                   "-U__NVPTX__",
                                   "-U__PTX__"};

/// The passes write their diagnostics to a file, so clang cannot tell that they end up on a terminal.
bool wants_colour() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr && terminal != nullptr &&
         std::string_view(terminal) != "dumb";
}

/// --hipstdpar lets kernels call functions that lack __device__, as SYCL needs. The device pass then emits every
/// function, and `heddle-kernelc pack` drops those that no kernel reaches.
CommandLine sycl_flags(Side side) {
  CommandLine flags = {"-Xclang", "--hipstdpar", "-fgpu-rdc", "-ffp-contract=on"};
  append(flags, {"-U__HIP__", "-U__HIPCC__", "-U__HIPSTDPAR__", "-U__HIP_DEVICE_COMPILE__"});
  append(flags, {"-D__HEDDLE_SYCL__", "-D__SYCL_SINGLE_SOURCE__", "-DSYCL_LANGUAGE_VERSION=202012L"});
  if (side == Side::device) append(flags, {"-D__SYCL_DEVICE_ONLY__", "-fno-math-errno"});
  // SYCL's kernels cannot use long double, so types that hold one can keep the host's layout.
  if (side == Side::device) append(flags, {"-Xclang", "-mlong-double-128"});
  return flags;
}

CommandLine hip_flags(const Invocation& invocation, Side side) {
  CommandLine flags = {"-isystem", clang_resource_folder() + "/include/cuda_wrappers", "-include",
                       "hip/detail/prelude.h"};
  // Kokkos and rocPRIM trigger these diagnostics, which ROCm's older clang does not have.
  append(flags, {"-Wno-deprecated-attributes", "-Wno-missing-template-arg-list-after-template-kw",
                 "-Wno-explicit-specialization-storage-class"});
  if (invocation.relocatable_device_code) flags.emplace_back("-fgpu-rdc");
  append(flags, chip_macros(invocation.chip, side == Side::device));
  return flags;
}

/// No LLVM pass runs here. -O3 only keeps `optnone` off the functions, so that the kernel compiler may optimise them.
CommandLine device_flags(const Invocation& invocation) {
  CommandLine flags = {"--offload-device-only", invocation.device_unoptimised ? "-O0" : "-O3"};
  append(flags, {"-Xclang", "-disable-llvm-passes", "--cuda-noopt-device-debug"});
  if (invocation.device_debug_info) {
    flags.emplace_back("-g");
    // A kernel's code is a library of its own, so it cannot leave a type's description to another file.
    if (invocation.device_unoptimised) append(flags, {"-Xclang", "-debug-info-kind=standalone"});
  } else {
    append(flags, {"-gline-tables-only", "-fdebug-compilation-dir=."});
  }
  // Clang wrongly gives this pass the builtin of that name that it has for Windows, which clashes with <cpuid.h>.
  flags.emplace_back("-D__cpuidex=__heddle_cpuidex");
  // Fortified printf and memcpy exist only on the host, and OpenMP's pragmas apply only there. Clang puts
  // the values of -Wp after every -D and -U, so only this spelling overrides all of the user's.
  append(flags, {"-Wp,-U_FORTIFY_SOURCE", "-Wno-source-uses-openmp"});
  return flags;
}

bool names_cxx_standard(const CommandLine& words) {
  return (words[0].starts_with("-std=") || words[0].starts_with("--std")) &&
         words.back().find("++") != std::string::npos;
}

}  // namespace

CommandLine user_flags(const Invocation& invocation, Side side) {
  CommandLine words;
  for (const Flag& flag : invocation.flags) {
    if (side == Side::host ? flag.for_host : flag.for_device) append(words, flag.words);
  }
  return words;
}

CommandLine dependency_flags(const Invocation& invocation, Side side, const std::string& file) {
  const std::string mode = invocation.dependencies.with_system_headers ? "-M" : "-MM";
  CommandLine flags = {invocation.stage == Stage::list_dependencies ? mode : mode + "D", "-MT", "rule", "-MF", file};
  // Clang's driver drops -MF from a device pass.
  if (side == Side::device) append(flags, {"-Xclang", "-dependency-file", "-Xclang", file});
  return flags;
}

CommandLine pass_command(const Invocation& invocation, const Input& source, Side side, const std::string& unit_id) {
  CommandLine command = clang_command(user_flags(invocation, side));
  if (invocation.verbose && !invocation.dry_run) command.emplace_back("-v");
  if (source.kind == InputKind::single_source) {
    append(command, kOffloadFlags);
    command.push_back("-cuid=" + unit_id);
    command.push_back("-fplugin=" + install_prefix() + "/lib/heddle/clang_plugin.so");
    append(command, source.is_sycl ? sycl_flags(side) : hip_flags(invocation, side));
    if (wants_colour()) command.emplace_back("-fcolor-diagnostics");
  }
  append(command, platform_flags());
  if (source.is_sycl) command.emplace_back("-U__HIP_PLATFORM_AMD__");
  if (invocation.uses_openmp) append(command, {"-idirafter", openmp_header_folder()});

  for (const Flag& flag : invocation.flags) {
    if (source.language == "c" && names_cxx_standard(flag.words)) continue;
    if (!(side == Side::host ? flag.for_host : flag.for_device)) continue;
    // Beside --offload-targets, a bare -fopenmp would ask for OpenMP's own offloading.
    if (source.kind == InputKind::single_source && flag.words[0].starts_with("-fopenmp"))
      command.emplace_back("-Xarch_host");
    append(command, flag.words);
  }

  if (source.kind == InputKind::single_source) {
    append(command, side == Side::device ? device_flags(invocation) : CommandLine{"--offload-host-only"});
  }
  if (!source.language.empty()) append(command, {"-x", source.language});
  return command;
}

}  // namespace heddle::driver
