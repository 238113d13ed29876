#include "driver/driver.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>

#include "driver/compile.h"
#include "driver/configuration.h"
#include "driver/environment.h"
#include "driver/link.h"
#include "driver/output.h"
#include "driver/passes.h"
#include "driver/response_file.h"
#include "driver/system.h"
#include "driver/toolchain.h"
#include "driver/workspace.h"
#include "support/container.h"
#include "support/error.h"
#include "support/files.h"
#include "support/prefix.h"

namespace heddle::driver {
namespace {

constexpr const char* kHelp = R"(Usage: {} [FLAG...] FILE...

Compiles and links HIP and SYCL programs that run on any x86-64 CPU and on NVIDIA GPUs.
{}

Clang's flags work as usual (see `{} --help`). These concern device code:
  -fsycl                          Compiles C++ files as SYCL, and links SYCL's runtime
  --offload-arch=CHIP             The AMD chip that the program sees, such as gfx90a, or none
  -fgpu-rdc                       Lets device code use functions and variables of other files
  -m[no-]wavefrontsize64          Makes the warp size 64 (or 32), whatever the chip's is
  -fgpu-default-stream=per-thread Gives each host thread a default stream of its own
  -Xarch_host FLAG                Applies FLAG to host code only
  -Xarch_device FLAG              Applies FLAG to device code only
  --genco, --cuda-device-only     Writes the device code alone, as a module (with -S, as LLVM IR)
  --cuda-host-only                Leaves the device code out
  -v, -###                        Shows the commands, and runs them or does not
  --version                       Shows the versions of HIP, Heddle and clang
)";

const char* program_name(Personality personality) { return personality == Personality::hipcc ? "hipcc" : "heddle++"; }

void show_help(Personality personality) {
  const char* defaults = personality == Personality::hipcc
                             ? "Files ending in .hip, .cu, .cpp, .cc or .cxx are HIP, and the default is -O3."
                             : "Files ending in .hip or .cu are HIP, and so are those after -x hip.";
  write_output("-", heddle::format(fmt::runtime(kHelp), program_name(personality), defaults, clang()));
}

[[noreturn]] void ask_clang(const Invocation& invocation) {
  refuse(find_missing(Part::compiler));
  CommandLine command = clang_command(user_flags(invocation, Side::host));
  if (invocation.show_version) {
    write_output("-", format("HIP version: {}\nHeddle version: {}\n", hip_version(), kHeddleVersion));
    command.emplace_back("--version");
  }
  if (invocation.verbose) {
    // CMake finds the runtime by this line.
    std::fprintf(stderr, "Found HIP installation: %s, version %s\n", install_prefix().c_str(), hip_version().c_str());
    command.emplace_back("-v");
  }
  append(command, user_flags(invocation, Side::host));
  replace_process(command);
}

bool is_source(const Input& input) {
  return input.kind == InputKind::single_source || input.kind == InputKind::host_source;
}

/// Rejects a binary or empty source early. Clang would print pages of errors for the first, and for the second the
/// linker would not say which file lacks `main`.
void check_text(const Input& source, bool is_whole_program) {
  if (source.language.empty() || !std::filesystem::is_regular_file(source.path)) return;
  std::string start(4096, '\0');
  start.resize(std::ifstream(source.path).read(start.data(), std::ssize(start)).gcount());
  if (start.empty() && is_whole_program) fail(Status::invalid_value, "{} is empty", source.path);
  const bool may_be_bitcode = source.language == "ir";
  if (start.find('\0') != std::string::npos && !may_be_bitcode)
    fail(Status::invalid_value, "{} is binary or UTF-16, and a source file must be UTF-8 text", source.path);
}

void check_inputs(const Invocation& invocation) {
  const bool has_work =
      invocation.stage == Stage::link ? !invocation.inputs.empty() : std::ranges::any_of(invocation.inputs, is_source);
  require(has_work, Status::invalid_value, invocation.inputs.empty() ? "no input files" : "no source files to compile");
  const bool is_whole_program =
      invocation.stage == Stage::link && invocation.inputs.size() == 1 && invocation.links_runtime &&
      !invocation.dry_run &&
      std::ranges::none_of(invocation.flags, [](const Flag& flag) { return flag.words[0] == "-shared"; });

  for (const Input& input : invocation.inputs) {
    if (input.kind == InputKind::linker_flag || input.path == "-") continue;
    if (!is_source(input) && invocation.stage != Stage::link) continue;
    std::error_code missing;
    if (access(input.path.c_str(), R_OK) != 0) {
      fail(Status::invalid_value, "cannot read {}: {}", input.path, std::strerror(errno));
    }
    if (std::filesystem::is_directory(input.path)) fail(Status::invalid_value, "{} is a folder", input.path);
    if (is_source(input)) check_text(input, is_whole_program);
    if (std::filesystem::is_regular_file(input.path) &&
        std::filesystem::equivalent(input.path, invocation.output, missing)) {
      fail(Status::invalid_value, "the output would overwrite the input {}", input.path);
    }
  }
}

/// Names a missing part of LLVM before any work is done. The user's flags may bring a replacement for it.
void check_tools(const Invocation& invocation) {
  refuse(find_missing(Part::compiler));
  if (invocation.stage != Stage::link) return;
  const CommandLine flags = user_flags(invocation, Side::host);
  if (!has_flag(flags, {"-fuse-ld", "--ld-path"})) refuse(find_missing(Part::linker));
  if (!has_flag(flags, {"-rtlib", "--rtlib", "-nostdlib", "-nodefaultlibs"})) refuse(find_missing(Part::compiler_rt));
  if (invocation.uses_openmp && !has_flag(flags, {"-L"})) refuse(find_missing(Part::openmp));
}

/// Calls `step` for every source, even after one has failed, so that the user sees all their errors at once.
void for_each_source(const Invocation& invocation, const auto& step) {
  int exit_code = 0;
  for (const Input& input : invocation.inputs) {
    try {
      if (is_source(input)) step(input);
    } catch (const ToolFailure& failure) {
      exit_code = failure.exit_code;
    }
  }
  if (exit_code != 0) throw ToolFailure{exit_code};
}

void build_program(const Invocation& invocation, Workspace& workspace) {
  CommandLine link_inputs;
  for (const Input& input : invocation.inputs) {
    link_inputs.push_back(is_source(input) ? workspace.new_path(output_name(input, ".o")) : input.path);
  }
  for_each_source(invocation, [&](const Input& source) {
    compile(invocation, source, link_inputs[&source - invocation.inputs.data()], workspace);
  });
  workspace.run(link_command(invocation, link_inputs));
}

/// Compiles the device code of several files into one container.
void build_joint_container(const Invocation& invocation, Workspace& workspace) {
  std::deque<std::string> containers;  // The modules point into these.
  std::vector<ModuleImage> modules;
  for_each_source(invocation, [&](const Input& source) {
    if (source.kind != InputKind::single_source) fail(Status::invalid_value, "{} holds no device code", source.path);
    const std::string path = workspace.new_path(output_name(source, ".co"));
    compile(invocation, source, path, workspace);
    if (!invocation.dry_run) modules.push_back(read_container(containers.emplace_back(read_file(path))).at(0));
  });
  if (!invocation.dry_run) write_output(invocation.output, write_container(modules));
}

void build(const Invocation& invocation) {
  check_inputs(invocation);
  check_tools(invocation);
  Workspace workspace(
      {.show_commands = invocation.verbose || invocation.shows_commands, .dry_run = invocation.dry_run});
  const bool shares_output = !invocation.output.empty() && invocation.stage != Stage::check_syntax &&
                             std::ranges::count_if(invocation.inputs, is_source) > 1;
  if (invocation.stage == Stage::link) {
    build_program(invocation, workspace);
  } else if (!shares_output) {
    for_each_source(invocation, [&](const Input& source) {
      compile(invocation, source, output_path(invocation, source), workspace);
    });
  } else if (invocation.sides == Sides::device_only && invocation.stage == Stage::object && !invocation.emit_llvm) {
    build_joint_container(invocation, workspace);
  } else {
    fail(Status::invalid_value, "-o names one file, but each source has an output of its own");
  }
}

}  // namespace

int run_driver(const CommandLine& arguments, Personality personality) {
  try {
    const CommandLine words = expand_response_files(arguments);
    const bool is_hipcc = personality == Personality::hipcc;
    if (is_hipcc && answer_hipcc_query(words)) return 0;
    const Invocation invocation = is_hipcc ? parse_with_environment(words) : parse_invocation(words, personality);
    if (invocation.show_help) {
      show_help(personality);
    } else if (invocation.show_version || invocation.asks_clang || (invocation.verbose && invocation.inputs.empty())) {
      ask_clang(invocation);
    } else {
      build(invocation);
    }
    return 0;
  } catch (const ToolFailure& failure) {
    return failure.exit_code;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: error: %s\n", program_name(personality), error.what());
    return 1;
  }
}

}  // namespace heddle::driver
